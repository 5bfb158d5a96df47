/** People write a rule for one leaked password, and name the rule after that password. */
import { hasFact } from '../../domain/facts.js';
import type { Secret } from '../../domain/secret.js';
import { hideSpans } from '../../domain/spans.js';
import type { Candidate } from '../collect/dedup.js';
import type { RuleInfo } from '../engine/hit.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { KnownValues } from './known-values.js';
import type { ScanMasker } from './scan-masker.js';

type RuleNames = Pick<Secret, 'ruleId' | 'title'>;

/** An id can hold only these characters, so a value is looked for in any case and with any separators. */
const folded = (text: string): string => text.replace(/[^A-Za-z\d]/g, '-').toLowerCase();

/** Gives a rule's id and title as reports show them. A repository's own rule hides every value that it found. */
export function createRuleNamer(candidates: readonly Candidate[], masker: ScanMasker): (rule: RuleInfo) => RuleNames {
  const names = new Map(BUILTIN_RULES.map(({ id, title }): [string, RuleNames] => [id, { ruleId: id, title }]));
  const foundBy = new Map<string, KnownValues>();
  for (const { rule, value, facts } of candidates.map(({ primary }) => primary)) {
    if (!hasFact(facts, 'custom-rule')) continue;
    if (!foundBy.has(rule.id)) foundBy.set(rule.id, new KnownValues());
    foundBy.get(rule.id)?.add(folded(value).replace(/^-+|-+$/g, ''));
  }
  return ({ id, title }) => {
    const mask = (text: string): string =>
      masker.maskName(hideSpans(text, foundBy.get(id)?.spansIn(folded(text)) ?? []));
    const known = names.get(id) ?? { ruleId: mask(id), title: mask(title) };
    names.set(id, known);
    return known;
  };
}
