/** A number that the scorer sees, and the helpers that describe one. */
import type { Masked } from '../../../domain/masked.js';
import type { Evidence } from './evidence.js';

type Measure = (evidence: Evidence) => number | boolean;

export interface Feature {
  readonly id: string;
  /** How a report names it when it is among the scorer's reasons. */
  readonly topic: Masked;
  readonly measure: Measure;
}

export const topic = (name: Masked, measures: Record<string, Measure>): Feature[] =>
  Object.entries(measures).map(([id, measure]) => ({ id, topic: name, measure }));

export const matches =
  (field: 'value' | 'valueWords' | 'before' | 'after' | 'nearby' | 'path', pattern: RegExp): Measure =>
  (evidence) =>
    pattern.test(evidence[field]);
export const nameMatches =
  (pattern: RegExp): Measure =>
  ({ name }) =>
    pattern.test(name.words);
export const oneOf = <Option extends string>(
  prefix: string,
  options: readonly Option[],
  has: (evidence: Evidence, option: Option) => boolean,
): Record<string, Measure> =>
  Object.fromEntries(options.map((option) => [prefix + option, (evidence: Evidence) => has(evidence, option)]));
