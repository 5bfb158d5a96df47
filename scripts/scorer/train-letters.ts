// Fits the letter-trigram table behind `wordiness`: npx tsx scripts/scorer/train-letters.ts
// It reads the English and identifiers in our own development dependencies, so no benchmark data goes into it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EDGE, STEPS_PER_BIT, SYMBOLS, ZERO_CODE } from '../../src/scanners/text/words.js';

const SOURCES = ['typescript/lib', '@types/node', 'openai/resources', 'playwright-core/types'];
const OUTPUT = 'src/scanners/text/letters.json';
/** How many observations the shorter context is worth. */
const SMOOTHING = 12;
/** Keeps one odd trigram from outweighing a word, and every code within the letters of the alphabet. */
const MIN_BITS = -6;
const MAX_BITS = 4.5;

function countWords(): Map<string, number> {
  const counts = new Map<string, number>();
  for (const source of SOURCES) {
    const folder = join('node_modules', source);
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.d.ts'));
    for (const name of names.sort()) {
      for (const [word] of readFileSync(join(folder, name), 'latin1').matchAll(/[A-Z]?[a-z]{2,20}/g)) {
        counts.set(word.toLowerCase(), (counts.get(word.toLowerCase()) ?? 0) + 1);
      }
    }
  }
  return counts;
}

const trigrams = new Float64Array(SYMBOLS ** 3);
function observe(letters: string, weight: number): void {
  let context = EDGE * SYMBOLS + EDGE;
  for (const letter of letters) {
    const index = context * SYMBOLS + letter.charCodeAt(0) - 0x61;
    trigrams[index] += weight;
    context = index % SYMBOLS ** 2;
  }
}

const words = [...countWords()].filter(([word, count]) => count > 1 && /[aeiouy]/.test(word));
for (const [index, [word, count]] of words.entries()) {
  // People run words together in passwords, so each word is also seen before another.
  const [next] = words[(index * 7919 + 1) % words.length];
  observe(word, Math.log2(count));
  observe(word + next, Math.log2(count) / 2);
}

const bigrams = new Float64Array(SYMBOLS ** 2);
for (const [index, count] of trigrams.entries()) bigrams[index % SYMBOLS ** 2] += count;
const total = (counts: Float64Array, context: number): number =>
  counts.subarray(context * SYMBOLS, (context + 1) * SYMBOLS).reduce((sum, count) => sum + count, 0);

const codes = Array.from(trigrams, (count, index) => {
  const context = Math.floor(index / SYMBOLS);
  const shorter = (bigrams[index % SYMBOLS ** 2] + 1) / (total(bigrams, context % SYMBOLS) + EDGE);
  const probability = (count + SMOOTHING * shorter) / (total(trigrams, context) + SMOOTHING);
  const bits = Math.min(MAX_BITS, Math.max(MIN_BITS, Math.log2(probability * EDGE)));
  return index % SYMBOLS === EDGE ? ' ' : String.fromCharCode(ZERO_CODE + Math.round(bits * STEPS_PER_BIT));
});
writeFileSync(OUTPUT, `${JSON.stringify({ trigrams: codes.join('') })}\n`);
console.log(`${words.length} words`);
