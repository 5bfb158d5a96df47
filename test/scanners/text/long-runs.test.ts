import { expect, it } from 'vitest';
import { RunFinder } from '../../../src/scanners/text/long-runs.js';
import { seeded } from '../../support/random.js';

it.each([16, 24, 47])('finds the runs of %i that a pattern does, wherever they lie in its blocks', (least) => {
  const random = seeded(`runs ${least}`);
  const finder = new RunFinder('az /', least);
  const run = () => random.chars(random.int(200) === 0 ? random.int(70_000) : least - 3 + random.int(6), 'az /');
  const other = () => random.chars(1 + random.int(2), 'Ab\0\n\xe1\xa0');
  for (const parts of [0, 1, 1, 2, 3, 50, 5000, 5000, 2, 1]) {
    const text = Array.from({ length: parts }, () => other() + run()).join('');
    const [a, b] = [0, 0].map(() => random.int(text.length + 1)).sort((x, y) => x - y);
    for (const [from, to] of [
      [0, text.length],
      [a, b],
    ]) {
      const found = [...text.slice(from, to).matchAll(new RegExp(`[az /]{${least},}`, 'g'))];
      const expected = found.flatMap(({ 0: { length }, index }) => [from + index, from + index + length]);
      expect(finder.find(Buffer.from(text, 'latin1'), from, to).join()).toBe(expected.join());
    }
  }
});

it('finds a run at each offset around the end of a block', () => {
  const finder = new RunFinder('a', 24);
  for (let start = 32_730; start < 32_780; start++)
    for (const length of [23, 24, 25]) {
      const bytes = Buffer.alloc(33_000, '.').fill('a', start, start + length);
      expect(finder.find(bytes, 0, bytes.length)).toEqual(length < 24 ? [] : [start, start + length]);
    }
});
