// Lists the words that most programs use: npx tsx scripts/scorer/train-code-words.ts CHECKOUTS
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spaced } from '../../src/scanners/facts/surroundings/passage.js';
import { dialectOf } from '../../src/scanners/text/path-class.js';
import { packageFile } from '../../src/system/package.js';
import { readApplications } from './applications.js';
import { textFiles } from './harvest.js';

const WORDS = 1500;
const MAX_FILE_LENGTH = 20_000;
const MAX_FILES = 400;

const [checkouts] = process.argv.slice(2);
if (!checkouts) throw new Error('usage: train-code-words.ts CHECKOUTS');
const applicationsWith = new Map<string, number>();
for (const { folder } of readApplications(packageFile('scripts/scorer/applications.txt'))) {
  const words = new Set<string>();
  let files = 0;
  for (const { path, text } of textFiles(join(checkouts, folder))) {
    if (text.length > MAX_FILE_LENGTH || dialectOf(path) !== 'code') continue;
    for (const word of spaced(text).match(/\b[a-z]{4,14}\b/g) ?? []) words.add(word);
    if (++files === MAX_FILES) break;
  }
  for (const word of words) applicationsWith.set(word, (applicationsWith.get(word) ?? 0) + 1);
}
const commonest = [...applicationsWith].sort(([, a], [, b]) => b - a).slice(0, WORDS);
const words = commonest
  .map(([word]) => word)
  .sort()
  .join(' ');
writeFileSync(packageFile('src/scanners/text/code-words.json'), `${JSON.stringify({ words }, undefined, 2)}\n`);
