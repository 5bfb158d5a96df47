/** Everything that is learned from a corpus: the trees and both thresholds. */
import { crc32 } from 'node:zlib';
import { harmlessUse } from '../../src/scanners/facts/harmless-use.js';
import { gatherEvidence } from '../../src/scanners/facts/scorer/evidence.js';
import { listFeatures } from '../../src/scanners/facts/scorer/features.js';
import type { Weights } from '../../src/scanners/facts/scorer/model.js';
import { standInFact } from '../../src/scanners/facts/stand-ins.js';
import { Booster, type Row, valueAt } from './boost.js';
import type { Corpus } from './corpus.js';
import type { Sample } from './samples.js';

export interface Example extends Row {
  readonly repository: string;
}

const THRESHOLD_FOLDS = 3;
/** The share of credentials that may be settled as junk, out of any reviewer's sight. */
const SETTLED_LOSS = 0.01;
const FEATURES = listFeatures();

export const foldOf = (repository: string, folds: number, salt = ''): number => crc32(salt + repository) % folds;

/** A value that one repository repeats counts for less each time, or a few test suites would teach everything. */
export function toExamples(corpus: Corpus, samples: readonly Sample[]): Example[] {
  const scored = samples.filter(
    ({ hit, line, path }) =>
      hit.rule.kind === 'generic' &&
      hit.match.form !== 'hash' &&
      !standInFact(hit.value) &&
      !harmlessUse(gatherEvidence(hit, path)) &&
      corpus.holdsCredential(line) !== undefined,
  );
  const keyOf = ({ repository, hit }: Sample): string => `${repository} ${hit.value}`;
  const nameOf = ({ repository, hit }: Sample): string => `${repository} name ${hit.match.name}`;
  const repeats = new Map<string, number>();
  for (const key of [...scored.map(keyOf), ...scored.map(nameOf)]) repeats.set(key, (repeats.get(key) ?? 0) + 1);
  return scored.map((sample) => {
    const evidence = gatherEvidence(sample.hit, sample.path);
    return {
      repository: sample.repository,
      inputs: FEATURES.map(({ measure }) => Number(measure(evidence))),
      label: corpus.holdsCredential(sample.line) === true,
      weight: Math.min((repeats.get(keyOf(sample)) ?? 1) ** -0.5, Math.sqrt(10 / (repeats.get(nameOf(sample)) ?? 1))),
    };
  });
}

/** Each example's probability from trees that never saw its repository, highest first. */
function predictHeldOut(examples: readonly Example[]): (Example & { probability: number })[] {
  const folds = Array.from({ length: THRESHOLD_FOLDS }, (_, fold) => {
    const isHeldOut = ({ repository }: Example): boolean => foldOf(repository, THRESHOLD_FOLDS, 'threshold') === fold;
    const trees = new Booster(examples.filter((example) => !isHeldOut(example))).fit();
    return examples.filter(isHeldOut).map((example) => {
      const logOdds = trees.reduce((sum, tree) => sum + valueAt(tree, example.inputs), 0);
      return { ...example, probability: 1 / (1 + Math.exp(-logOdds)) };
    });
  });
  return folds.flat().sort((a, b) => b.probability - a.probability);
}

/** For calibrated probabilities, F1 peaks at a threshold of half the best F1, which is steadier than the peak itself. */
function chooseThresholds(examples: readonly Example[]): Pick<Weights, 'raiseFrom' | 'settleBelow'> {
  const ranked = predictHeldOut(examples);
  const credentials = ranked.filter(({ label }) => label);
  let [found, bestF1] = [0, 0];
  ranked.forEach(({ label }, index) => {
    found += Number(label);
    bestF1 = Math.max(bestF1, (2 * found) / (index + 1 + credentials.length));
  });
  const settleBelow = credentials[Math.floor(credentials.length * (1 - SETTLED_LOSS))].probability;
  return { raiseFrom: Number((bestF1 / 2).toFixed(3)), settleBelow: Number(settleBelow.toFixed(3)) };
}

export function fitWeights(examples: readonly Example[]): Weights {
  const trees = new Booster(examples).fit().map((tree) => tree.join(','));
  return { features: FEATURES.map(({ id }) => id), ...chooseThresholds(examples), trees };
}
