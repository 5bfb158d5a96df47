import type { Masker } from '../domain/masked.js';
import type { Spec } from '../domain/spec.js';
import type { Source } from '../scanners/sources/scope/listing.js';
import type { Target } from '../system/git/target.js';

export interface CheckInput {
  readonly target: Target;
  readonly sources: readonly Source[];
  readonly spec: Spec;
  readonly masker: Masker;
}
