/** Facts that the offline lenses weigh alike. */
import type { FactId } from '../domain/facts.js';

export const PROVEN: readonly FactId[] = [
  'verified',
  'key-material',
  'checksum-valid',
  'checksum-failed',
  'personal-number',
  'custom-rule',
];
/** It may be a real credential, but it opens nothing. */
export const HARMLESS: readonly FactId[] = [
  'expired',
  'test-mode',
  'public-by-design',
  'checksum-failed-in-fixture',
  'structure-invalid',
];
/** It is probably no credential at all. */
export const DOUBTED: readonly FactId[] = ['scored-unlikely', 'harmless-name', 'hash-in-fixture'];
export const WEAK: readonly FactId[] = ['dictionary-words', 'low-entropy'];
