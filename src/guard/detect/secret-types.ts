/** Secret types are the scanner's rules under names that suit `[REDACTED_TYPE]`. */
import { BUILTIN_RULES } from '../../scanners/rules/index.js';
import type { Rule } from '../../scanners/rules/rule.js';

export const typeOfRule = (rule: Pick<Rule, 'id'>): string => rule.id.replaceAll('-', '_');

/** Every name that `secretTypes` accepts. */
export const BUILTIN_SECRET_TYPES: readonly string[] = Object.freeze(BUILTIN_RULES.map(typeOfRule));

/** Personal data is no credential, and agents handle it on purpose, so it is looked for only on request. */
export const DEFAULT_TYPES: ReadonlySet<string> = new Set(
  BUILTIN_RULES.filter(({ kind }) => kind !== 'pii').map(typeOfRule),
);
