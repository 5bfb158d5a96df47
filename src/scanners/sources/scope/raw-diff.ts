/** Reads git's `--raw -z` diff format, which names objects and so ignores attributes and the user's diff settings. */

import { forEachGitField, type GitOptions } from '../../../system/git/run.js';
import type { Repository, Target } from '../../../system/git/target.js';
import { type RawPath, rawPathOf } from '../place.js';

export const SUBMODULE_MODE = '160000';
const ABSENT = /^0+$/;

export interface Change {
  readonly path: RawPath;
  readonly oid: string;
  readonly isSubmodule: boolean;
  /** The file's blob in each parent that has it. */
  readonly bases: readonly string[];
  readonly commit: string | undefined;
}

/** Returns a function to feed with the NUL-separated fields. Deletions are left out. */
export function parseRawDiff(visit: (change: Change) => void): (field: string) => void {
  let commit: string | undefined;
  let record = '';
  let pathsLeft = 0;
  return (field) => {
    if (pathsLeft === 0) {
      if (!field.startsWith(':')) commit = field;
      else {
        record = field;
        // Only a rename against a single parent gives both names.
        pathsLeft = field[1] !== ':' && / [RC]\d*$/.test(field) ? 2 : 1;
      }
      return;
    }
    if (--pathsLeft > 0) return;
    // A colon for each parent, then the parents' and the result's modes, then their ids.
    const parents = record.lastIndexOf(':') + 1;
    const words = record.slice(parents).split(' ');
    const oid = words[2 * parents + 1] ?? '0';
    if (ABSENT.test(oid)) return;
    const bases = words
      .slice(parents + 1, 2 * parents + 1)
      .filter((base, parent) => !ABSENT.test(base) && words[parent] !== SUBMODULE_MODE);
    visit({ path: rawPathOf(field), oid, isSubmodule: words[parents] === SUBMODULE_MODE, bases, commit });
  };
}

export interface GitTarget extends Target {
  readonly repository: Repository;
}

/** Limits a git command to the target. It is empty for a whole repository. */
export function pathspec({ file, repository }: GitTarget): string[] {
  if (file !== undefined) return ['--', `:(literal)${file}`];
  return repository.prefix === '' ? [] : ['--', '.'];
}

/** Finding an inexact rename takes both blobs, which a partial clone may lack. */
export function renameFlag({ repository }: GitTarget): string {
  return repository.partial ? '-M100%' : '-M';
}

/** Runs a git diff command, and gives each added or changed file with its path relative to the target. */
export function forEachChange(
  target: GitTarget,
  [command, ...args]: readonly [string, ...string[]],
  visit: (change: Change) => void,
  options?: GitOptions,
): Promise<void> {
  const { length } = target.repository.prefix;
  const parse = parseRawDiff((change) =>
    visit(length ? { ...change, path: change.path.slice(length) as RawPath } : change),
  );
  const fullArgs = [command, '--raw', '-z', '--no-abbrev', ...args, ...pathspec(target)];
  return forEachGitField(target, fullArgs, '\0', parse, options);
}

/** Gives each file of a tree or commit, with its path relative to the target. */
export function forEachTreeEntry(target: GitTarget, tree: string, visit: (change: Change) => void): Promise<void> {
  return forEachGitField(target, ['ls-tree', '-r', '-z', tree, ...pathspec(target)], '\0', (field) => {
    const tab = field.indexOf('\t');
    const [mode, , oid = ''] = field.slice(0, tab).split(' ');
    const path = rawPathOf(field.slice(tab + 1));
    visit({ path, oid, isSubmodule: mode === SUBMODULE_MODE, bases: [], commit: undefined });
  });
}
