// Cross-validates by repository: npx tsx bench/accuracy/cross-validate.ts CORPUS
// For each fold it fits the trees and thresholds without that fold, builds a binary with them and scans the fold.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Corpus, formatResult } from '../../scripts/scorer/corpus.js';
import { fitWeights, foldOf, toExamples } from '../../scripts/scorer/fit.js';
import { collectSamples } from '../../scripts/scorer/samples.js';
import { WEIGHTS_FILE } from '../../src/scanners/facts/scorer/index.js';
import type { Weights } from '../../src/scanners/facts/scorer/model.js';
import { isRaised, linesOf, PROJECT, scan, withScratch } from './scan.js';

const FOLDS = 5;

function buildWith(weights: Weights, project: string): void {
  for (const part of ['bin', 'src', 'scripts', 'specs', 'package.json', 'tsconfig.json']) {
    cpSync(join(PROJECT, part), join(project, part), { recursive: true });
  }
  symlinkSync(join(PROJECT, 'node_modules'), join(project, 'node_modules'));
  writeFileSync(join(project, WEIGHTS_FILE), JSON.stringify(weights));
  execFileSync(process.execPath, ['scripts/bundle.js'], { cwd: project });
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('usage: cross-validate.ts CORPUS');
const corpus = new Corpus(folder);
const samples = collectSamples(corpus);
const examples = toExamples(corpus, samples);
console.log('candidates', formatResult(corpus.score(samples.map(({ line }) => line))));

const raised = Array.from({ length: FOLDS }, (_, fold) =>
  withScratch((scratch) => {
    const isHeldOut = (repository: string): boolean => foldOf(repository, FOLDS) === fold;
    const [project, files] = [join(scratch, 'project'), join(scratch, 'files')];
    buildWith(fitWeights(examples.filter(({ repository }) => !isHeldOut(repository))), project);
    for (const repository of readdirSync(corpus.root).filter(isHeldOut)) {
      cpSync(join(corpus.root, repository), join(files, repository), { recursive: true });
    }
    const lines = linesOf(scan(['--target', files], project).findings.filter(isRaised));
    console.log(`fold ${fold + 1}    `, formatResult(corpus.score(lines, isHeldOut)));
    return lines;
  }),
);
console.log('held out  ', formatResult(corpus.score(raised.flat())));
