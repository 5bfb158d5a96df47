/** The files on disk: what git tracks or would add, or, outside git, everything but dependency folders. */

import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { describeCause, SecretscanError } from '../../../domain/errors.js';
import { fieldText, forEachGitField, gitFields } from '../../../system/git/run.js';
import type { Target } from '../../../system/git/target.js';
import { rawPathOf } from '../place.js';
import { diskPath } from '../read/source-reader.js';
import { addChange } from './changes.js';
import { emptyListing, type Listing } from './listing.js';
import { forEachTreeEntry, type GitTarget, SUBMODULE_MODE } from './raw-diff.js';

const DEPENDENCY_FOLDER =
  /^(?:node_modules|bower_components|\.venv|venv|site-packages|__pycache__|\.tox|\.terraform|\.gradle|Pods)$/;
/** Git says so only in a warning, and exits 0. The path is from the top of the work tree. */
const UNOPENED_FOLDER = /^warning: could not open directory '(.*?)': [^'\n]*$/gms;
const OUTSIDE_SPARSE_CHECKOUT = 'S';

function addFile(listing: Listing, name: string, tracked: boolean): void {
  listing.sources.push({ kind: 'file', tracked, places: [{ kind: 'file', path: rawPathOf(name), name }] });
}

function walkFolder(root: string, prefix: string, includeIgnored: boolean, listing: Listing): void {
  let entries: Dirent[];
  try {
    entries = readdirSync(diskPath(root, prefix), { withFileTypes: true, encoding: 'latin1' });
  } catch (error) {
    if (prefix === '') throw new SecretscanError('io', `cannot list ${root}: ${describeCause(error)}`);
    listing.skipped.push({ path: fieldText(prefix), reason: 'unreadable' });
    return;
  }
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name === '.git') continue;
    if (!entry.isDirectory()) addFile(listing, prefix + entry.name, false);
    else if (!includeIgnored && DEPENDENCY_FOLDER.test(entry.name))
      listing.ignored.push(fieldText(`${prefix}${entry.name}/`));
    else walkFolder(root, `${prefix}${entry.name}/`, includeIgnored, listing);
  }
}

async function listTracked(target: Target, only: readonly string[], listing: Listing): Promise<void> {
  let previous = '';
  await forEachGitField(target, ['ls-files', '-z', '-t', '--stage', ...only], '\0', (field) => {
    const tab = field.indexOf('\t');
    const [tag, mode, oid = ''] = field.slice(0, tab).split(' ');
    const name = field.slice(tab + 1);
    // A file in conflict is listed once for each side.
    if (name === previous) return;
    previous = name;
    const isSubmodule = mode === SUBMODULE_MODE;
    if (isSubmodule || (tag === OUTSIDE_SPARSE_CHECKOUT && !isOnDisk(target.folder, name))) {
      addChange(listing, { path: rawPathOf(name), oid, isSubmodule, bases: [], commit: undefined });
    } else addFile(listing, name, true);
  });
}

const isOnDisk = (folder: string, name: string): boolean => existsSync(diskPath(folder, name));

/** Git also lists the content of a folder that its own `.gitignore` hides. */
function outermost(names: readonly string[]): string[] {
  let folder: string | undefined;
  return names.toSorted().filter((name) => {
    if (folder !== undefined && name.startsWith(folder)) return false;
    folder = name.endsWith('/') ? name : undefined;
    return true;
  });
}

async function listUntracked(target: GitTarget, flags: readonly string[], listing: Listing): Promise<string[]> {
  let warnings = '';
  const onStderr = (text: string): void => {
    warnings += text;
  };
  const names = await gitFields(target, ['ls-files', '-z', '-o', ...flags], '\0', { onStderr });
  for (const [, folder = ''] of warnings.matchAll(UNOPENED_FOLDER)) {
    const path = fieldText(folder).slice(target.repository.prefix.length);
    listing.skipped.push({ path: path || './', reason: 'unreadable' });
  }
  return names;
}

async function listWorkTree(target: GitTarget, includeIgnored: boolean): Promise<Listing> {
  const listing = emptyListing();
  // Someone who names an ignored folder as the target wants it scanned.
  const isTargetIgnored =
    target.repository.prefix !== '' &&
    (await gitFields(target, ['check-ignore', '--no-index', '.'], '\n', { accept: [1] })).length > 0;
  const everything = includeIgnored || isTargetIgnored;
  const [untracked, ignored] = await Promise.all([
    listUntracked(target, everything ? [] : ['--exclude-standard'], listing),
    everything
      ? []
      : gitFields(target, ['ls-files', '-z', '-o', '--exclude-standard', '--ignored', '--directory'], '\0'),
    listTracked(target, [], listing),
  ]);
  for (const name of outermost(ignored)) listing.ignored.push(fieldText(name));
  for (const name of untracked) {
    // Git names an untracked repository and does not enter it.
    if (name.endsWith('/')) listing.skipped.push({ path: fieldText(name.slice(0, -1)), reason: 'submodule' });
    else addFile(listing, name, false);
  }
  return listing;
}

export async function listTree(target: Target, includeIgnored: boolean): Promise<Listing> {
  const { folder, file, repository } = target;
  const listing = emptyListing();
  if (file !== undefined) {
    if (repository?.workTree) await listTracked(target, ['--', `:(literal)${file}`], listing);
    if (listing.sources.length === 0) addFile(listing, Buffer.from(file).toString('latin1'), false);
    return { ...listing, sources: listing.sources.map((source) => ({ ...source, isTarget: true })) };
  }
  if (!repository) walkFolder(folder, '', includeIgnored, listing);
  else if (repository.workTree) return listWorkTree({ ...target, repository }, includeIgnored);
  else if (repository.head) {
    await forEachTreeEntry({ ...target, repository }, repository.head, (change) => addChange(listing, change));
  }
  return listing;
}
