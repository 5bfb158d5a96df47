import { expect, it } from 'vitest';
import { entropy, shapeOf, wordiness } from '../../../src/scanners/text/shape.js';
import { ALPHABETS, seeded } from '../../support/random.js';

const TRIALS = 20_000;

it.each([
  ['alnum', 16],
  ['base32', 16],
  ['lower', 20],
  ['hex', 32],
  ['digits', 18],
  ['urlsafe', 35],
])('never takes random %s of length %i for words or filler', (alphabet, length) => {
  const { chars } = seeded(alphabet);
  const shapes = Array.from({ length: TRIALS }, () => shapeOf(chars(length, ALPHABETS[alphabet])));
  expect(shapes.filter((shape) => shape === 'words' || shape === 'filler')).toEqual([]);
  expect(shapes.filter((shape) => shape === 'random').length / TRIALS).toBeGreaterThan(0.999);
});

it.each(['NMARKETSOVERVIEW', 'correcthorsebatterystaple', 'parseTraditionalPrivateKey', 'learn-a-new-language'])(
  'takes %s for words',
  (value) => {
    expect(shapeOf(value)).toBe('words');
    expect(wordiness(value)).toBeGreaterThan(0.8);
  },
);

it.each(['x'.repeat(36), '1234567890abcdefghij', 'YOUR_EXAMPLE_KEY'])('takes %s for filler', (value) => {
  expect(shapeOf(value)).toBe('filler');
});

it('measures entropy in bits per character', () => {
  expect(['aaaa', 'abab', 'abcd'].map(entropy)).toEqual([0, 1, 2]);
});
