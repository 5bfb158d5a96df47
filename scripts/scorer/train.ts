// Fits the scorer to a labelled corpus and writes its weights: npx tsx scripts/scorer/train.ts CORPUS
import { writeFileSync } from 'node:fs';
import { WEIGHTS_FILE } from '../../src/scanners/facts/scorer/index.js';
import { packageFile } from '../../src/system/package.js';
import { Corpus } from './corpus.js';
import { fitWeights, toExamples } from './fit.js';
import { collectSamples } from './samples.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('usage: train.ts CORPUS, a folder that holds files/ and labels.json');
const corpus = new Corpus(folder);
const examples = toExamples(corpus, collectSamples(corpus));
const weights = fitWeights(examples);
writeFileSync(packageFile(WEIGHTS_FILE), `${JSON.stringify(weights, undefined, 2)}\n`);
console.log(`${examples.length} examples; raises from ${weights.raiseFrom}, settles below ${weights.settleBelow}`);
