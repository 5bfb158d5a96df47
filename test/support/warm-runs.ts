/**
 * Starting Node and compiling the product takes several times as long as a small scan. So a process that has run the
 * command line is kept, and runs it again with other arguments, folder, environment and input.
 */
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('warm-cli.cjs', import.meta.url));
const END_OF_RUN = '\0end of a warm run\0';
const MAX_IDLE = 3;
// This module is evaluated again for each test file, and the processes outlive that.
globalThis.idleWarmProcesses ??= [];
const idle = globalThis.idleWarmProcesses;

/** Node reads these only as it starts. */
export const needsOwnProcess = (env) => Object.keys(env).some((name) => /^(?:NODE_|UV_|TZ$|LANG$|LC_)/.test(name));

/** Resolves to what one run wrote. `code` is absent if the process ended instead. */
function outputOf(stream) {
  const pieces = [];
  return new Promise((resolve) => {
    const settle = () => {
      stream.off('data', take).off('end', settle);
      const [text, code] = Buffer.concat(pieces).toString().split(END_OF_RUN);
      resolve({ text, code });
    };
    const take = (piece) => {
      pieces.push(piece);
      if (piece.at(-1) === 0x0a && Buffer.concat(pieces.slice(-2)).includes(END_OF_RUN)) settle();
    };
    stream.on('data', take).on('end', settle);
  });
}

function start() {
  const child = spawn(process.execPath, [SCRIPT], { env: {}, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const ended = new Promise((resolve) => child.on('exit', (code, signal) => resolve({ code, signal })));
  return { child, ended };
}

/** The promise has the process as `child`. One that a test has touched is not used again. */
export function runWarm(args, { cwd, env, input }) {
  const runner = idle.pop() ?? start();
  const { child, ended } = runner;
  let isTouched = false;
  child.send({ args, cwd, env, input, end: END_OF_RUN });
  const done = Promise.all([outputOf(child.stdout), outputOf(child.stderr)]).then(async ([stdout, stderr]) => {
    const output = { stdout: stdout.text, stderr: stderr.text };
    if (stdout.code === undefined) return { ...(await ended), ...output };
    // An idle one ends with this process, since its channel then closes.
    if (idle.length < MAX_IDLE && !isTouched) idle.push(runner);
    else child.disconnect();
    return { code: Number(stdout.code), signal: null, ...output };
  });
  const touch = () => {
    isTouched = true;
    return child;
  };
  return Object.defineProperty(done, 'child', { get: touch });
}
