/**
 * V8 compiles a hot function together with those that it calls, and does so again in each thread. A scan has hundreds
 * of hot functions and lasts seconds, so that compiling took a third of its processor time and saved less.
 */

let mayTune = false;

/** V8's flags hold for the whole process, so only our own command line allows it, and never a library's call. */
export function allowCompilerTuning(): void {
  mayTune = true;
}

/** A short run is better off without: once a flag has changed, V8 refuses the code that Node keeps compiled. */
export function tuneCompilerForLongScan(): void {
  if (mayTune) process.getBuiltinModule('node:v8').setFlagsFromString('--max-inlined-bytecode-size-cumulative=0');
  mayTune = false;
}
