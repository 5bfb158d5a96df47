/** The folder for reports. It often lies in the target, so the scanned repository may have put anything there. */
import { lstatSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { SecretscanError } from '../domain/errors.js';
import { isOwnFile, OWN_FILE_NAMES } from '../report/own-files.js';
import type { ScanRequest } from '../scanners/index.js';
import { removeOldDrafts } from '../system/atomic-write.js';
import { findLinkOutOf, ignoreFolder, isWithin, prepareOutFolder } from '../system/folders.js';
import { gitFields } from '../system/git/run.js';
import type { Target } from '../system/git/target.js';

/** An empty `.gitignore` among nothing but our files was cut short by a full disk, unless git tracks it. */
async function mendIgnoreFile(target: Target, out: string): Promise<void> {
  const path = join(out, '.gitignore');
  const workTree = target.repository?.workTree;
  if (lstatSync(path, { throwIfNoEntry: false })?.size !== 0 || !workTree || !isWithin(workTree, out)) return;
  if (!readdirSync(out).every((name) => isOwnFile(join(out, name)))) return;
  if ((await gitFields({ ...target, folder: out }, ['ls-files', '-z'], '\0')).length === 0) ignoreFolder(out);
}

/** Only what secretscan wrote is left out of a scan, and a tracked file is scanned wherever it is. */
function ownFilesIn(out: string, { folder, file }: Target): ScanRequest['isOutput'] {
  const below = relative(folder, out).replaceAll(sep, '/');
  const prefix = below === '' ? '' : `${below}/`;
  return (path, isTracked) => {
    if (file !== undefined || isTracked || !path.startsWith(prefix)) return false;
    const name = path.slice(prefix.length);
    // The folder itself is asked about when ignored paths are counted.
    return name === '' || (!name.includes('/') && isOwnFile(join(out, name)));
  };
}

/** Gets the folder ready, and resolves to the test for files that the scan leaves out. */
export async function openOutFolder(target: Target, path: string): Promise<ScanRequest['isOutput']> {
  const link = findLinkOutOf(target.repository?.workTree ?? target.folder, path);
  if (link !== undefined) {
    const cause = `${link} is a link that leads out of the target`;
    throw new SecretscanError('io', `cannot write to the out folder ${path}: ${cause}. Give another --out`);
  }
  const out = prepareOutFolder(path);
  removeOldDrafts(out, OWN_FILE_NAMES);
  await mendIgnoreFile(target, out);
  return ownFilesIn(out, target);
}
