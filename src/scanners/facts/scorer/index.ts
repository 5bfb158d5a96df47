import { readFileSync } from 'node:fs';
import { describeCause, SecretscanError } from '../../../domain/errors.js';
import { packageFile } from '../../../system/package.js';
import { Model, type Weights } from './model.js';

export const WEIGHTS_FILE = 'specs/scorer.json';

let shipped: Model | undefined;

/** A bare ENOENT would be taken for the scanned file's, and that file would be skipped as deleted. */
function readWeights(): Weights {
  try {
    return JSON.parse(readFileSync(packageFile(WEIGHTS_FILE), 'utf8'));
  } catch (error) {
    throw new SecretscanError('io', `cannot read ${WEIGHTS_FILE} (${describeCause(error)}); install secretscan again`);
  }
}

/** Read at the first generic candidate, so a clean scan does not pay for it. */
export function shippedModel(): Model {
  shipped ??= new Model(readWeights());
  return shipped;
}
