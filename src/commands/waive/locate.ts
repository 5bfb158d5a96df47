/** A report holds no value, so what is to be waived must be found again. */

import { sensitivePaths } from '../../checks/tracked-sensitive-files.js';
import { SecretscanError } from '../../domain/errors.js';
import type { Masker } from '../../domain/masked.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import type { Scope } from '../../domain/scope.js';
import type { Secret } from '../../domain/secret.js';
import type { Settings } from '../../domain/settings.js';
import { FILE_RULE, type Waiver } from '../../domain/waiver.js';
import { findSecretsInScope, type Search, type SearchOptions } from '../../pipeline/find-secrets.js';
import type { State } from '../../report/state/read.js';
import {
  finderOfValue,
  type Subject,
  subjectOfSecret,
  subjectsOfFiles,
} from '../../scanners/lookup/waivers/subjects.js';
import type { FoundSecret } from '../../scanners/mask/secrets.js';
import type { Target } from '../../system/git/target.js';
import type { Chosen, Recorded } from './report.js';

export interface Located {
  readonly subject: Subject;
  readonly about: Pick<Waiver, 'rule' | 'path' | 'history' | 'scanner'>;
}

/** Where the report looked, and then wherever a value may have gone since. */
function scopesFor({ scope: { kind, range = '', objects, except } }: State, { repository }: Target): Scope[] {
  const own: Scope = kind === 'range' ? { kind, range } : kind === 'push' ? { kind, objects, except } : { kind };
  const others: Scope[] = repository ? [{ kind: 'tree' }, { kind: 'history' }] : [];
  return [own, ...others.filter((other) => other.kind !== kind)];
}

/** Under another key, as with a report from CI, only the very same finding at the very same place will do. */
function finderIn({ found, keyId }: Search, state: State): (recorded: Recorded) => FoundSecret | undefined {
  const byFingerprint = new Map(found.map((one) => [one.secret.fingerprint, one]));
  const placeOf = ({ id, locations: [first] }: Recorded | Secret): string => `${id} ${first?.line} ${first?.path}`;
  const byPlace = new Map(keyId === state.keyId ? [] : found.map((one) => [placeOf(one.secret), one]));
  return (recorded) => byFingerprint.get(recorded.fingerprint) ?? byPlace.get(placeOf(recorded));
}

function locatedSecret(found: FoundSecret): Located {
  const { ruleId, sources, locations } = found.secret;
  // An outside scanner's rules are named after it.
  const scanner = sources.includes(BUILTIN_SCANNER)
    ? sources.find((name) => ruleId.startsWith(`${name}:`))
    : sources[0];
  return { subject: subjectOfSecret(found), about: { rule: ruleId, path: `${locations[0]?.path}`, scanner } };
}

async function locatedFiles(
  target: Target,
  { sensitiveFiles, masker }: Search,
  only?: ReadonlySet<string>,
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
async function checkedAgainstTree(located: readonly Located[], target: Target, tree: Search): Promise<Located[]> {
  const inTree = finderOfValue([...tree.found.map(locatedSecret), ...(await locatedFiles(target, tree))]);
  return located.map((one) => inTree(one) ?? { ...one, about: { ...one.about, history: true } });
}

/** Paths are relative to the target. */
export async function locate(
  chosen: Chosen,
  target: Target,
  settings: Settings,
  reporting: Pick<SearchOptions, 'onNotice' | 'onProgress'>,
): Promise<{ located: Located[]; masker: Masker }> {
  const { state } = chosen;
  // Where scanners overlap, which of them ran decides where a value begins and ends.
  const scanners = [...new Set([BUILTIN_SCANNER, ...chosen.secrets.flatMap(({ sources }) => sources)])];
  const options = {
    ...reporting,
    scanners,
    strict: state.suppressions.strict,
    includeIgnored: state.scope.includeIgnored,
  };
  const [secrets, files] = [new Set(chosen.secrets), new Set(chosen.files)];
  const located: Located[] = [];
  let tree: Search | undefined;
  for (const scope of scopesFor(state, target)) {
    const result =
      (scope.kind === 'tree' && tree) || (await findSecretsInScope(target, settings, { ...options, scope }));
    const find = finderIn(result, state);
    const here: Located[] = [];
    for (const recorded of secrets) {
      const found = find(recorded);
      if (found && secrets.delete(recorded)) here.push(locatedSecret(found));
    }
    for (const file of await locatedFiles(target, result, files)) {
      here.push(file);
      for (const path of file.paths) files.delete(path);
    }
    const isInCommits = scope.kind !== 'tree' && scope.kind !== 'staged' && here.length > 0;
    if (scope.kind === 'tree') tree = result;
    else if (isInCommits) tree ??= await findSecretsInScope(target, settings, options);
    for (const one of isInCommits && tree ? await checkedAgainstTree(here, target, tree) : here) located.push(one);
    if (secrets.size + files.size === 0) return { located, masker: result.masker };
  }
  const [gone] = [...[...secrets].map(({ id }) => id), ...files];
  throw new SecretscanError('usage', `${gone} of ${state.path} is no longer here, so nothing was waived; scan again`);
}
