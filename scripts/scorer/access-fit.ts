/** Fits the second scorer, and predicts each example with trees that never saw its repository. */
import type { AccessWeights } from '../../src/scanners/facts/scorer/model.js';
import { type AccessExample, FEATURES } from './access-examples.js';
import { Booster, SETTINGS } from './boost.js';
import { foldOf } from './fit.js';

export const FOLDS = 4;
const THRESHOLDS = { raiseFrom: 0.45, blockFrom: 0.8 };
/** What is known beforehand, and must not be unlearned from a quirk of the examples. */
const SPEAKS_FOR =
  /^(?:name-strong|random|remote-host|nearest-remote|section-production|path-production|job-deployment)$/;
const SPEAKS_AGAINST =
  /^(?:well-known|stock|(?:stock|code|echo)-share|same-as-account|local-host|nearest-local|section-development|development-file|seed|starts-service|job-test|in-enum|look-alikes|rule-list|name-placeholder|path-language|file-template|x-run|typed|in-example|development-siblings|name-telemetry|token-comment)$/;

export function fitAccess(examples: readonly AccessExample[]): AccessWeights {
  const features = FEATURES.map(({ id }) => id);
  const directions = features.map((id) => Number(SPEAKS_FOR.test(id)) - Number(SPEAKS_AGAINST.test(id)));
  const settings = { ...SETTINGS, trees: 220, depth: 6, rate: 0.12, minChild: 1, featureShare: 0.3, directions };
  return { features, ...THRESHOLDS, trees: new Booster(examples, settings).fit().map((tree) => tree.join(',')) };
}

/** For each fold, its examples and the weights that the other folds give. */
export function* heldOut(examples: readonly AccessExample[]): Generator<[AccessExample[], AccessWeights]> {
  for (let fold = 0; fold < FOLDS; fold++) {
    const isHeldOut = ({ repository }: AccessExample): boolean => foldOf(repository, FOLDS) === fold;
    yield [examples.filter(isHeldOut), fitAccess(examples.filter((example) => !isHeldOut(example)))];
  }
}
