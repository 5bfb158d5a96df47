/** `secretscan/guard`: keeps secrets out of agents' payloads, offline and with no model. */

export { BUILTIN_SECRET_TYPES } from './detect/secret-types.js';
export type { EvaluatorConfig } from './evaluator/config.js';
export type { Evaluation } from './evaluator/evaluation.js';
export { createEvaluator, type Evaluator } from './evaluator/evaluator.js';
export { GuardError } from './failure.js';
export { findSecrets, type SecretMatch } from './values/find.js';
export type { CustomDetector, GuardOptions } from './values/options.js';
export { redact } from './values/redact.js';
