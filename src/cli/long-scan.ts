/** Below this, a scan ends before V8 has optimised much, and loading `node:v8` would cost more than it saves. */
const MIN_SOURCES = 1000;

/**
 * On Node 20, V8's optimiser takes a third of a long scan's processor time, much of it on inlining that gains
 * nothing. The setting holds for the whole process, so only the command line makes it, never the library.
 */
export function prepareForLongScan(sources: number): void {
  if (sources < MIN_SOURCES) return;
  process.getBuiltinModule('node:v8').setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
}
