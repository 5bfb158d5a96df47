/** Sets a search's secrets and sensitive files against the waivers. Loaded only when there are waivers. */

import { isEnvironmentFile, sensitivePaths } from '../checks/tracked-sensitive-files.js';
import { groupBy } from '../domain/collections.js';
import { hasFact } from '../domain/facts.js';
import { isMessage } from '../domain/paths.js';
import { BUILTIN_SCANNER } from '../domain/scanner-run.js';
import { FILE_RULE, isExpired, type Waiver } from '../domain/waiver.js';
import { isProvenHarmless } from '../quantify/disposition.js';
import { matchWaivers } from '../scanners/lookup/waivers/match.js';
import { holdsAt } from '../scanners/lookup/waivers/places.js';
import { type Subject, subjectOfSecret, subjectsOfFiles } from '../scanners/lookup/waivers/subjects.js';
import type { FoundSecret } from '../scanners/mask/secrets.js';
import { pathAt } from '../scanners/sources/place.js';
import type { Source } from '../scanners/sources/scope/listing.js';
import type { Target } from '../system/git/target.js';
import type { Search } from './find-secrets.js';

export interface WaiverMatches {
  /** By secret id, the waiver that is in force. */
  readonly secrets: ReadonlyMap<string, Waiver>;
  readonly files: ReadonlySet<Source>;
  /** Every waiver whose subject is here, in force or not. One that is matched only by its path has none. */
  readonly subjects: ReadonlyMap<Waiver, Subject | undefined>;
  /** How many values took a slow digest of their own. */
  readonly singles: number;
  /** The first paths of secrets that have a waiver, but also lie where it does not hold. */
  readonly strayed?: readonly string[];
}

/** `prefix` is the target's folder in its repository. */
export async function matchSecrets(
  waivers: readonly Waiver[],
  found: readonly FoundSecret[],
  prefix = '',
): Promise<Omit<WaiverMatches, 'files'>> {
  const unsettled = found
    .filter(({ secret }) => !isProvenHarmless(secret))
    .sort((a, b) => b.secret.suspicion - a.secret.suspicion);
  const secretOf = new Map(unsettled.map((one) => [subjectOfSecret(one), one]));
  const { subjects, singles } = await matchWaivers(
    waivers.filter(({ rule }) => rule !== FILE_RULE),
    [...secretOf.keys()],
  );
  const secrets = new Map<string, Waiver>();
  const strayed: string[] = [];
  for (const [id, pairs] of groupBy(subjects, ([, subject]) => secretOf.get(subject)?.secret.id)) {
    const { secret, places } = secretOf.get(pairs[0]?.[1] as Subject) as FoundSecret;
    // A value that its provider still accepts has not been rotated, whatever the waiver says.
    const inForce = pairs
      .map(([waiver]) => waiver)
      .filter((waiver) => !isExpired(waiver) && !(waiver.rotated && hasFact(secret.facts, 'verified')));
    const paths = places.map(pathAt).filter((path) => !isMessage(path));
    if (
      holdsAt(
        inForce,
        paths.map((path) => prefix + path),
      )
    )
      secrets.set(id, inForce.at(-1) as Waiver);
    else if (inForce.length > 0) strayed.push(`${secret.locations[0]?.path}`);
  }
  return { secrets, subjects, singles, strayed };
}

async function matchFiles(
  all: readonly Waiver[],
  target: Target,
  { sensitiveFiles, masker }: Search,
): Promise<Omit<WaiverMatches, 'secrets'>> {
  const waivers = all.filter(({ rule }) => rule === FILE_RULE);
  const files = new Set<Source>();
  const subjects = new Map<Waiver, Subject | undefined>();
  if (waivers.length === 0) return { files, subjects, singles: 0 };
  const accept = (waiver: Waiver, source: Source, subject?: Subject): void => {
    subjects.set(waiver, subject);
    const paths = sensitivePaths(source).map((path) => `${target.repository?.prefix ?? ''}${path}`);
    if (!isExpired(waiver) && holdsAt([waiver], paths)) files.add(source);
  };
  for (const source of sensitiveFiles) {
    const paths = sensitivePaths(source)
      .filter(isEnvironmentFile)
      .map((path): string => masker.maskName(`${target.repository?.prefix}${path}`));
    // One that only old commits hold says nothing about a new file of that name.
    for (const waiver of paths.length > 0 ? waivers : []) {
      if (!waiver.history && paths.includes(waiver.path)) accept(waiver, source);
    }
  }
  const others = sensitiveFiles.filter((source) => !files.has(source));
  const contents = await subjectsOfFiles(target, others);
  const byContent = await matchWaivers(waivers, [...contents.keys()]);
  for (const [waiver, subject] of byContent.subjects) {
    for (const source of contents.get(subject) ?? []) accept(waiver, source, subject);
  }
  return { files, subjects, singles: byContent.singles };
}

export async function matchSearch(waivers: readonly Waiver[], target: Target, search: Search): Promise<WaiverMatches> {
  const [ofSecrets, ofFiles] = await Promise.all([
    matchSecrets(waivers, search.found, target.repository?.prefix),
    matchFiles(waivers, target, search),
  ]);
  return {
    secrets: ofSecrets.secrets,
    strayed: ofSecrets.strayed,
    files: ofFiles.files,
    subjects: new Map([...ofSecrets.subjects, ...ofFiles.subjects]),
    singles: ofSecrets.singles + ofFiles.singles,
  };
}

/** Only a complete look at the whole of the place where a value was waived can show that it is gone. */
export function staleAmong(
  waivers: readonly Waiver[],
  { subjects }: WaiverMatches,
  target: Target,
  { extent, gaps, scanners }: Search,
): Waiver[] {
  const isWhole = target.file === undefined && !target.parts && !target.repository?.prefix && gaps.length === 0;
  const hasRun = (name = BUILTIN_SCANNER): boolean => scanners.some((scanner) => scanner.name === name);
  return waivers.filter(
    (waiver) =>
      isWhole &&
      extent.kind === (waiver.history ? 'history' : 'tree') &&
      hasRun(waiver.scanner) &&
      !subjects.has(waiver),
  );
}
