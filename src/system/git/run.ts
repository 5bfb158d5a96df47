/**
 * Starts git for output that is large, binary or not UTF-8, and for what every hook waits on. It uses Node's own child
 * processes, which stream and cost nothing to load. Other questions go through `client.ts`.
 */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { findProgram } from '../find-program.js';
import { onShutdown } from '../shutdown.js';
import { GIT_CONFIG, type GitContext, gitEnvironment } from './context.js';

const MAX_STDERR_LENGTH = 8192;

export interface GitOptions {
  readonly input?: string | Buffer;
  /** Exit codes besides 0 that are answers and not failures. */
  readonly accept?: readonly number[];
  /** Gets all that git writes to stderr, as Latin-1. */
  readonly onStderr?: (text: string) => void;
}

export interface GitProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** Rejects with git's own one-line cause. */
  readonly finished: Promise<void>;
  /** Says that git will end with us, and need not be killed at shutdown. */
  readonly release: () => unknown;
}

/** Given a bare name, Windows would run a `git.exe` that lies in the scanned folder. */
export function gitProgram(): string {
  const program = findProgram('git');
  if (program === undefined) throw new SecretscanError('git', 'cannot run git: it is not on PATH');
  return program;
}

export function startGit(git: GitContext, args: readonly string[], accept: readonly number[] = []): GitProcess {
  const child = spawn(gitProgram(), ['-c', GIT_CONFIG, ...args], { cwd: git.folder, env: gitEnvironment(git) });
  const withdraw = onShutdown(() => child.kill());
  let stderr = '';
  child.stderr.on('data', (data: Buffer) => {
    stderr = (stderr + data).slice(-MAX_STDERR_LENGTH);
  });
  // If git stops reading, its exit code tells why.
  child.stdin.on('error', () => {});
  const finished = new Promise<void>((resolve, reject) => {
    child.on('error', (error) => {
      reject(new SecretscanError('git', `cannot run git: ${describeCause(error)}`));
    });
    child.on('close', (code, signal) => {
      if (code === 0 || (code !== null && accept.includes(code))) return resolve();
      const cause = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? `it ended with ${signal ?? `exit code ${code}`}`;
      reject(new SecretscanError('git', `git ${args[0]} failed: ${cause}`));
    });
  }).finally(withdraw);
  return { child, finished, release: withdraw };
}

/** Streams output that `separator` divides into fields. Fields are Latin-1, since a file name may be any bytes. */
export async function forEachGitField(
  git: GitContext,
  args: readonly string[],
  separator: '\0' | '\n',
  visit: (field: string) => void,
  { input, accept, onStderr }: GitOptions = {},
): Promise<void> {
  const { child, finished } = startGit(git, args, accept);
  child.stdin.end(input);
  if (onStderr) child.stderr.on('data', (data: Buffer) => onStderr(data.toString('latin1')));
  let rest = '';
  child.stdout.on('data', (data: Buffer) => {
    const fields = (rest + data.toString('latin1')).split(separator);
    rest = fields.pop() ?? '';
    for (const field of fields) visit(field);
  });
  await finished;
}

export async function gitFields(
  git: GitContext,
  args: readonly string[],
  separator: '\0' | '\n',
  options?: GitOptions,
): Promise<string[]> {
  const fields: string[] = [];
  await forEachGitField(git, args, separator, (field) => fields.push(field), options);
  return fields;
}

/** A field as text, for showing and comparing. */
export function fieldText(field: string): string {
  return /[\x80-\xff]/.test(field) ? Buffer.from(field, 'latin1').toString() : field;
}
