/** Reads a question as a filter over the findings, and knows when it is more than that. */
import { type Finding, isOpen } from '../../domain/report.js';
import { LABELS, type Secret } from '../../domain/secret.js';
import { gateOf } from '../../quantify/verdict.js';
import { BUILTIN_RULES } from '../../scanners/rules/index.js';

export interface Lookup {
  /** What was understood, such as `path src/`. */
  readonly filters: readonly string[];
  readonly matches: readonly Finding[];
  /** Every word was understood, so the matches are the whole answer. */
  readonly isWhole: boolean;
  /** By fingerprint, the secrets as history has them. Present if the question asks who, when or whether it is in HEAD. */
  readonly past?: ReadonlyMap<string, Secret> | undefined;
}

type Aspect = 'id' | 'path' | 'rule' | 'status' | 'severity';
type Test = (finding: Finding) => boolean;
type Filter = readonly [aspect: Aspect, test: Test];

/** Words that ask only for what every answer gives: the verdict, and each match with its place, reason and next step. */
const PLAIN_WORDS = new Set(
  `a about all an and any anything are at be been by can candidate candidates code commit credential credentials did do
  does explain exposed file files find finding findings fix flagged folder for found from get got has have here how i id
  in inside is it its key keys leak leaked leaks line lines list many me my need next of ok on or our pass passed path
  please problem problems project publish push raised reason repo repository result results revoke rotate rule safe
  scan score secret secrets severity should show status summarise summarize summary tell that the them there these they
  this to token tokens under us verdict was we were what what's where which why with you`.split(/\s+/),
);

/** With these, a question asks who added a secret, when, or whether it is still there. */
const PAST_WORDS = new Set(
  `added ago author authored authors committed date first head history introduced last long old remain remains removed
  since still when who who's whom whose wrote`.split(/\s+/),
);
const ASKS_PAST = /\b(?:who|whom|whose|when|authors?|date|head|still|how (?:long|old))\b/;

export const asksAboutPast = (question: string): boolean => ASKS_PAST.test(question.toLowerCase());

const hasFactId = (id: string): Filter => ['path', ({ facts }) => facts.some((fact) => fact.id === id)];
const PHRASES: readonly (readonly [RegExp, Filter])[] = [
  [/\bfalse (?:positives?|alarms?)\b|\b(?:rejected|cleared|dismissed)\b/, ['status', (it) => it.status === 'REJECTED']],
  [/\bconfirmed\b/, ['status', ({ status }) => status === 'CONFIRMED']],
  [/\buncertain\b/, ['status', ({ status }) => status === 'UNCERTAIN']],
  [/\bwaive(?:d|rs?)\b/, ['status', ({ status }) => status === 'WAIVED']],
  [/\bmerged\b/, ['status', ({ status }) => status === 'MERGED']],
  [/\bopen\b/, ['status', isOpen]],
  [/\bblock(?:s|ed|ing|ers?)?\b/, ['status', (finding) => gateOf(finding) === 'BLOCK']],
  [/\bwarn(?:s|ed|ings?)?\b/, ['status', (finding) => gateOf(finding) === 'WARN']],
  [/\b(?:private|ssh) keys?\b/, ['rule', ({ label }) => label === 'private-key']],
  [/\bpersonal data\b/, ['rule', ({ label }) => label === 'pii']],
  [/\bpasswords?\b/, ['rule', ({ kind }) => kind === 'generic']],
  [/\bwebhooks?\b/, ['rule', ({ label }) => label === 'webhook-url']],
  [/\b(?:tests?|fixtures?)\b/, hasFactId('path-test')],
  [/\b(?:docs|documentation)\b/, hasFactId('path-docs')],
];
/** These turn a filter's meaning round, so its matches would mislead. */
const NEGATION = /\b(?:not|no|never|except|outside|without|besides|other)\b|n['\u2019]t\b/i;

const isAt = (wanted: string): Test => {
  const part = `/${wanted.replace(/^\.\/|\/$|:\d+$/g, '')}/`;
  return ({ locations }) => locations.some(({ path }) => `/${path.toLowerCase()}/`.includes(part));
};

function filterOf(word: string, findings: readonly Finding[]): Filter | undefined {
  const isOfRule = (id: string): boolean => id === word || id.startsWith(`${word}-`);
  if (/^[0-9a-f]{10}$/.test(word)) return ['id', ({ id }) => id === word];
  if (/^p[0-3]$/.test(word)) return ['severity', (it) => isOpen(it) && it.severity.toLowerCase() === word];
  if (LABELS.some((label) => label === word)) return ['rule', ({ label }) => label === word];
  if (findings.some(({ ruleId }) => ruleId.toLowerCase() === word) || BUILTIN_RULES.some(({ id }) => isOfRule(id)))
    return ['rule', ({ ruleId }) => isOfRule(ruleId.toLowerCase())];
  return /\/|\.[a-z]/.test(word) || findings.some(isAt(word)) ? ['path', isAt(word)] : undefined;
}

/** Filters of one aspect widen the search, and those of different aspects narrow it. */
export function lookUp(question: string, findings: readonly Finding[]): Lookup {
  const text = question.toLowerCase().replaceAll('’', "'");
  const words = text.split(/[\s,;?!()"\u201c\u201d`]+/).map((word) => word.replace(/^['\u2018]|['.:]+$/g, ''));
  const filters = new Map<string, Filter>();
  const isCompound = (word: string): boolean => /[/.:_-]/.test(word);
  // A path such as `tests/open.py` is one word, whatever phrases are in it.
  let rest = words.filter((word) => !isCompound(word)).join(' ');
  for (const [pattern, filter] of PHRASES) {
    const phrase = pattern.exec(rest)?.[0];
    if (phrase !== undefined) filters.set(phrase, filter);
    rest = rest.replace(new RegExp(pattern, 'g'), '');
  }
  let isWhole = true;
  for (const word of [...rest.split(' '), ...words.filter(isCompound)]) {
    const filter = word === '' || PLAIN_WORDS.has(word) || PAST_WORDS.has(word) ? 'plain' : filterOf(word, findings);
    if (filter === undefined) isWhole = false;
    else if (filter !== 'plain') filters.set(word, filter);
  }
  if (NEGATION.test(rest)) return { filters: [], matches: [], isWhole: false };
  const all = [...filters.values()];
  const fits = (finding: Finding): boolean =>
    all.every(([aspect]) => all.some(([other, test]) => other === aspect && test(finding)));
  return {
    filters: [...filters].map(([word, [aspect]]) => `${aspect} ${word}`),
    matches: findings.filter(all.length > 0 ? fits : isOpen),
    isWhole,
  };
}
