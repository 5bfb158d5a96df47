/** Which of a value's occurrences stands for it. */
import { hasFact, settlingFact } from '../../domain/facts.js';
import { SECRET_KINDS } from '../../domain/secret.js';
import { isDoubted } from '../facts/generic.js';
import type { Occurrence } from './occurrences.js';

/** Verification counts most, then the kind, then the suspicion. Of equals, the first in the scope is the primary. */
export function rankOf({ facts, rule, suspicion }: Occurrence): number {
  const kinds = SECRET_KINDS.length;
  return 2 * ((hasFact(facts, 'verified') ? 2 * kinds : kinds) - SECRET_KINDS.indexOf(rule.kind)) + suspicion;
}

/**
 * A word such as `password` is a credential on one line and a label on a hundred others, so where it is doubted it is
 * not the same thing. A random value is the same secret wherever it stands.
 */
export function isIncidental({ rule, facts }: Occurrence): boolean {
  if (rule.kind !== 'generic' || hasFact(facts, 'random-body', 'verified')) return false;
  return isDoubted(facts) || settlingFact(facts) !== undefined;
}

export const keyOf = ({ value }: Occurrence, incidental: boolean): string => `${Number(incidental)}${value}`;

/** Only a primary's surroundings are ever shown, and reading them is costly. So each thread notes its best so far. */
export class Contenders {
  readonly #best = new Map<string, { readonly rank: number; readonly index: number }>();

  /** Whether it beats all earlier ones. It must then be passed on. `index` is its source's place in the scope. */
  admit(occurrence: Occurrence, index: number): boolean {
    const [key, rank] = [keyOf(occurrence, isIncidental(occurrence)), rankOf(occurrence)];
    const best = this.#best.get(key);
    if (best && (rank - best.rank || best.index - index) <= 0) return false;
    this.#best.set(key, { rank, index });
    return true;
  }
}
