import type { BatchCost } from '../reviewer.js';
import { CARDS_PER_CALL } from './persona.js';

/** For the policies, the notes, and the question of `ask` or `describe`. */
const RESERVED_CALLS = 3;

/**
 * How many secrets to take on next. A budget is better spent on whole reviews of the most suspicious secrets than on
 * one lens's view of them all, so this is what it covers as planned, or else one batch that may agree.
 */
export function affordableSecrets(budget: number, { ballots, least, planned }: BatchCost, isFirst: boolean): number {
  const batches = Math.floor((budget - RESERVED_CALLS) / planned);
  const leastForOne = isFirst ? ballots : least + RESERVED_CALLS;
  return CARDS_PER_CALL * Math.max(batches, budget >= leastForOne ? 1 : 0);
}
