/** One job is one repository: fetch it, scan what is new, and return a masked result. All of it is plain data. */
import type { SettingsCopy } from '../../config/added-settings.js';
import type { AuditFinding, AuditRepository } from '../../domain/audit.js';
import type { Masked } from '../../domain/masked.js';
import type { ReviewOptions } from '../../domain/review.js';
import type { ScannerOptions } from '../../domain/scanner-run.js';
import type { NamedRemote } from '../sources/index.js';

/** Besides the repository itself, these decide a result. */
export interface JobOptions extends ReviewOptions, ScannerOptions {
  readonly strict: boolean;
  readonly addedSettings: SettingsCopy | undefined;
}

export interface Job {
  readonly remote: NamedRemote;
  readonly options: JobOptions;
  readonly keyId: string;
  /** Seconds that each step may take. */
  readonly timeout: number;
  /** The repository has been audited into this out folder before. Otherwise all of it is read. */
  readonly isRepeat: boolean;
  /** The stamp of a result that is at hand and still holds. */
  readonly stamp: string | undefined;
}

export interface RepositoryResult {
  readonly keyId: string;
  /** A digest of the refs, the options and the build that gave this result. */
  readonly stamp: string;
  /** The last day on which it holds, as YYYY-MM-DD. Waivers and tokens expire. */
  readonly holdsUntil: string | undefined;
  readonly repository: AuditRepository;
  readonly findings: readonly AuditFinding[];
}

export type Outcome = { readonly result: RepositoryResult } | { readonly unchanged: true } | { readonly error: Masked };

/** Runs jobs, here or elsewhere. A job that fails resolves to its error. */
export interface Engine {
  /** How many jobs it should be given at once. */
  readonly capacity: number;
  run(job: Job): Promise<Outcome>;
  close(): void | Promise<void>;
}
