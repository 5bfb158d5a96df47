/** A number that the scorer sees, and the helpers that describe one. */
import type { Masked } from '../../../domain/masked.js';
import type { Evidence } from './evidence.js';

type Measure<Input = Evidence> = (input: Input) => number | boolean;

export interface Feature<Input = Evidence> {
  readonly id: string;
  /** How a report names it when it is among the scorer's reasons. */
  readonly topic: Masked;
  readonly measure: Measure<Input>;
}

export const topic = <Input = Evidence>(name: Masked, measures: Record<string, Measure<Input>>): Feature<Input>[] =>
  Object.entries(measures).map(([id, measure]) => ({ id, topic: name, measure }));

export const matches =
  (field: 'value' | 'valueWords' | 'before' | 'after' | 'nearby' | 'path', pattern: RegExp): Measure =>
  (evidence) =>
    pattern.test(evidence[field]);
export const nameMatches =
  (pattern: RegExp): Measure =>
  ({ name }) =>
    pattern.test(name.words);
export const oneOf = <Option extends string, Input = Evidence>(
  prefix: string,
  options: readonly Option[],
  has: (input: Input, option: Option) => boolean,
): Record<string, Measure<Input>> =>
  Object.fromEntries(options.map((option) => [prefix + option, (input: Input) => has(input, option)]));
