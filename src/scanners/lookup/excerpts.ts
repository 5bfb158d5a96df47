/** Finds the bytes that spell a value in git's objects. Only positions come out, so a command can name them unseen. */
import { groupBy } from '../../domain/collections.js';
import { hasFact } from '../../domain/facts.js';
import type { Masked, Masker } from '../../domain/masked.js';
import type { Span } from '../../domain/spans.js';
import type { GitContext } from '../../system/git/context.js';
import { ObjectReader } from '../../system/git/objects.js';
import { Engine } from '../engine/engine.js';
import type { Hit } from '../engine/hit.js';
import { realEnd } from '../engine/value-end.js';
import { reveal } from '../mask/secret-value.js';
import type { FoundSecret } from '../mask/secrets.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { readObject } from '../sources/file-versions.js';
import { type BlobPlace, type ObjectPlace, outermost, pathAt } from '../sources/place.js';
import { readSyntax } from '../text/syntax/index.js';

export interface Excerpt extends Span {
  readonly type: 'blob' | 'commit' | 'tag';
  readonly oid: string;
}

export interface Traces {
  /** One for each different spelling. */
  readonly excerpts: readonly Excerpt[];
  /** Files in which no excerpt can be replaced, such as those in UTF-16. */
  readonly opaquePaths: readonly Masked[];
}

/** It holds raw values, and so stays inside `src/scanners`. */
export interface Traced {
  /** In the order of the secrets. */
  readonly traces: readonly Traces[];
  /** The ids of the blobs, commits and tags in which the secrets were found. */
  readonly holders: ReadonlySet<string>;
  /** By path, the text of the excerpts, as Latin-1. */
  readonly spellingsAt: ReadonlyMap<string, ReadonlySet<string>>;
}

export const MAX_OBJECT_BYTES = 64 * 1024 * 1024;
/** `git filter-repo` replaces nothing in a file that has a NUL this early. */
const BINARY_PROBE_BYTES = 8192;
const MIN_UNIQUE_LENGTH = 12;
const WIDEN_BYTES = 40;

/** A password such as `postgres` is also an ordinary word, so it is replaced only along with the text beside it. */
function widen(bytes: Buffer, { start, end }: Span): Span {
  const lineEnd = bytes.indexOf('\n', end);
  return {
    start: Math.max(bytes.lastIndexOf('\n', start) + 1, start - WIDEN_BYTES),
    end: Math.min(lineEnd < 0 ? bytes.length : lineEnd, end + WIDEN_BYTES),
  };
}

/** What is cut from history cannot be put back, so a value is extended only as far as the file's syntax agrees. */
function certainEnd(text: string, path: string, hit: Hit): number {
  const end = realEnd(text, hit);
  const token = end > hit.end ? readSyntax(text, path).tokenAt(hit.start) : undefined;
  return token?.kind === 'string' || token?.kind === 'value' ? Math.max(hit.end, Math.min(end, token.end)) : hit.end;
}

function spansIn(bytes: Buffer, hitsOf: ReadonlyMap<string, readonly Span[]>, { secret, value }: FoundSecret): Span[] {
  const raw = reveal(value);
  const spans = [...(hitsOf.get(raw) ?? [])];
  // A custom rule or another scanner found it.
  const start = spans.length === 0 ? bytes.indexOf(raw) : -1;
  if (start >= 0) spans.push({ start, end: start + Buffer.byteLength(raw) });
  const isGuessable = raw.length < MIN_UNIQUE_LENGTH || hasFact(secret.facts, 'dictionary-words', 'low-entropy');
  return isGuessable ? spans.map((span) => widen(bytes, span)) : spans;
}

const TYPES = { 'commit message': 'commit', 'tag message': 'tag', 'tagged blob': 'blob' } as const;

/** A secret, an object that holds it, and what is known of the secret so far. */
interface Sighting {
  readonly item: FoundSecret;
  readonly place: BlobPlace | ObjectPlace;
  readonly bySpelling: Map<string, Excerpt>;
  readonly opaquePaths: Set<Masked>;
}

/** Empty if nothing in it can be replaced. */
async function readReplaceable(reader: ObjectReader, place: Sighting['place']): Promise<Buffer> {
  const bytes = await readObject(reader, place, MAX_OBJECT_BYTES);
  return bytes && !bytes.subarray(0, BINARY_PROBE_BYTES).includes(0) ? bytes : Buffer.alloc(0);
}

/** `found` are those of one search of history. Each object is read and matched once, however many secrets it holds. */
export async function traceSecrets(git: GitContext, found: readonly FoundSecret[], masker: Masker): Promise<Traced> {
  const results = found.map((item) => ({
    item,
    bySpelling: new Map<string, Excerpt>(),
    opaquePaths: new Set<Masked>(),
  }));
  const sightings = results.flatMap((result) =>
    [...new Set(result.item.places.map(outermost))].flatMap((place): Sighting[] =>
      place.kind === 'blob' || place.kind === 'object' ? [{ ...result, place }] : [],
    ),
  );
  const spellingsAt = new Map<string, Set<string>>();
  const engine = new Engine(BUILTIN_RULES);
  const reader = new ObjectReader(git);
  try {
    for (const inObject of groupBy(sightings, ({ place }) => `${place.oid} ${pathAt(place)}`).values()) {
      const { place } = inObject[0] as Sighting;
      const [path, type] = [pathAt(place), place.kind === 'blob' ? ('blob' as const) : TYPES[place.role]];
      const bytes = await readReplaceable(reader, place);
      const text = bytes.toString('latin1');
      const hits = engine.match(bytes, path, text).map((hit) => ({ ...hit, end: certainEnd(text, path, hit) }));
      const hitsOf = groupBy(hits, ({ value }) => value);
      const spellings = spellingsAt.get(path) ?? new Set();
      spellingsAt.set(path, spellings);
      for (const { item, bySpelling, opaquePaths } of inObject) {
        // A container that reads as text, as a PDF may, would break if its text were replaced.
        const isInMember = item.places.some((it) => it.kind === 'member' && pathAt(it) === path);
        const spans = isInMember ? [] : spansIn(bytes, hitsOf, item);
        if (spans.length === 0 && type === 'blob') opaquePaths.add(masker.maskName(path));
        for (const { start, end } of spans) {
          const spelling = bytes.toString('latin1', start, end);
          bySpelling.set(spelling, { type, oid: place.oid, start, end });
          spellings.add(spelling);
        }
      }
    }
  } finally {
    reader.close();
  }
  return {
    traces: results.map((it) => ({ excerpts: [...it.bySpelling.values()], opaquePaths: [...it.opaquePaths] })),
    holders: new Set(sightings.map(({ place }) => place.oid)),
    spellingsAt,
  };
}
