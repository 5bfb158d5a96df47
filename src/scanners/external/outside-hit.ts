import type { OutsideHit } from '../engine/hit.js';
import type { Source } from '../sources/scope/listing.js';

/** By `sourceKey`. */
export type OutsideHits = ReadonlyMap<string, readonly OutsideHit[]>;

export function sourceKey(source: Source): string {
  const { path, commit } = source.places[0] ?? {};
  return source.kind === 'file' ? source.name : `\0${source.oid}\0${commit}\0${path}`;
}
