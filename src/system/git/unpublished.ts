/** The commits of the checked-out branch that no remote has. */
import type { GitContext } from './context.js';
import { fieldText, gitFields, startGit } from './run.js';

export interface Unpublished {
  readonly tip: string;
  /** Parents come first. */
  readonly commits: readonly string[];
  /** The ids of these commits, and of the trees and blobs that they add. */
  readonly objects: ReadonlySet<string>;
  /** The published commits on which they build, or the tip itself if it is published. */
  readonly bases: readonly string[];
  readonly silentRemotes: readonly string[];
}

const REMOTE_PATIENCE_MS = 10_000;

/** Tracking branches miss a push that went to a URL, or that came from a clone of one branch. So remotes are asked. */
async function askRemote(git: GitContext, remote: string): Promise<string[] | undefined> {
  const { child, finished } = startGit(git, ['ls-remote', '--', remote]);
  let output = '';
  child.stdin.end();
  child.stdout.on('data', (data) => {
    output += data;
  });
  const timer = setTimeout(() => {
    child.kill();
    // What git started, such as ssh, may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  }, REMOTE_PATIENCE_MS);
  return finished
    .then(
      () => output.match(/^[0-9a-f]+/gm) ?? [],
      () => undefined,
    )
    .finally(() => clearTimeout(timer));
}

export async function findUnpublished(git: GitContext, tip: string): Promise<Unpublished> {
  const lines = (args: readonly string[], input?: string): Promise<string[]> => gitFields(git, args, '\n', { input });
  const remotes = (await lines(['remote'])).map(fieldText);
  const answers = await Promise.all(remotes.map((remote) => askRemote(git, remote)));
  const tracked = await lines(['for-each-ref', '--format=%(objectname)', 'refs/remotes/']);
  const published = [...new Set([...tracked, ...answers.flatMap((ids) => ids ?? [])])];
  const input = `${tip}\n${published.map((id) => `^${id}\n`).join('')}`;
  const list = (...args: string[]): Promise<string[]> =>
    lines(['rev-list', '--ignore-missing', ...args, '--stdin'], input);
  const [walk, objects] = await Promise.all([
    list('--topo-order', '--reverse', '--boundary'),
    list('--objects', '--no-object-names'),
  ]);
  return {
    tip,
    commits: walk.filter((line) => !line.startsWith('-')),
    objects: new Set(objects),
    bases: walk.length > 0 ? walk.filter((line) => line.startsWith('-')).map((line) => line.slice(1)) : [tip],
    silentRemotes: remotes.filter((_, index) => !answers[index]),
  };
}
