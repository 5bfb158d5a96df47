/** Turns a tool's name for a rule into ours. The kind matters, since a provider's token blocks on its format alone. */
import type { Label } from '../../domain/secret.js';
import type { RuleInfo } from '../engine/hit.js';
import { BUILTIN_RULES } from '../rules/index.js';
import { tokenLikeSpans } from '../text/look-alikes.js';
import { shapeOf } from '../text/shape.js';
import type { Sighting } from './tool.js';

const PLAIN_NAME = /^[A-Za-z\d][\w .()-]{0,63}$/;
const MAX_WORD_LENGTH = 24;
const QUOTED_LENGTH = 8;
const LABELS: readonly (readonly [RegExp, Label])[] = [
  [/private-?key/, 'private-key'],
  [/webhook/, 'webhook-url'],
  [/^(?:git-?hub|git-?lab|bitbucket|gitea)/, 'vcs-token'],
  [/^(?:aws|azure|gcp|alibaba|digital-?ocean|ibm|cloudflare|heroku)/, 'cloud-credential'],
];
/** Many rules take any hex or letters that stand near a provider's name. Only a prefix makes a format. */
const PREFIXED_TOKEN = /^(?![\da-fA-F]+-)(?:[a-z][a-z\d]{1,11}|[A-Z][A-Z\d]{1,7})[_.-][\w.=+/-]{18,}$/;
/** Policies name a provider as the builtin rules spell it. */
const SPELLINGS = new Map(
  BUILTIN_RULES.map(({ title }) => title.split(' ', 1)[0] as string).map((word) => [word.toLowerCase(), word]),
);

function quotes(rule: string, value: string): boolean {
  const windows = Array.from(rule.slice(QUOTED_LENGTH - 1), (_, at) => rule.slice(at, at + QUOTED_LENGTH));
  return windows.some((window) => value.includes(window)) && tokenLikeSpans(rule).length > 0;
}

/** A rule's name is a tool's output, and may come from the repository. Only what reads as a name is kept. */
function wordsOf(rule: string, values: readonly string[]): string[] {
  const words = rule.replace(/(?<=[a-z]{2})(?=[A-Z][a-z]{2})(?<!^Git)/g, ' ').match(/[A-Za-z\d]+/g) ?? [];
  const isName = PLAIN_NAME.test(rule) && words.every(({ length }) => length <= MAX_WORD_LENGTH);
  return isName && !values.some((value) => quotes(rule, value))
    ? words.map((word) => word.toLowerCase())
    : ['unnamed', 'rule'];
}

export function ruleInfoOf(scanner: string, sighting: Sighting, value: string): RuleInfo {
  const [first = '', ...rest] = wordsOf(sighting.rule, [value, ...sighting.parts]);
  const slug = [first, ...rest].join('-');
  const isFormat =
    !sighting.generic && PREFIXED_TOKEN.test(value) && shapeOf(value.replace(/^.+?[_.-]/, '')) === 'random';
  return {
    id: `${scanner}:${slug}`,
    title: [SPELLINGS.get(first) ?? first.charAt(0).toUpperCase() + first.slice(1), ...rest, `(${scanner})`].join(' '),
    kind: isFormat ? 'provider' : 'generic',
    label: LABELS.find(([pattern]) => pattern.test(slug))?.[1] ?? 'generic-secret',
  };
}
