/** Several files and folders as one target: a folder that holds them all, of which only they are scanned. */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import { isWithin } from '../folders.js';
import { gitFields } from './run.js';
import { openTarget, type Target } from './target.js';

const TARGETS_AT_ONCE = 8;

function folderOf(path: string): string {
  try {
    const real = realpathSync.native(path);
    return statSync(real).isDirectory() ? real : dirname(real);
  } catch (error) {
    throw new SecretscanError('io', `cannot scan the target ${path}: ${describeCause(error)}`);
  }
}

/** The working directory if it holds them all, so that reports give paths as they were typed. Never above their repository. */
export function commonFolder(paths: readonly string[]): string {
  const [here, folders] = [realpathSync.native('.'), paths.map(folderOf)];
  let common = folders[0] ?? here;
  while (!folders.every((folder) => isWithin(common, folder)) && common !== dirname(common)) common = dirname(common);
  while (common !== here && isWithin(here, common) && !existsSync(join(common, '.git'))) common = dirname(common);
  return relative(here, common) || '.';
}

/** A part's path in the whole. A folder's is empty or ends in `/`. */
export function pathOfPart(whole: Target, { folder, file = '' }: Target): string {
  const below = relative(whole.folder, folder).replaceAll(sep, '/');
  return (below && `${below}/`) + file;
}

export const hasOwnRepository = (whole: Target, part: Target): boolean =>
  part.repository?.gitFolder !== whole.repository?.gitFolder;

export async function withParts(whole: Target, paths: readonly string[]): Promise<Target> {
  const parts: Target[] = [];
  for (let at = 0; at < paths.length; at += TARGETS_AT_ONCE)
    parts.push(...(await Promise.all(paths.slice(at, at + TARGETS_AT_ONCE).map(openTarget))));
  const outside = parts.findIndex(({ folder }) => !isWithin(whole.folder, folder));
  if (outside >= 0) throw new SecretscanError('usage', `${paths[outside]} does not lie in the target ${whole.folder}`);
  return { ...whole, parts };
}

/** Whether a scan of the whole would leave a part out, because git ignores it. */
export async function hasIgnoredPart(whole: Target): Promise<boolean> {
  const own = whole.parts?.filter((part) => !hasOwnRepository(whole, part)) ?? [];
  if (own.length === 0 || !whole.repository?.workTree) return false;
  const input = own.map((part) => `./${pathOfPart(whole, part)}\0`).join('');
  return (await gitFields(whole, ['check-ignore', '-z', '--stdin'], '\0', { input, accept: [1] })).length > 0;
}
