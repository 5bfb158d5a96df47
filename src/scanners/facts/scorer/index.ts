/** The two shipped scorers. Each is read at the first candidate that needs it, so a clean scan pays for neither. */
import { readFileSync } from 'node:fs';
import { describeCause, SecretscanError } from '../../../domain/errors.js';
import { packageFile } from '../../../system/package.js';
import type { Situation } from '../surroundings/index.js';
import type { Evidence } from './evidence.js';
import { listFeatures } from './features.js';
import { type AccessWeights, Model, type Weights } from './model.js';
import { listSituationFeatures } from './situation-features.js';

export const WEIGHTS_FILE = 'specs/scorer.json';
export const ACCESS_WEIGHTS_FILE = 'specs/access-scorer.json';

export interface Scorers {
  /** Is it a credential at all? */
  readonly credential: () => Model<Evidence, Weights>;
  /** Does it open anything? */
  readonly access: () => Model<Situation, AccessWeights>;
}

/** A bare ENOENT would be taken for the scanned file's, and that file would be skipped as deleted. */
function read<Fitted>(file: string): Fitted {
  try {
    return JSON.parse(readFileSync(packageFile(file), 'utf8'));
  } catch (error) {
    throw new SecretscanError('io', `cannot read ${file} (${describeCause(error)}); install secretscan again`);
  }
}

/** Cross-validation gives weights of its own in place of the shipped ones. */
export function loadScorers(own: { credential?: Weights; access?: AccessWeights } = {}): Scorers {
  let credential: Model<Evidence, Weights> | undefined;
  let access: Model<Situation, AccessWeights> | undefined;
  return {
    credential: () => (credential ??= new Model(own.credential ?? read(WEIGHTS_FILE), listFeatures())),
    access: () => (access ??= new Model(own.access ?? read(ACCESS_WEIGHTS_FILE), listSituationFeatures())),
  };
}
