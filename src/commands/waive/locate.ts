/** A report holds no value, so what is to be waived must be found again. */

import { sensitivePaths } from '../../checks/tracked-sensitive-files.js';
import type { Masker } from '../../domain/masked.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import type { Scope } from '../../domain/scope.js';
import type { Secret } from '../../domain/secret.js';
import type { Settings } from '../../domain/settings.js';
import { FILE_RULE, type Waiver } from '../../domain/waiver.js';
import { findSecretsInScope, type Search, type SearchOptions } from '../../pipeline/find-secrets.js';
import {
  finderOfValue,
  type Subject,
  subjectOfSecret,
  subjectsOfFiles,
} from '../../scanners/lookup/waivers/subjects.js';
import type { FoundSecret } from '../../scanners/mask/secrets.js';
import type { Target } from '../../system/git/target.js';
import type { Choice, ChosenSecret, Decision } from './choice.js';

export interface Located {
  readonly subject: Subject;
  readonly about: Pick<Waiver, 'rule' | 'path' | 'history' | 'scanner'>;
}

export interface Decided extends Located {
  readonly decision: Decision;
  /** Where the person saw it. */
  readonly paths: readonly string[];
}

/** Where the report looked, and then wherever a value may have gone since. */
function scopesFor({ scope: { kind, range = '', objects, except } }: Choice['state'], { repository }: Target): Scope[] {
  const own: Scope = kind === 'range' ? { kind, range } : kind === 'push' ? { kind, objects, except } : { kind };
  const others: Scope[] = repository ? [{ kind: 'tree' }, { kind: 'history' }] : [];
  return [own, ...others.filter((other) => other.kind !== kind)];
}

/**
 * Under another key, as with a report from CI, only the very same finding at the very same place will do. For a mark
 * that place must be in a commit, since a file on the disk may have another value of the same length there by now.
 */
function finderIn(
  { found, keyId }: Search,
  { state, isFromMarks }: Choice,
): (one: ChosenSecret) => FoundSecret | undefined {
  const byFingerprint = new Map(found.map((one) => [one.secret.fingerprint, one]));
  const placeOf = ({ id, locations: [first] }: ChosenSecret | Secret): string =>
    `${id} ${first?.line} ${first?.path} ${isFromMarks && first?.commit}`;
  const placed = found.filter(({ secret }) => keyId !== state.keyId && (!isFromMarks || secret.locations[0]?.commit));
  const byPlace = new Map(placed.map((one) => [placeOf(one.secret), one]));
  return (one) => byFingerprint.get(one.fingerprint) ?? byPlace.get(placeOf(one));
}

export function locatedSecret(found: FoundSecret): Located {
  const { ruleId, sources, locations } = found.secret;
  // An outside scanner's rules are named after it.
  const scanner = sources.includes(BUILTIN_SCANNER)
    ? sources.find((name) => ruleId.startsWith(`${name}:`))
    : sources[0];
  return { subject: subjectOfSecret(found), about: { rule: ruleId, path: `${locations[0]?.path}`, scanner } };
}

export async function locatedFiles(
  target: Target,
  { sensitiveFiles, masker }: Search,
  only?: Pick<ReadonlySet<string>, 'has'>,
): Promise<(Located & { paths: string[] })[]> {
  const pathsOf = (source: Search['sensitiveFiles'][number]): string[] =>
    sensitivePaths(source)
      .map((path) => masker.maskName(path))
      .filter((path) => only?.has(path) ?? true);
  const subjects = await subjectsOfFiles(
    target,
    sensitiveFiles.filter((source) => pathsOf(source).length > 0),
  );
  return [...subjects].map(([subject, sources]) => {
    const paths = sources.flatMap(pathsOf);
    return { subject, paths, about: { rule: FILE_RULE, path: `${paths[0]}` } };
  });
}

/** What the tree has too is described as the tree has it. The rest is marked, or tree scans would call it stale. */
export async function checkedAgainstTree(
  located: readonly Decided[],
  target: Target,
  tree: Search,
): Promise<Decided[]> {
  const inTree = finderOfValue([...tree.found.map(locatedSecret), ...(await locatedFiles(target, tree))]);
  return located.map((one) => {
    const { subject, about } = inTree(one) ?? { ...one, about: { ...one.about, history: true } };
    return { ...one, subject, about };
  });
}

export interface Sought {
  readonly located: Decided[];
  /** Ids and paths. */
  readonly missing: string[];
  /** Whether fingerprints were made under another key than the choice's. */
  readonly hasOtherKey: boolean;
  readonly masker: Masker;
}

/** Paths are relative to the target. */
export async function locate(
  chosen: Choice,
  target: Target,
  settings: Settings,
  reporting: Pick<SearchOptions, 'onNotice' | 'onProgress'>,
): Promise<Sought> {
  const { state } = chosen;
  // Where scanners overlap, which of them ran decides where a value begins and ends.
  const scanners = [...new Set([BUILTIN_SCANNER, ...chosen.secrets.flatMap(({ sources }) => sources)])];
  const options = {
    ...reporting,
    scanners,
    strict: state.suppressions.strict,
    includeIgnored: state.scope.includeIgnored,
  };
  const [secrets, files] = [new Set(chosen.secrets), new Map(chosen.files)];
  const located: Decided[] = [];
  const searches: Search[] = [];
  let tree: Search | undefined;
  for (const scope of scopesFor(state, target)) {
    const result =
      (scope.kind === 'tree' && tree) || (await findSecretsInScope(target, settings, { ...options, scope }));
    searches.push(result);
    const find = finderIn(result, chosen);
    const here: Decided[] = [];
    for (const one of secrets) {
      const found = find(one);
      if (!found) continue;
      secrets.delete(one);
      const seen = one.locations.length > 0 ? one.locations : found.secret.locations;
      here.push({ ...locatedSecret(found), decision: one.decision, paths: seen.map(({ path }) => path) });
    }
    for (const file of await locatedFiles(target, result, files)) {
      here.push({ ...file, decision: chosen.files.get(file.about.path) as Decision });
      for (const path of file.paths) files.delete(path);
    }
    const isInCommits = scope.kind !== 'tree' && scope.kind !== 'staged' && here.length > 0;
    if (scope.kind === 'tree') tree = result;
    else if (isInCommits) tree ??= await findSecretsInScope(target, settings, options);
    for (const one of isInCommits && tree ? await checkedAgainstTree(here, target, tree) : here) located.push(one);
    if (secrets.size + files.size === 0) break;
  }
  return {
    located,
    missing: [...[...secrets].map(({ id }) => id), ...files.keys()],
    hasOtherKey: searches.some(({ keyId }) => keyId !== undefined && keyId !== state.keyId),
    masker: (searches.at(-1) as Search).masker,
  };
}
