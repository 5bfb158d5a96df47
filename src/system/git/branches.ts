/** Which branch is checked out, and which one changes are merged into. */
import type { GitContext } from './context.js';
import { fieldText, gitFields } from './run.js';

const DEFAULT_BRANCHES = [
  'refs/remotes/origin/HEAD',
  'refs/remotes/origin/main',
  'refs/remotes/origin/master',
  'refs/heads/main',
  'refs/heads/master',
];

/** The full name of the branch. There is none on a detached HEAD. */
export async function currentBranch(git: GitContext): Promise<string | undefined> {
  const [ref] = await gitFields(git, ['symbolic-ref', '-q', 'HEAD'], '\n', { accept: [1] });
  return ref && fieldText(ref);
}

/** The default branch, unless it is checked out or cannot be told. */
export async function baseBranchOf(git: GitContext): Promise<string | undefined> {
  const refs = await gitFields(git, ['for-each-ref', '--format=%(refname) %(symref)', ...DEFAULT_BRANCHES], '\n');
  const ends = new Map(refs.map((line) => fieldText(line).split(' ') as [string, string]));
  const first = DEFAULT_BRANCHES.find((ref) => ends.has(ref));
  const base = first && (ends.get(first) || first).replace(/^refs\/(?:heads|remotes\/origin)\//, '');
  return (await currentBranch(git)) === `refs/heads/${base}` ? undefined : base;
}
