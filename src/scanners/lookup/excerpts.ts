/** Finds the bytes that spell a value in git's objects. Only positions come out, so a command can name them unseen. */
import { hasFact } from '../../domain/facts.js';
import type { Masked, Masker } from '../../domain/masked.js';
import type { Span } from '../../domain/spans.js';
import type { GitContext } from '../../system/git/context.js';
import { ObjectReader } from '../../system/git/objects.js';
import { Engine } from '../engine/engine.js';
import { reveal } from '../mask/secret-value.js';
import type { FoundSecret } from '../mask/secrets.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { readObject } from '../sources/file-versions.js';
import { outermost, pathAt } from '../sources/place.js';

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

const TYPES = { 'commit message': 'commit', 'tag message': 'tag', 'tagged blob': 'blob' } as const;

/** `found` are those of one search of history. The result is in their order. */
export async function traceSecrets(git: GitContext, found: readonly FoundSecret[], masker: Masker): Promise<Traces[]> {
  const engine = new Engine(BUILTIN_RULES);
  const reader = new ObjectReader(git);
  const trace = async (item: FoundSecret): Promise<Traces> => {
    const bySpelling = new Map<string, Excerpt>();
    const opaquePaths = new Set<Masked>();
    for (const place of new Set(item.places.map(outermost))) {
      if (place.kind !== 'blob' && place.kind !== 'object') continue;
      const type = place.kind === 'blob' ? 'blob' : TYPES[place.role];
      const bytes = (await readObject(reader, place, MAX_OBJECT_BYTES)) ?? Buffer.alloc(0);
      const spans = spansIn(bytes, pathAt(place), item, engine);
      if (spans.length === 0 && type === 'blob') opaquePaths.add(masker.maskName(pathAt(place)));
      for (const { start, end } of spans)
        bySpelling.set(bytes.toString('latin1', start, end), { type, oid: place.oid, start, end });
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
