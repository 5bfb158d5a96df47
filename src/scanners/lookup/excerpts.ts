/** Finds the bytes that spell a value in git's objects. Only positions come out, so a command can name them unseen. */
import { hasFact } from '../../domain/facts.js';
import type { Masked, Masker } from '../../domain/masked.js';
import { COMMIT_MESSAGE } from '../../domain/paths.js';
import type { Span } from '../../domain/spans.js';
import { ObjectReader } from '../../system/git/objects.js';
import { Engine } from '../engine/engine.js';
import { reveal } from '../mask/secret-value.js';
import type { FoundSecret } from '../mask/secrets.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { readObject } from '../sources/file-versions.js';
import { type GitSource, pathOf, type Source } from '../sources/scope/listing.js';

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

const MAX_OBJECT_BYTES = 64 * 1024 * 1024;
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

function spansIn(bytes: Buffer, path: string, { secret, value }: FoundSecret, engine: Engine): Span[] {
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return [];
  const raw = reveal(value);
  const spans: Span[] = engine.match(bytes, path).filter((hit) => hit.value === raw);
  // A custom rule or another scanner found it.
  const start = spans.length === 0 ? bytes.indexOf(raw) : -1;
  if (start >= 0) spans.push({ start, end: start + Buffer.byteLength(raw) });
  const isGuessable = raw.length < MIN_UNIQUE_LENGTH || hasFact(secret.facts, 'dictionary-words', 'low-entropy');
  return isGuessable ? spans.map((span) => widen(bytes, span)) : spans;
}

function typeOf(source: GitSource): Excerpt['type'] {
  if (source.kind === 'blob') return 'blob';
  return pathOf(source) === COMMIT_MESSAGE ? 'commit' : 'tag';
}

/** `found` and `sources` are those of one search of history. The result is in the order of `found`. */
export async function traceSecrets(
  folder: string,
  found: readonly FoundSecret[],
  sources: readonly Source[],
  masker: Masker,
): Promise<Traces[]> {
  const commits = new Set(found.flatMap(({ secret }) => secret.locations.map(({ commit }) => commit)));
  const byPlace = new Map<string, GitSource[]>();
  for (const source of sources.filter((it) => it.kind !== 'file')) {
    for (const { path, commit } of source.places.filter((place) => commits.has(place.commit))) {
      const place = `${commit}:${masker.maskName(path)}`;
      byPlace.set(place, [...(byPlace.get(place) ?? []), source]);
    }
  }
  const engine = new Engine(BUILTIN_RULES);
  const reader = new ObjectReader(folder);
  const trace = async (item: FoundSecret): Promise<Traces> => {
    const bySpelling = new Map<string, Excerpt>();
    const opaquePaths = new Set<Masked>();
    const places = new Map(item.secret.locations.map(({ path, commit }) => [`${commit}:${path}`, path]));
    for (const [place, path] of places) {
      for (const source of byPlace.get(place) ?? []) {
        const bytes = (await readObject(reader, source.oid, MAX_OBJECT_BYTES)) ?? Buffer.alloc(0);
        const spans = spansIn(bytes, pathOf(source), item, engine);
        if (spans.length === 0 && source.kind === 'blob') opaquePaths.add(path);
        for (const { start, end } of spans)
          bySpelling.set(bytes.toString('latin1', start, end), { type: typeOf(source), oid: source.oid, start, end });
      }
    }
    return { excerpts: [...bySpelling.values()], opaquePaths: [...opaquePaths] };
  };
  try {
    const traces: Traces[] = [];
    for (const item of found) traces.push(await trace(item));
    return traces;
  } finally {
    reader.close();
  }
}
