import { type Masker, masked } from '../domain/masked.js';
import type { CheckResult } from '../domain/report.js';
import { withCredentials } from '../scanners/sources/environment-file.js';
import { commitAt, pathAt, placeInRevision } from '../scanners/sources/place.js';
import { withPrivateMaterial } from '../scanners/sources/public-material.js';
import { placeOf, type Source, sourceAt } from '../scanners/sources/scope/listing.js';
import type { Target } from '../system/git/target.js';

const id = 'tracked_sensitive_files';
const ENVIRONMENT_NAME = /(?:^|\/)\.env(?:\.local|\.production)?$/i;
const KEY_NAME = /(?:^|\/)(?:id_rsa|id_ed25519|credentials\.json)$|\.(?:pem|key|p12|pfx)$/i;

/** People edit these, and the rules read each value in them. A key file that changes is another key. */
export const isEnvironmentFile = (path: string): boolean => ENVIRONMENT_NAME.test(path);

/** A source with the paths at which the settings forbid it. */
type Forbidden = Source & { readonly forbidden?: readonly string[] };

export const sensitivePaths = (source: Forbidden): string[] =>
  source.places
    .map(pathAt)
    .filter((path) => isEnvironmentFile(path) || KEY_NAME.test(path) || source.forbidden?.includes(path));

/** The version that an edited environment file had under the same name before the change. */
function formerVersion(source: Source, prefix: string): Source | undefined {
  const place = placeOf(source);
  if (source.kind !== 'blob' || !source.bases?.length || !isEnvironmentFile(pathAt(place))) return undefined;
  const commit = commitAt(place);
  const former = placeInRevision(place, commit ? `${commit}^` : 'HEAD', prefix);
  return former && sourceAt(former);
}

const isTracked = (source: Source): boolean =>
  source.kind === 'file' ? source.tracked : source.kind === 'blob' && !source.bases?.includes(source.oid);

function isOnlyEnvironmentFile(source: Source): boolean {
  const paths = sensitivePaths(source);
  return paths.length > 0 && paths.every(isEnvironmentFile);
}

async function withSecrets(target: Target, sources: readonly Source[]): Promise<Source[]> {
  const keys = sources.filter((source) => !isOnlyEnvironmentFile(source));
  const holding = new Set([
    ...(await withPrivateMaterial(target, keys)),
    ...(await withCredentials(target, sources.filter(isOnlyEnvironmentFile))),
  ]);
  return sources.filter((source) => holding.has(source));
}

/** Tracked environment files that hold settings but no credential. An edit of one earns no new advice. */
export function findHarmlessEnvironmentFiles(
  target: Target,
  sources: readonly Source[],
  sensitive: readonly Source[],
): Promise<Source[]> {
  const failing = new Set(sensitive.flatMap(sensitivePaths));
  const isNew = (source: Source): boolean => isTracked(source) && !(source.kind === 'blob' && source.bases?.length);
  const named = sources.filter((source) => isNew(source) && isOnlyEnvironmentFile(source));
  return withPrivateMaterial(
    target,
    named.filter((source) => !sensitivePaths(source).some((path) => failing.has(path))),
  );
}

/** A change is not blamed for moving a file, nor for editing an environment file that held a credential already. */
export async function findSensitiveFiles(
  target: Target,
  sources: readonly Source[],
  forbids?: (path: string) => boolean,
): Promise<Source[]> {
  const isForbidden = (path: string): boolean => forbids?.(`${target.repository?.prefix ?? ''}${path}`) === true;
  const forbidden = new Map<Source, Forbidden>();
  for (const source of forbids ? sources.filter(isTracked) : []) {
    const paths = source.places.map(pathAt).filter(isForbidden);
    if (paths.length > 0) forbidden.set(source, { ...source, forbidden: paths });
  }
  const named = sources.filter(
    (source) => isTracked(source) && !forbidden.has(source) && sensitivePaths(source).length > 0,
  );
  const failing = await withSecrets(target, named);
  const former = failing.map((source) => formerVersion(source, target.repository?.prefix ?? ''));
  const failedBefore = new Set<Source | undefined>(
    await withSecrets(
      target,
      former.filter((source) => source !== undefined),
    ),
  );
  return [...failing.filter((_, index) => !failedBefore.has(former[index])), ...forbidden.values()];
}

export function checkTrackedSensitiveFiles(
  failing: readonly Source[],
  harmless: readonly Source[],
  waived: number,
  masker: Masker,
): CheckResult {
  const paths = new Set(failing.flatMap(sensitivePaths));
  if (paths.size === 0 && harmless.length > 0) {
    const detail = masked`Git tracks an environment file. It holds no credential now, but one added to it would be published.`;
    return {
      id,
      status: 'WARN',
      detail,
      paths: [...new Set(harmless.flatMap(sensitivePaths))].map((path) => masker.maskName(path)),
    };
  }
  if (paths.size === 0) {
    const detail =
      waived > 0
        ? masked`Each tracked key or environment file is waived.`
        : masked`No key or environment file is tracked.`;
    return { id, status: 'PASS', detail, paths: [] };
  }
  const inCommit = failing.some(({ places }) => places.some(commitAt));
  const detail = inCommit
    ? masked`Commits hold files of a kind that holds secrets. Rewrite the commits that add them, and ignore each file.`
    : masked`Git tracks files of a kind that holds secrets. Untrack each with \`git rm --cached\`, and ignore it.`;
  return { id, status: 'FAIL', detail, paths: [...paths].map((path) => masker.maskName(path)) };
}
