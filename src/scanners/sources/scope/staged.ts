/** The blobs that the index would commit. The disk is never read. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SecretscanError } from '../../../domain/errors.js';
import { gitFields } from '../../../system/git/run.js';
import { addChange } from './changes.js';
import { emptyListing, type Listing } from './listing.js';
import { type Change, forEachChange, type GitTarget, renameFlag } from './raw-diff.js';

async function changesSince(target: GitTarget, parent: string): Promise<Map<string, Change>> {
  const changes = new Map<string, Change>();
  await forEachChange(target, ['diff-index', '--cached', renameFlag(target), parent], (change) =>
    changes.set(change.path, change),
  );
  return changes;
}

async function emptyTree(target: GitTarget): Promise<string> {
  return (await gitFields(target, ['hash-object', '-t', 'tree', '--stdin'], '\n')).join('');
}

export async function listStaged(target: GitTarget): Promise<Listing> {
  const { head, gitFolder, workTree } = target.repository;
  if (workTree === undefined)
    throw new SecretscanError('git', '--staged needs a work tree, and this repository is bare');
  const ours = await changesSince(target, head ?? (await emptyTree(target)));
  // What a merge takes from the other side was there before, just as what it keeps from ours.
  const theirs = existsSync(join(gitFolder, 'MERGE_HEAD')) ? await changesSince(target, 'MERGE_HEAD') : undefined;
  const listing = emptyListing();
  for (const [path, change] of ours) {
    const otherBases = theirs ? theirs.get(path)?.bases : [];
    if (otherBases) addChange(listing, { ...change, bases: [...change.bases, ...otherBases] });
  }
  return listing;
}
