/**
 * The engine accepts a glued token only if its prefix is distinctive. The guard goes further: it gives each other
 * prefix a twin rule that ignores edges, and believes a twin only where chance is a poor explanation.
 */
import { hasFact } from '../../domain/facts.js';
import type { Hit } from '../../scanners/engine/hit.js';
import { assess } from '../../scanners/facts/index.js';
import type { Rule } from '../../scanners/rules/rule.js';

const SEPARATOR = /[^a-z\d]/i;
const BASE64_DIGIT = /[\w+/-]/;
/** Three letters turn up in ordinary ids. */
const MIN_PLAIN_PREFIX = 4;
/** How much may be glued on, both sides together. Beyond that it is likelier encoded data, or a wrapped line of it. */
const MAX_GLUE = { plainPrefix: 20, withSeparator: 64 };

const DATA_LENGTH = 256;
/** Of 64. Filler and long names have far fewer. */
const MIN_DATA_SYMBOLS = 56;

const originals = new WeakMap<object, Rule>();

export function withTwins(rules: readonly Rule[]): Rule[] {
  return rules.flatMap((rule) => {
    const anchors = rule.anchors.filter((anchor) => anchor.length >= MIN_PLAIN_PREFIX || SEPARATOR.test(anchor));
    if (rule.kind !== 'provider' || rule.distinctive || anchors.length === 0) return [rule];
    const twin: Rule = { ...rule, anchors, distinctive: true };
    originals.set(twin, rule);
    return [rule, twin];
  });
}

function glueOn({ text, match: { start, end } }: Hit, limit: number): number {
  let [before, after] = [0, 0];
  while (before <= limit && BASE64_DIGIT.test(text[start - before - 1] ?? '')) before++;
  while (after <= limit && BASE64_DIGIT.test(text[end + after] ?? '')) after++;
  return before + after;
}

/** In `mexico-` and a digest, a prefix is only the end of a word. */
export function isNamedDigest({ text, match: { start, body } }: Hit): boolean {
  return /[a-z]/i.test(text[start - 1] ?? '') && /^[\da-f-]+$/.test(body ?? '');
}

/** Even `sk-` and 48 letters and digits turn up in every megabyte or two of URL-safe base64. */
export function isChanceInData({ text, value, facts, match: { start, end, body = '' } }: Hit): boolean {
  if (
    value.length - body.length > MIN_PLAIN_PREFIX ||
    facts.includes('checksum-valid') ||
    facts.includes('structure-valid')
  )
    return false;
  const sides = [text.slice(Math.max(0, start - DATA_LENGTH), start), text.slice(end, end + DATA_LENGTH)];
  return sides.some(
    (side) => side.length === DATA_LENGTH && /^[\w-]+$/.test(side) && new Set(side).size >= MIN_DATA_SYMBOLS,
  );
}

/** Drops a twin's hit, or hands it to the original rule. Any other hit is kept. */
export function settleTwin(hit: Hit): Hit[] {
  const rule = originals.get(hit.rule);
  if (!rule) return [hit];
  const limit = rule.anchors.some((anchor) => /[^a-z\d+/]/i.test(anchor))
    ? MAX_GLUE.withSeparator
    : MAX_GLUE.plainPrefix;
  const glue = glueOn(hit, limit);
  const isToken =
    glue > 0 && glue <= limit && !isNamedDigest(hit) && hasFact(assess(hit, '').facts, 'random-body', 'checksum-valid');
  return isToken ? [{ ...hit, rule }] : [];
}
