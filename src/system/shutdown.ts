/**
 * What must not outlive the process: child processes and temporary files. Signals are caught only while there is
 * something to clean up, since a handler has to wait for the running code, and with none Ctrl-C ends us at once.
 */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const cleanups = new Set<() => void>();
let ownsSignals = false;
let isCatching = false;

/** Latest first, so that a child ends before its folder is removed. */
function runCleanups(): void {
  for (const cleanup of [...cleanups].reverse()) cleanup();
  cleanups.clear();
}

function endBy(signal: NodeJS.Signals): void {
  runCleanups();
  catchSignals(false);
  process.kill(process.pid, signal);
}

function catchSignals(shouldCatch: boolean): void {
  if (!ownsSignals || shouldCatch === isCatching) return;
  isCatching = shouldCatch;
  for (const signal of SIGNALS) process[shouldCatch ? 'on' : 'off'](signal, endBy);
}

/** Await this before long synchronous work. Two turns of the event loop deliver a signal that was caught already. */
export async function releaseSignals(): Promise<void> {
  for (let turn = 0; isCatching && turn < 2; turn++) await new Promise(setImmediate);
  if (cleanups.size === 0) catchSignals(false);
}

/** Registers a synchronous clean-up, and returns the function that withdraws it. */
export function onShutdown(cleanup: () => void): () => Promise<void> {
  if (cleanups.size === 0) process.on('exit', runCleanups);
  cleanups.add(cleanup);
  catchSignals(true);
  return () => {
    cleanups.delete(cleanup);
    if (cleanups.size === 0) process.off('exit', runCleanups);
    return releaseSignals();
  };
}

/** For the command line only: a library leaves signals to its host. */
export function cleanUpOnSignals(): void {
  ownsSignals = true;
}
