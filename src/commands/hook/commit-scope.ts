/** What `secretscan pre-commit` scans. The pre-commit framework also runs it in CI, where nothing is staged. */
import { lstatSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { SecretscanError } from '../../domain/errors.js';
import type { Scope } from '../../domain/scope.js';
import type { Target } from '../../system/git/target.js';

export interface CommitScope {
  readonly scope: Scope;
  /** Relative to the target. */
  readonly onlyPaths?: ReadonlySet<string>;
}

export function scopeOfCommit({ folder }: Target, files: readonly string[]): CommitScope {
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to, GIT_INDEX_FILE: index } = process.env;
  if (from && to) return { scope: { kind: 'range', range: `${from}..${to}` } };
  // Git names the index to the hook of a commit. The commit is then scanned whole, whichever files are given.
  if (index || files.length === 0) return { scope: { kind: 'staged' } };
  const paths = files.map((file) => {
    if (lstatSync(file, { throwIfNoEntry: false })?.isDirectory() === false)
      return relative(folder, resolve(file)).replaceAll(sep, '/');
    throw new SecretscanError('usage', `pre-commit takes files, and ${file} is not one`);
  });
  return { scope: { kind: 'tree' }, onlyPaths: new Set(paths) };
}
