/**
 * Runs tasks, one at a time, in a process of their own. A task can then be stopped whatever it is doing, and one that
 * runs out of memory ends nothing else.
 */
import { type ChildProcess, fork } from 'node:child_process';
import { describeCause, type ErrorKind, SecretscanError } from '../domain/errors.js';
import { packageFile } from './package.js';
import { onShutdown } from './shutdown.js';

type Reply<Result> = { readonly result: Result } | { readonly kind: ErrorKind; readonly message: string };

export class TimeLimitError extends SecretscanError {
  constructor(step: string, seconds: number) {
    super('limit', `${step} was stopped at the time limit of ${seconds} s`);
  }
}

const MAX_TIMER_MS = 2 ** 31 - 1;

export const timerDelayOf = (seconds: number): number => Math.min(seconds * 1000, MAX_TIMER_MS);

export class TaskProcess<Task extends object, Result> {
  readonly #entry: string;
  #running: { readonly child: ChildProcess; readonly withdraw: () => void } | undefined;

  /** `entry` is a file in dist/ that calls `serveTasks`. It is started by the first task. */
  constructor(entry: string) {
    this.#entry = entry;
  }

  async run(task: Task, seconds: number): Promise<Result> {
    const child = this.#running?.child.connected ? this.#running.child : this.#start();
    let timer: NodeJS.Timeout | undefined;
    try {
      const reply = await new Promise<Reply<Result>>((resolve, reject) => {
        timer = setTimeout(() => reject(new TimeLimitError('the scan', seconds)), timerDelayOf(seconds));
        child.removeAllListeners('exit').removeAllListeners('error').once('message', resolve).on('error', reject);
        child.once('exit', (code, signal) => {
          reject(new SecretscanError('io', `the scan ended with ${signal ?? `exit code ${code}`}; it may lack memory`));
        });
        child.send(task);
      }).catch((error) => {
        this.close();
        throw error;
      });
      if ('result' in reply) return reply.result;
      throw new SecretscanError(reply.kind, reply.message);
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#running?.child.kill('SIGKILL');
    this.#running?.withdraw();
    this.#running = undefined;
  }

  #start(): ChildProcess {
    this.close();
    // What a crash prints has passed through no masker.
    const child = fork(packageFile(`dist/${this.#entry}.js`), { stdio: 'ignore', execArgv: [] });
    this.#running = { child, withdraw: onShutdown(() => child.kill('SIGKILL')) };
    return child;
  }
}

/** The other end. It does not outlive the process that started it. */
export function serveTasks<Task, Result>(perform: (task: Task) => Promise<Result>): void {
  process.on('disconnect', () => process.exit());
  process.on('message', async (task: Task) => {
    const reply: Reply<Result> = await perform(task).then(
      (result) => ({ result }),
      (error) => ({ kind: error instanceof SecretscanError ? error.kind : 'io', message: describeCause(error) }),
    );
    process.send?.(reply);
  });
}
