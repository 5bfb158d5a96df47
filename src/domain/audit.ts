/** What an audit of many repositories returns, `audit.json` holds and `audit --format json` prints. */
import type { Masked } from './masked.js';
import type { CheckResult, Finding, ScannedRepository, Suppressions, Verdict } from './report.js';
import type { PolicyResult } from './review.js';
import type { Coverage } from './scope.js';
import type { Location } from './secret.js';

export const AUDIT_SCHEMA_VERSION = 1;

export const FORGES = ['github', 'gitlab', 'gitea'] as const;
export type Forge = (typeof FORGES)[number];

export interface AuditLocation extends Omit<Location, 'inHead'> {
  /** A repository's `name`. */
  readonly repository: Masked;
  /** The default branch has this very version of the file. */
  readonly inHead: boolean;
  /** The first owner that the default branch's CODEOWNERS file gives the path. */
  readonly team?: Masked;
  /** All of its owners, if there are several. */
  readonly owners?: readonly Masked[];
  /** The value is waived in this repository, whatever its status is in others. */
  readonly waived?: true;
  /** The finding's id in a scan of this repository's history, which is the id that `waive` takes there. */
  readonly scanId: string;
}

/** One distinct value. Its status, facts and context are those of the repository where it is worst, which comes first. */
export interface AuditFinding extends Omit<Finding, 'locations'> {
  /** The start of the fingerprint: unique in the audit, and the same in every audit that uses the same key. */
  readonly id: string;
  readonly locations: readonly AuditLocation[];
  readonly inHead: boolean;
  /** It is open, and was not in the previous audit. A first audit marks nothing. */
  readonly new?: true;
}

/** Open in the previous audit, and now in none of the repositories that held it. */
export type FixedFinding = Pick<
  AuditFinding,
  'id' | 'fingerprint' | 'ruleId' | 'title' | 'preview' | 'severity' | 'locations'
>;

export interface AuditRepository {
  /** Unique in the audit. */
  readonly name: Masked;
  readonly verdict: Verdict;
  readonly complete: boolean;
  /** The default branch's commit. Null if the repository is empty or was never read. */
  readonly head: string | null;
  /** Nothing that decides its result has changed, so the previous result stands. */
  readonly unchanged?: true;
  /** Why it could not be audited. Its findings, if it has any, are then those of its last audit. */
  readonly error?: Masked;
  /** Why a scan that did finish is incomplete. */
  readonly gaps: readonly Masked[];
  /** Its page on a forge, and which kind of forge that is. */
  readonly web?: ScannedRepository['web'];
  /** These are absent if it was never read. `coverage` counts what its last scan read, which may be only what was new. */
  readonly scannedAt?: string;
  readonly coverage?: Coverage;
  readonly checks?: readonly CheckResult[];
  readonly policies?: readonly PolicyResult[];
  readonly suppressions?: Suppressions;
  /** How many candidates were REJECTED. The audit does not list them. */
  readonly rejected?: number;
}

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
  /** A digest of all shards' repositories, which tells whether the shards divided the same list. */
  readonly listId: string;
}

export interface Audit {
  readonly schemaVersion: typeof AUDIT_SCHEMA_VERSION;
  /** Of secretscan. */
  readonly version: string;
  readonly startedAt: string;
  readonly durationMs: number;
  readonly verdict: Verdict;
  readonly complete: boolean;
  /** Why `complete` is false. */
  readonly gaps: readonly Masked[];
  readonly keyId: string;
  readonly shard?: Shard;
  /** When the audit started that `new` and `fixed` compare with. Absent if there is none. */
  readonly comparedWith?: string;
  /** By name. */
  readonly repositories: readonly AuditRepository[];
  readonly fixed: readonly FixedFinding[];
  /** What to rotate first comes first. */
  readonly findings: readonly AuditFinding[];
}
