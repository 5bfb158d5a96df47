/** Finds the report that `waive` acts on. */
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { SecretscanError } from '../../domain/errors.js';
import { withinOf } from '../../pipeline/find-secrets.js';
import { DEFAULT_OUT } from '../../pipeline/index.js';
import { STATE_FILE } from '../../report/state/header.js';
import { readState, type State } from '../../report/state/read.js';
import { openImage, openTarget, type Target } from '../../system/git/target.js';
import { hookOutFolder } from '../hook/scans.js';

async function reportFolders(out: string | undefined, target = '.'): Promise<string[]> {
  if (out !== undefined) return [out];
  const { repository } = await openTarget(target);
  const usual = repository ? [join(repository.workTree ?? '.', DEFAULT_OUT), hookOutFolder(repository)] : [];
  return [...new Set([DEFAULT_OUT, ...usual.map((folder) => relative('.', folder))])];
}

/** The latest first. */
export async function reportsAtHand(out: string | undefined, target: string | undefined): Promise<State[]> {
  return (await reportFolders(out, target))
    .filter((folder) => existsSync(join(folder, STATE_FILE)))
    .map(readState)
    .sort((a, b) => Number(a.startedAt < b.startedAt) - Number(a.startedAt > b.startedAt));
}

export async function lastReports(out: string | undefined, target: string | undefined): Promise<[State, ...State[]]> {
  const [latest, ...others] = await reportsAtHand(out, target);
  if (latest) return [latest, ...others];
  const folders = (await reportFolders(out, target)).join(' or ');
  throw new SecretscanError(
    'usage',
    `there is no report in ${folders}; run 'secretscan scan' first, or give its --out`,
  );
}

/** What the report scanned. It may have been made from another folder of the repository, as a hook's is. */
export async function targetOfReport({ scope }: Pick<State, 'scope'>, given: string | undefined): Promise<Target> {
  if (given === undefined && scope.image !== undefined)
    return openImage({ reference: scope.image, platform: scope.platform });
  if ((given ?? scope.target) === '-') return openTarget('-');
  const near = await openTarget(given ?? (existsSync(scope.target) ? scope.target : '.'));
  if (withinOf(near) === scope.within || (given !== undefined && !near.repository)) return near;
  const top = near.repository?.workTree;
  return openTarget(top === undefined || scope.within.startsWith('/') ? scope.within : join(top, scope.within));
}
