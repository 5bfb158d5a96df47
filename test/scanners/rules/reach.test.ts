// A history tries a rule of near reach again only near an edit, so its pattern must not be able to read further.
import { parseRegExpLiteral } from '@eslint-community/regexpp';
import { expect, it } from 'vitest';
import { BUILTIN_RULES } from '../../../src/scanners/rules/index.js';
import { NEAR_REACH, readsFar } from '../../../src/scanners/rules/rule.js';

const NONE = -Infinity;
const LONG_RUN = 1000;
const LONG_LINE = 1e6;
/** The most bytes in all, after the first line break, up to the last, and between those two. */
const EMPTY = { all: 0, after: NONE, upTo: NONE, between: NONE };

const inSequence = (a, b) => ({
  all: a.all + b.all,
  after: Math.max(a.after + b.all, b.after),
  upTo: Math.max(a.upTo, a.all + b.upTo),
  between: Math.max(a.between, b.between, a.after + b.upTo),
});
const either = (a, b) => Object.fromEntries(Object.keys(a).map((key) => [key, Math.max(a[key], b[key])]));

/** A look-around is counted as if it were matched in place, which can only count too much. */
function measure(node, longRun) {
  if (node.alternatives) return node.alternatives.map((it) => measure(it, longRun)).reduce(either);
  if (node.type === 'Alternative') return node.elements.map((it) => measure(it, longRun)).reduce(inSequence, EMPTY);
  if (node.type === 'Assertion') return EMPTY;
  if (node.type === 'Backreference') return measure(node.resolved, longRun);
  if (node.type !== 'Quantifier')
    return new RegExp(node.raw).test('\n') ? { all: 1, after: 0, upTo: 1, between: 0 } : { ...EMPTY, all: 1 };
  const once = measure(node.element, longRun);
  if (once.after === NONE && once.all * node.max >= LONG_RUN) return { ...EMPTY, all: longRun };
  return Array(node.max).fill(once).reduce(inSequence, EMPTY);
}

/** The margin around an edit takes in `NEAR_REACH` bytes of whole lines, or one long line and half as many. */
function staysNear(pattern) {
  const between = (longRun) => measure(parseRegExpLiteral(pattern).pattern, longRun).between;
  return between(0) <= NEAR_REACH && between(LONG_LINE) <= LONG_LINE + NEAR_REACH / 2;
}

it('tells a pattern that reads far from one that does not', () => {
  expect([/key\s{0,40}\w{8,4096}\n;/, /a[^;]{0,900}b/].map(staysNear)).toEqual([true, true]);
  expect([/a[^;]{0,2000}b/, /a(?:\n\w{60}){1,40}/, /a(?:\n\w{1,4096}){3}/].map(staysNear)).toEqual([
    false,
    false,
    false,
  ]);
});

it('finds that every rule of near reach stays near', () => {
  const near = BUILTIN_RULES.filter((rule) => !readsFar(rule));
  expect(near.filter(({ pattern }) => !staysNear(pattern)).map(({ id }) => id)).toEqual([]);
});
