/** Builds rules for credentials that a position marks, where no name does. */
import type { Form, Rule, RuleMatch } from '../rule.js';
import { readName } from './names.js';
import { isPlausible } from './plausible.js';

type PositionalRule = Omit<Rule, 'kind' | 'label' | 'extract'> & {
  readonly form: Form;
  /** The name that the position stands for. */
  readonly holds: 'password' | 'token';
  readonly accepts?: (value: string, path: string) => boolean;
};

/** The pattern's last capture that takes part is the value, and the match must end with it. */
export function positional({ form, holds, accepts, ...rule }: PositionalRule): Rule {
  const extract = (found: RegExpExecArray, path: string): RuleMatch[] => {
    const value = found.findLast((group) => group !== undefined) as string;
    if (!isPlausible(value, readName(holds)) || accepts?.(value, path) === false) return [];
    const end = found.index + found[0].length;
    const start = end - value.length;
    return [{ start, end, name: holds, form, quoted: /["']/.test(found.input[start - 1] ?? '') }];
  };
  return { kind: 'generic', label: 'generic-secret', ...rule, extract, reach: 'near' };
}
