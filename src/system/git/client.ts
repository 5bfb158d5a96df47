/** simple-git, in the same environment as every other git that we start. It is loaded only when it is asked for. */
import type { SimpleGit, SimpleGitOptions } from 'simple-git';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { GIT_CONFIG, type GitContext, gitEnvironment } from './context.js';
import { gitProgram } from './run.js';

export interface ClientOptions extends Partial<SimpleGitOptions> {
  /** Further variables, such as those that carry a credential. */
  readonly env?: Readonly<Record<string, string>>;
}

export async function gitClient(git: GitContext, { env, ...options }: ClientOptions = {}): Promise<SimpleGit> {
  const { simpleGit } = await import('simple-git');
  const environment = { ...gitEnvironment(git), ...env };
  // CI jobs set keys such as `credential.helper` this way, and simple-git would refuse to start at all.
  const ownConfig = Object.entries(environment).flatMap(
    ([name, key]) => (name.startsWith('GIT_CONFIG_KEY_') && key) || [],
  );
  return simpleGit({
    ...options,
    baseDir: git.folder,
    binary: gitProgram(),
    config: [GIT_CONFIG, ...(options.config ?? [])],
    // The environment is the user's own, less what `gitEnvironment` took out.
    allowEnvironment: Object.keys(environment),
    allowConfig: ['core.fsmonitor', ...ownConfig, ...(options.allowConfig ?? [])],
    unsafe: { allowUnsafeCustomBinary: true, allowUnsafeConfigEnvCount: true, ...options.unsafe },
  }).env(environment);
}

/** The lines that `git rev-parse` prints. There are none if `--quiet` made it fail in silence. */
export async function revParse(git: GitContext, args: readonly string[]): Promise<string[]> {
  const client = await gitClient(git);
  const output = await client.revparse([...args]).catch((error) => {
    throw new SecretscanError('git', `git rev-parse failed: ${describeCause(error).split('\n', 1)}`);
  });
  return output === '' ? [] : output.split('\n');
}
