/** Runs a program that starts others, such as a pool of workers, so that all of them end together. */
import { execa } from 'execa';
import { onShutdown } from './shutdown.js';
import type { Watchdog } from './watchdog.js';

export interface GroupOptions {
  readonly cwd: string;
  /** The whole environment: nothing is inherited. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly timeoutMs: number;
  readonly watchdog: Watchdog;
}

/** The output may hold secrets. It is whatever had been written, however the program ended. */
export interface GroupResult {
  readonly ending: 'exit' | 'signal' | 'timeout' | 'overflow' | 'not-started';
  readonly exitCode: number | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

export const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
export const HAS_GROUPS = process.platform !== 'win32';
const MAX_TIMER_MS = 2 ** 31 - 1;

const groupOf = (pid: number): number => (HAS_GROUPS ? -pid : pid);

/** For a child that was started with `detached: HAS_GROUPS`. */
export function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(groupOf(pid), 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

export async function runGroup(file: string, args: readonly string[], options: GroupOptions): Promise<GroupResult> {
  const { cwd, env, timeoutMs, watchdog } = options;
  const child = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    stdin: 'ignore',
    detached: HAS_GROUPS,
    reject: false,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  const group = child.pid && groupOf(child.pid);
  const kill = (): void => killGroup(child.pid);
  let timedOut = false;
  // execa's own timeout would leave the workers running, and wait for as long as one of them holds a pipe.
  const giveUp = (): void => {
    timedOut = true;
    kill();
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  };
  const timer = setTimeout(giveUp, Math.min(timeoutMs, MAX_TIMER_MS));
  const withdrawals = group ? [onShutdown(kill), watchdog.watch(group)] : [];
  child.once('exit', kill);
  const { stdout = '', stderr = '', exitCode, isMaxBuffer, isTerminated } = await child;
  clearTimeout(timer);
  for (const withdraw of withdrawals) withdraw();
  const byItself = isTerminated ? 'signal' : exitCode === undefined ? 'not-started' : 'exit';
  return { ending: isMaxBuffer ? 'overflow' : timedOut ? 'timeout' : byItself, exitCode, stdout, stderr };
}
