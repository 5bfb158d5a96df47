import type { OutsideHit } from '../engine/hit.js';
import { commitAt, pathAt } from '../sources/place.js';
import { placeOf, type Source } from '../sources/scope/listing.js';

/** By `sourceKey`. */
export type OutsideHits = ReadonlyMap<string, readonly OutsideHit[]>;

export function sourceKey(source: Source): string {
  const place = placeOf(source);
  if (place.kind === 'file') return place.name;
  return `\0${'oid' in place ? place.oid : ''}\0${commitAt(place)}\0${pathAt(place)}`;
}
