/** Finds the values that another tool was told to pass over. That tool names places; a waiver needs the value. */
import { mayBeReportedAs } from '../../config/import/gitleaks-rules.js';
import type { IgnoredFinding } from '../../config/import/imported.js';
import { groupBy } from '../../domain/collections.js';
import { hasFact } from '../../domain/facts.js';
import type { Masker } from '../../domain/masked.js';
import type { Scope } from '../../domain/scope.js';
import type { Settings } from '../../domain/settings.js';
import { findSecretsInScope, type Search, type SearchOptions } from '../../pipeline/find-secrets.js';
import { isProvenHarmless } from '../../quantify/disposition.js';
import { isHashOf, overlapsHashed } from '../../scanners/lookup/hashed.js';
import { globOfPath } from '../../scanners/lookup/waivers/places.js';
import type { FoundSecret } from '../../scanners/mask/secrets.js';
import { type Place, pathAt } from '../../scanners/sources/place.js';
import { SourceReader } from '../../scanners/sources/read/source-reader.js';
import { gitFields } from '../../system/git/run.js';
import type { Target } from '../../system/git/target.js';
import { checkedAgainstTree, type Decided, locatedFiles, locatedSecret } from '../waive/locate.js';

export interface FoundIgnored {
  readonly decided: readonly Decided[];
  /** The entries at which we raise nothing. */
  readonly unmatched: readonly IgnoredFinding[];
  /** The entries whose commit this clone lacks. */
  readonly lost: readonly IgnoredFinding[];
  readonly masker: Masker;
}

interface Sighting {
  readonly found: FoundSecret;
  readonly place: Place;
  readonly line: number;
}

async function isMeant(entry: IgnoredFinding, sighting: Sighting, reader: SourceReader): Promise<boolean> {
  const { found, line } = sighting;
  if (entry.path === undefined) return true;
  if (entry.hash)
    return isHashOf(entry.hash, found) || (line === entry.line && overlapsHashed(entry.hash, found, sighting, reader));
  if (line !== entry.line) return false;
  // Without a commit, the line may hold another secret by now. One that gitleaks would name otherwise is not meant.
  const { ruleId, kind, facts } = found.secret;
  const isGeneric = kind === 'generic' || hasFact(facts, 'custom-rule');
  return entry.commit !== undefined || mayBeReportedAs(entry.gitleaksRule ?? '', { ruleId, isGeneric });
}

/** Each waiver holds only in the file that the entry names, as the entry did. */
async function decideIn(
  search: Search,
  entries: readonly IgnoredFinding[],
  target: Target,
  unmatched: IgnoredFinding[],
): Promise<Decided[]> {
  const sightings = search.found
    .filter(({ secret }) => !isProvenHarmless(secret))
    .flatMap((found) =>
      found.places.map((place, at) => ({ found, place, line: found.secret.locations[at]?.line ?? 0 })),
    );
  const byPath = groupBy(sightings, ({ place }) => pathAt(place));
  const partners = new Map(search.found.map((found) => [found.secret.id, found]));
  const files = await locatedFiles(target, search);
  const reader = new SourceReader(target);
  const decided: Decided[] = [];
  try {
    for (const entry of entries) {
      const reason = `Imported from ${entry.origin.replace(/(?:,| line \d).*/, '')}`;
      const at = (path: string) => ({ decision: { reason, within: [globOfPath(path)] }, paths: [path] });
      const before = decided.length;
      for (const sighting of entry.path === undefined ? sightings : (byPath.get(entry.path) ?? [])) {
        if (!(await isMeant(entry, sighting, reader))) continue;
        // The other tools often report only one half of a credential.
        for (const half of [sighting.found, partners.get(sighting.found.secret.partner ?? '') ?? []].flat())
          decided.push({ ...locatedSecret(half), ...at(pathAt(sighting.place)) });
      }
      // An entry for a file as a whole has line 0.
      const isFileMeant = decided.length > before || entry.line === 0 || entry.path === undefined;
      for (const file of isFileMeant ? files : [])
        for (const path of file.paths) if (path === (entry.path ?? path)) decided.push({ ...file, ...at(path) });
      if (decided.length === before) unmatched.push(entry);
    }
  } finally {
    reader.close();
  }
  return decided;
}

/** The commit's whole tree if files are named, since a line counts in the file as it was. Otherwise what it adds. */
async function scopeOf(target: Target, commit: string, namesFiles: boolean): Promise<Scope | undefined> {
  const [ids] = /^[0-9a-f]{7,64}$/i.test(commit)
    ? await gitFields(
        target,
        ['rev-list', '--ignore-missing', '--no-walk', '--no-commit-header', '--format=%H %T %P', commit, '--'],
        '\n',
      )
    : [];
  const [id, tree, ...parents] = ids?.trim().split(' ') ?? [];
  if (!id || !tree) return undefined;
  return namesFiles ? { kind: 'push', objects: [tree], except: [] } : { kind: 'push', objects: [id], except: parents };
}

/** `target` is the top of the repository. */
export async function findIgnored(
  entries: readonly IgnoredFinding[],
  target: Target,
  settings: Settings,
  options: SearchOptions,
): Promise<FoundIgnored> {
  const [unmatched, lost]: [IgnoredFinding[], IgnoredFinding[]] = [[], []];
  const tree = await findSecretsInScope(target, settings, options);
  const decided = await decideIn(
    tree,
    entries.filter(({ commit }) => commit === undefined),
    target,
    unmatched,
  );
  const inCommits: Decided[] = [];
  for (const group of groupBy(entries, ({ commit, path }) => commit && `${commit} ${path === undefined}`).values()) {
    const { commit = '', path } = group[0] as IgnoredFinding;
    const scope = target.repository && (await scopeOf(target, commit, path !== undefined));
    if (!scope) {
      lost.push(...group);
      continue;
    }
    const onlyPaths = path === undefined ? undefined : new Set(group.map((entry) => entry.path ?? ''));
    const search = await findSecretsInScope(target, settings, { ...options, scope, onlyPaths });
    inCommits.push(...(await decideIn(search, group, target, unmatched)));
  }
  return {
    decided: [...decided, ...(await checkedAgainstTree(inCommits, target, tree))],
    unmatched,
    lost,
    masker: tree.masker,
  };
}
