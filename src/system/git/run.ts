/**
 * The one place that starts git. It uses Node's own child processes: we stream git's output, keep a hook's
 * `GIT_INDEX_FILE`, and must not spend a hook's time on loading a wrapper.
 */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { describeCause, errorCode, SecretscanError } from '../../domain/errors.js';
import { onShutdown } from '../shutdown.js';

const GIT_ENVIRONMENT = {
  LC_ALL: 'C',
  // A push sends the real objects, whatever `git replace` shows in their place.
  GIT_NO_REPLACE_OBJECTS: '1',
  // A partial clone must not reach for the network, nor anything ask for a password.
  GIT_NO_LAZY_FETCH: '1',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  // Else `rev-list` and `diff-tree` write to the pipe once for each commit.
  GIT_FLUSH: '0',
};
/** A repository's config can name a file-system monitor, which git would run. */
const GIT_OPTIONS = ['-c', 'core.fsmonitor=false'];
const MAX_STDERR_LENGTH = 8192;

export interface GitOptions {
  readonly input?: string | Buffer;
  /** Exit codes besides 0 that are answers and not failures. */
  readonly accept?: readonly number[];
}

export interface GitProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** Rejects with git's own one-line cause. */
  readonly finished: Promise<void>;
}

export function startGit(cwd: string, args: readonly string[], accept: readonly number[] = []): GitProcess {
  const child = spawn('git', [...GIT_OPTIONS, ...args], { cwd, env: { ...process.env, ...GIT_ENVIRONMENT } });
  const withdraw = onShutdown(() => child.kill());
  let stderr = '';
  child.stderr.on('data', (data: Buffer) => {
    stderr = (stderr + data).slice(-MAX_STDERR_LENGTH);
  });
  // If git stops reading, its exit code tells why.
  child.stdin.on('error', () => {});
  const finished = new Promise<void>((resolve, reject) => {
    child.on('error', (error) => {
      const cause = errorCode(error) === 'ENOENT' ? 'it is not on PATH' : describeCause(error);
      reject(new SecretscanError('git', `cannot run git: ${cause}`));
    });
    child.on('close', (code, signal) => {
      if (code === 0 || (code !== null && accept.includes(code))) return resolve();
      const cause = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? `it ended with ${signal ?? `exit code ${code}`}`;
      reject(new SecretscanError('git', `git ${args[0]} failed: ${cause}`));
    });
  }).finally(withdraw);
  return { child, finished };
}

/** Streams output that `separator` divides into fields. Fields are Latin-1, since a file name may be any bytes. */
export async function forEachGitField(
  cwd: string,
  args: readonly string[],
  separator: '\0' | '\n',
  visit: (field: string) => void,
  { input, accept }: GitOptions = {},
): Promise<void> {
  const { child, finished } = startGit(cwd, args, accept);
  child.stdin.end(input);
  let rest = '';
  child.stdout.on('data', (data: Buffer) => {
    const fields = (rest + data.toString('latin1')).split(separator);
    rest = fields.pop() ?? '';
    for (const field of fields) visit(field);
  });
  await finished;
}

export async function gitFields(
  cwd: string,
  args: readonly string[],
  separator: '\0' | '\n',
  options?: GitOptions,
): Promise<string[]> {
  const fields: string[] = [];
  await forEachGitField(cwd, args, separator, (field) => fields.push(field), options);
  return fields;
}

/** A field as text, for showing and comparing. */
export function fieldText(field: string): string {
  return /[\x80-\xff]/.test(field) ? Buffer.from(field, 'latin1').toString() : field;
}
