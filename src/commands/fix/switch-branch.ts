/** The only step of `fix` that changes a ref, the index or the work tree. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SecretscanError } from '../../domain/errors.js';
import { gitFields } from '../../system/git/run.js';
import type { Target } from '../../system/git/target.js';

const UNDER_WAY = {
  'rebase-merge': 'a rebase',
  'rebase-apply': 'a rebase',
  MERGE_HEAD: 'a merge',
  CHERRY_PICK_HEAD: 'a cherry-pick',
  REVERT_HEAD: 'a revert',
};

/** Untracked files do no harm, since nothing is written over them. */
export async function checkClean(target: Target): Promise<void> {
  for (const [file, what] of Object.entries(UNDER_WAY)) {
    if (existsSync(join(target.repository?.gitFolder ?? '', file)))
      throw new SecretscanError('git', `${what} is under way; finish or abort it, then run fix again`);
  }
  const changes = await gitFields(target, ['status', '--porcelain', '--untracked-files=no'], '\n');
  if (changes.length > 0)
    throw new SecretscanError('git', 'the work tree has uncommitted changes; commit or stash them, then run fix again');
}

/** `kept` are files that `after` lacks, and that must stay on the disk. */
export async function switchBranch(
  target: Target,
  before: string,
  after: string,
  kept: readonly string[],
): Promise<void> {
  const git = (args: readonly string[], input?: string): Promise<string[]> => gitFields(target, args, '\n', { input });
  const move = (from: string, to: string): Promise<unknown> =>
    git(['update-ref', '-m', 'secretscan fix', 'HEAD', to, from]);
  const merge = ['-m', '-u', '--no-recurse-submodules'];
  // The person may have gone on working while the question was open.
  await checkClean(target);
  await git(['update-index', '-q', '--refresh']);
  await git(['read-tree', '--dry-run', ...merge, before, after]);
  await move(before, after);
  try {
    await git(['update-index', '--force-remove', '-z', '--stdin'], kept.map((path) => `${path}\0`).join(''));
    const [withoutKept = ''] = await git(['write-tree']);
    await git(['read-tree', ...merge, withoutKept, after]);
  } catch (error) {
    await move(after, before);
    await git(['read-tree', '--reset', '-u', '--no-recurse-submodules', before]).catch(() => {});
    throw error;
  }
}
