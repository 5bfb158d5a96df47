/** Bounds how many matches of one source are kept, so that a flood of them can neither fill memory nor hide a token. */
import { settlingFact } from '../../domain/facts.js';
import { MAX_HITS_PER_FILE } from '../../domain/limits.js';
import type { HitGroup } from '../engine/overlaps.js';
import { assess } from '../facts/index.js';
import { type Place, pathAt } from '../sources/place.js';
import type { Occurrence } from './occurrences.js';

/** Distinct tokens and keys that are still kept past the limit. */
const MAX_LATE_VALUES = 10_000;

export class MatchLimit {
  readonly #places: readonly Place[];
  #lateValues: Set<string> | undefined;
  #kept = 0;
  /** Placeholders, and whatever else is proven harmless, do not count. */
  #counted = 0;

  constructor(places: readonly Place[]) {
    this.#places = places;
  }

  get isExceeded(): boolean {
    return this.#counted > MAX_HITS_PER_FILE;
  }

  count({ facts }: Occurrence): void {
    this.#kept++;
    if (!settlingFact(facts)) this.#counted++;
  }

  admits({ hit, overlapping }: HitGroup): boolean {
    if (this.#kept <= MAX_HITS_PER_FILE || [hit, ...overlapping].some(({ outside }) => outside?.verified)) return true;
    const hasFormat = hit.rule.kind !== 'generic' && hit.rule.kind !== 'pii';
    if (this.isExceeded && (!hasFormat || this.#lateValues?.has(hit.value))) return false;
    if (this.#places.every((place) => settlingFact(assess(hit, pathAt(place)).facts))) return false;
    if (!this.isExceeded) return true;
    this.#lateValues ??= new Set();
    if (this.#lateValues.size === MAX_LATE_VALUES) return false;
    this.#lateValues.add(hit.value);
    return true;
  }
}
