/** A repository's own rules. */

import { type Matcher, RE2JS } from 're2js';
import type { FactId } from '../../domain/facts.js';
import { MAX_HITS_PER_FILE } from '../../domain/limits.js';
import { type CustomRule, SETTINGS_FILE, WAIVER_FILE } from '../../domain/settings.js';
import type { Span } from '../../domain/spans.js';
import { MAX_REACH, type Rule } from '../rules/rule.js';
import { Engine, type Layer } from './engine.js';
import { decodeBytes, type Hit, type RuleInfo } from './hit.js';
import { pathTest, type TextTest } from './patterns.js';

const VALUE_GROUP = 'value';
const MIN_GROUP_LENGTH = 6;
const OWN_FILES = [SETTINGS_FILE, WAIVER_FILE];

interface Compiled {
  readonly rule: RuleInfo;
  readonly facts: readonly FactId[];
  readonly pattern: RE2JS;
  /** Absent for `first`. */
  readonly group: string | number | undefined;
  readonly keywords: RegExp | undefined;
  readonly appliesTo: TextTest;
  readonly entropy: number | undefined;
}

const groupsOf = (matcher: Matcher): number[] => Array.from({ length: matcher.groupCount() }, (_, index) => index + 1);

const firstFilledGroup = (matcher: Matcher): number =>
  groupsOf(matcher).find((group) => matcher.end(group) > matcher.start(group)) ?? 0;

/**
 * The first group is often a mere word, as in `(password|token)=(\S+)`. What is masked and waived must be the secret,
 * so it is a group that ends the match, or else all of the match.
 */
function closingGroup(matcher: Matcher, text: string): number {
  const closes = (group: number): boolean =>
    matcher.end(group) - matcher.start(group) >= MIN_GROUP_LENGTH &&
    !/[A-Za-z\d]/.test(text.slice(matcher.end(group), matcher.end()));
  return groupsOf(matcher).find(closes) ?? 0;
}

/** `.` matches the CR of a CRLF, and the value must be the same on every platform's checkout. */
function spanOf(matcher: Matcher, group: string | number, text: string): Span {
  let start = matcher.start(group);
  let end = Math.min(matcher.end(group), start + MAX_REACH);
  while (end > start && '\r\n'.includes(text.charAt(end - 1))) end--;
  while (start < end && '\r\n'.includes(text.charAt(start))) start++;
  return { start, end };
}

function compile(custom: CustomRule): Compiled {
  const { id, title, label, group, keywords, entropy, broad } = custom;
  const pattern = RE2JS.compile(custom.pattern, RE2JS.MULTILINE);
  const usual = VALUE_GROUP in pattern.namedGroups() ? VALUE_GROUP : 0;
  return {
    rule: { id, title, label, kind: 'generic' },
    facts: broad ? ['custom-rule', 'broad-rule'] : ['custom-rule'],
    pattern,
    group: group === 'first' ? undefined : (group ?? usual),
    // Literals alone cannot backtrack, and the native engine finds them far sooner.
    keywords: keywords.length > 0 ? new RegExp(keywords.map((word) => RE2JS.quote(word)).join('|'), 'i') : undefined,
    appliesTo: pathTest(custom),
    entropy,
  };
}

function shannonEntropy(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...counts.values()].reduce(
    (bits, count) => bits - (count / value.length) * Math.log2(count / value.length),
    0,
  );
}

function hitsOf({ rule, facts, pattern, group, keywords, entropy }: Compiled, bytes: Buffer, text: string): Hit[] {
  if (keywords && !keywords.test(text)) return [];
  const hits: Hit[] = [];
  const matcher = pattern.matcher(bytes);
  while (hits.length <= MAX_HITS_PER_FILE && matcher.find()) {
    const { start, end } = spanOf(matcher, group === undefined ? closingGroup(matcher, text) : group, text);
    if (end <= start) continue;
    const value = decodeBytes(text.slice(start, end));
    const first = group === undefined ? spanOf(matcher, firstFilledGroup(matcher), text) : undefined;
    const judged = first ? decodeBytes(text.slice(first.start, first.end)) : value;
    if (entropy !== undefined && shannonEntropy(judged) <= entropy) continue;
    const own = { start: matcher.start(), end: matcher.end(), judged };
    hits.push({ rule, start, end, value, facts, encodings: [], text, match: { start, end }, own });
  }
  return hits;
}

export class EngineWithCustomRules extends Engine {
  readonly #custom: readonly Compiled[];
  readonly #prefix: string;

  /** `prefix` is the target's folder in its repository. */
  constructor(builtin: readonly Rule[], custom: readonly CustomRule[], prefix = '') {
    super(builtin);
    this.#custom = custom.map(compile);
    this.#prefix = prefix;
  }

  protected override matchRules(layer: Layer): Hit[] {
    const { bytes, text, path } = layer;
    const builtin = super.matchRules(layer);
    // A pattern often matches its own text, and one for hex would match each new waiver.
    if (OWN_FILES.includes(path.slice(path.lastIndexOf('/') + 1))) return builtin;
    const custom = this.#custom.flatMap((rule) =>
      rule.appliesTo(this.#prefix + path) ? hitsOf(rule, bytes, text) : [],
    );
    if (custom.length === 0) return builtin;
    const owners = new Uint32Array(text.length);
    for (const [index, { start, end }] of custom.entries()) owners.fill(index + 1, start, end);
    // A generic rule would win the span, and its scorer could then clear what the repository asked to have raised.
    const yieldToCustom = (hit: Hit): Hit => {
      const owner = hit.rule.kind === 'generic' && owners.subarray(hit.start, hit.end).find((index) => index > 0);
      const winner = owner ? custom[owner - 1] : undefined;
      return winner
        ? { ...hit, rule: winner.rule, facts: winner.facts, match: { start: hit.start, end: hit.end } }
        : hit;
    };
    return [...builtin.map(yieldToCustom), ...custom];
  }
}
