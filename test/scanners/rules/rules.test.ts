import { describe, expect, it } from 'vitest';
import { BUILTIN_RULES } from '../../../src/scanners/rules/index.js';
import { expand } from '../../support/templates.js';
import { raisedHits } from './raised.js';

const SEEDS = [1, 2, 3, 4, 5];

const raisedRules = (text, path) => raisedHits(text, path).map(({ rule }) => rule.id);

it('gives every rule an id of its own', () => {
  expect(new Set(BUILTIN_RULES.map((rule) => rule.id)).size).toBe(BUILTIN_RULES.length);
});

describe.each(BUILTIN_RULES)('$id', (rule) => {
  it('is well formed', () => {
    expect(rule.id).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
    for (const anchor of rule.anchors) expect(anchor).toMatch(/^[\t-\xff]{3,64}$/);
    const outsideClasses = rule.pattern.source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, '_');
    expect(outsideClasses, 'unbounded repetition').not.toMatch(/[*+]|\{\d+,\}/);
    if (rule.kind === 'provider') expect(rule.reference).toMatch(/^https:\/\//);
    if (rule.partner) expect(BUILTIN_RULES.map(({ id }) => id)).toContain(rule.partner);
    expect(rule.examples).not.toHaveLength(0);
    expect(rule.nearMisses).not.toHaveLength(0);
  });

  it('raises its examples and none of its near misses', () => {
    const path = rule.files?.example;
    for (const seed of SEEDS) {
      for (const example of rule.examples) expect(raisedRules(expand(example, seed), path), example).toContain(rule.id);
      for (const miss of rule.nearMisses) expect(raisedRules(expand(miss, seed), path), miss).not.toContain(rule.id);
    }
  });
});
