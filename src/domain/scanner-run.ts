import type { Masked } from './masked.js';

export const BUILTIN_SCANNER = 'builtin';

export interface ScannerOptions {
  /** Default: the builtin engine and each outside scanner that is on PATH. */
  readonly scanners?: readonly string[];
  /** Let TruffleHog send candidates to their providers. */
  readonly verify?: boolean;
}

export interface ScannerRun {
  readonly name: string;
  readonly version: string;
  readonly status: 'ok' | 'failed';
  readonly hits: number;
  readonly durationMs: number;
  /** In our words. A tool's own output may hold a secret. */
  readonly notes: readonly Masked[];
}
