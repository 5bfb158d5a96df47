import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compileWasm, fileOf, MODULES } from '../../../scripts/compile-wasm.js';
import { AnchorIndex } from '../../../src/scanners/engine/anchors.js';
import { seeded } from '../../support/random.js';

const ANCHORS = ['key', 'keys', 'ke_y', 'aaa', 'aaaa', 'a'.repeat(64), '\xc3\xb1ak', '\tk=', 'yek=', 'keysk', 'keys@'];
const index = new AnchorIndex(ANCHORS);

function plainSearch(text, spans) {
  const lowerCase = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const found = [];
  for (const { start, end } of spans)
    for (let at = start; at < end; at++)
      for (const [number, anchor] of ANCHORS.entries()) if (lowerCase.startsWith(anchor, at)) found.push(at, number);
  return found.join();
}

it.each(MODULES)('runs what %s.wat compiles to', async (name) => {
  expect(readFileSync(fileOf(name, '.wasm.json'), 'utf8')).toBe(await compileWasm(name));
});

it('finds what a plain search does, whatever the spans and the length of the text', () => {
  const random = seeded('anchors');
  const pieces = [...ANCHORS, 'KEY', 'Keys', 'k', 'A', '\xe1', '\xc3', '\xe3\xb1ak', '\0', '\n', '@', '`'];
  for (const parts of [0, 1, 1, 2, 3, 5, 50, 500, 20_000, 2, 1]) {
    const text = Array.from({ length: parts }, () => pieces[random.int(pieces.length)]).join('');
    const [a, b, c, d] = [0, 0, 0, 0].map(() => random.int(text.length + 1)).sort((x, y) => x - y);
    const some = [
      { start: a, end: b },
      { start: c, end: d },
    ];
    for (const spans of [[{ start: 0, end: text.length }], some])
      expect(index.find(Buffer.from(text, 'latin1'), spans).join()).toBe(plainSearch(text, spans));
  }
});

it('does not complete an anchor with what an earlier text left behind', () => {
  expect(index.find(Buffer.from('keys'), [{ start: 0, end: 4 }])).toEqual([0, 0, 0, 1]);
  expect(index.find(Buffer.from('ke'), [{ start: 0, end: 2 }])).toEqual([]);
});
