/** Lists a scope for a target of which only some files and folders are meant. */
import { SecretscanError } from '../../../domain/errors.js';
import { isFile } from '../../../domain/paths.js';
import type { Scope } from '../../../domain/scope.js';
import { hasOwnRepository, pathOfPart } from '../../../system/git/several-targets.js';
import type { Target } from '../../../system/git/target.js';
import { type Place, pathAt, type RawPath } from '../place.js';
import { emptyListing, type Listing, pathOf, type Source } from './listing.js';

type Lister = (target: Target) => Promise<Listing>;

function placeBelow(folder: string, place: Place): Place {
  if (place.kind !== 'file' && place.kind !== 'blob') return place;
  const path = `${folder}${place.path}` as RawPath;
  return place.kind === 'file'
    ? { ...place, path, name: Buffer.from(folder).toString('latin1') + place.name }
    : { ...place, path };
}

/** Each part is listed as if it were the only target, so one that git ignores is still read. */
async function listEach(whole: Target, parts: readonly Target[], list: Lister): Promise<Listing> {
  const all = emptyListing();
  const byPath = new Map<string, Source>();
  for (const part of parts) {
    const folder = pathOfPart(whole, { ...part, file: undefined });
    const { sources, skipped, ignored } = await list(part);
    for (const source of sources) {
      const moved = { ...source, places: source.places.map((place) => placeBelow(folder, place)) };
      if (part.file !== undefined || !byPath.has(pathOf(moved))) byPath.set(pathOf(moved), moved);
    }
    for (const skip of skipped) all.skipped.push({ ...skip, path: folder + skip.path });
    for (const path of ignored) all.ignored.push(folder + path);
  }
  return { ...all, sources: [...byPath.values()] };
}

export async function listParts(whole: Target, scope: Scope, list: Lister): Promise<Listing> {
  const { parts = [], ...target } = whole;
  if (scope.kind === 'tree') return listEach(whole, parts, list);
  if (parts.some((part) => hasOwnRepository(whole, part)))
    throw new SecretscanError(
      'usage',
      "commits are read from one repository at a time; for several, use 'secretscan audit'",
    );
  const wanted = parts.map((part) => pathOfPart(whole, part));
  const isWanted = (path: string): boolean =>
    !isFile(path) || wanted.some((part) => (part === '' || part.endsWith('/') ? path.startsWith(part) : path === part));
  const listing = await list(target);
  const sources = listing.sources
    .map((source) => ({ ...source, places: source.places.filter((place) => isWanted(pathAt(place))) }))
    .filter(({ places }) => places.length > 0);
  return { ...listing, sources, skipped: listing.skipped.filter(({ path }) => isWanted(path)) };
}
