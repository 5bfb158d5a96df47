/** The commands of `improve.md`: fixed templates, filled with object ids, numbers and quoted paths. */

import type { Masked } from '../../domain/masked.js';
import { isFile } from '../../domain/paths.js';
import type { Location } from '../../domain/secret.js';
import type { Traces } from '../../scanners/lookup/excerpts.js';
import type { Rewrite } from '../../scanners/lookup/rewrite.js';
import { shellWord } from '../escape.js';

export interface History extends Omit<Rewrite, 'traces'> {
  /** The findings that were ever committed. */
  readonly secrets: readonly (Traces & { readonly id: string; readonly locations: readonly Location[] })[];
  /** Why the search may have missed some. */
  readonly gaps: readonly Masked[];
}

/** A name that was masked, or is not UTF-8, is no longer the file's name; and .gitignore cannot hold a line break. */
export const isNameable = (path: string): boolean => isFile(path) && !/\*{4}|[\ufffd\r\n]/.test(path);

export function ignoreRecipe(paths: readonly string[]): string {
  const patterns = paths.map((path) => shellWord(`/${path.replace(/[\\*?[\]]| $/g, '\\$&')}`));
  return [
    `printf '%s\\n' '' ${patterns.join(' ')} >> .gitignore`,
    `git --literal-pathspecs rm --cached --force --quiet --ignore-unmatch -- ${paths.map(shellWord).join(' ')}`,
    'git add .gitignore',
  ].join('\n');
}

/** Copies bytes of a git object into a rule, as hex, so that the value is never typed, shown or misread as syntax. */
const ERASE = String.raw`erase() {
  git cat-file "$1" "$2" | tail -c "+$3" | head -c "$4" | od -An -v -tx1 | tr -d ' \n' |
    sed 's/../\\x&/g; s/^/regex:/' >> "$rules"
  echo >> "$rules"
}`;

export function pathsToDrop({ secrets, files }: History): string[] {
  return [...new Set([...files, ...secrets.flatMap(({ opaquePaths }) => opaquePaths)])];
}

/** Git's own default spares the stash, which an explicit `git reflog expire` would not. */
export const FORGET_RECIPE = 'git -c gc.reflogExpireUnreachable=now gc --quiet --prune=now';

/**
 * Empty if there is nothing that a command can remove. `git filter-repo` strips the signature of every commit that it is
 * shown, which changes its id, so `--refs` shows it only those that must change. With `--refs` it also keeps the remotes.
 */
export function scrubRecipe(history: History): string {
  const refs = history.refs.filter(isNameable);
  if (refs.length === 0) return '';
  const only = ` --refs ${[...refs, ...history.bases.map((base) => `^${base}`)].map(shellWord).join(' ')}`;
  // One excerpt may hold another, which must then not be replaced first.
  const erasures = history.secrets
    .flatMap(({ id, excerpts }) => excerpts.map((excerpt) => ({ id, ...excerpt, length: excerpt.end - excerpt.start })))
    .sort((a, b) => b.length - a.length)
    .map(({ id, type, oid, start, length }) => `erase ${type} ${oid} ${start + 1} ${length} # ${id}`);
  const paths = pathsToDrop(history).filter(isNameable);
  const dropping = paths.length > 0 ? ` --invert-paths ${paths.map((it) => `--path=${shellWord(it)}`).join(' ')}` : '';
  if (erasures.length === 0) return dropping && `git filter-repo --force${dropping}${only}`;
  return [
    'rules=$(mktemp)',
    ERASE,
    ...erasures,
    `git filter-repo --force --replace-text "$rules" --replace-message "$rules"${dropping}${only}`,
    'rm "$rules"',
  ].join('\n');
}
