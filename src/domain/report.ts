/** What a scan returns, `state.json` holds and `--format json` prints. */
import type { Masked } from './masked.js';
import type { Debate, PolicyResult, ReviewerSummary, Severity } from './review.js';
import type { ScannerRun } from './scanner-run.js';
import type { Coverage, Scope } from './scope.js';
import type { Secret } from './secret.js';

export const SCHEMA_VERSION = 1;

export type Verdict = 'PASS' | 'WARN' | 'BLOCK';
export type Status = 'CONFIRMED' | 'UNCERTAIN' | 'REJECTED' | 'MERGED' | 'WAIVED';

export interface Disposition {
  readonly status: Status;
  readonly severity: Severity;
  readonly reason: Masked;
}

export interface Finding extends Secret, Debate, Disposition {
  /** For MERGED, the id of the finding that stands for the whole credential. */
  readonly mergedInto?: string;
  /** For WAIVED, what excuses it. `reason` then holds the person's words. */
  readonly waivedBy?: 'waiver' | 'inline';
}

/** Whether a person still has to act on it. */
export function isOpen({ status }: Pick<Finding, 'status'>): boolean {
  return status === 'CONFIRMED' || status === 'UNCERTAIN';
}

export interface CheckResult {
  readonly id: 'gitignore_coverage' | 'tracked_sensitive_files' | 'candidate_volume';
  readonly status: 'PASS' | 'WARN' | 'FAIL' | 'N/A';
  readonly detail: Masked;
  /** The files that fail it. */
  readonly paths: readonly Masked[];
}

/** How much a scan looked at. A later round needs it to tell a fix from a narrower look. */
export interface ScanExtent {
  readonly kind: Scope['kind'];
  /** The target's path in its repository, or its absolute path outside git. A folder is empty or ends in `/`. */
  readonly within: Masked;
  /** With several targets, their paths from there. */
  readonly paths?: readonly Masked[];
  readonly includeIgnored?: true;
}

/** What is kept of an open secret from one round to the next. */
export interface EarlierSecret
  extends Pick<
    Finding,
    'id' | 'fingerprint' | 'ruleId' | 'title' | 'kind' | 'label' | 'sources' | 'preview' | 'severity' | 'locations'
  > {
  /** Of the scan that last saw it. */
  readonly seenBy: ScanExtent & Pick<Report, 'round' | 'keyId'>;
}

export interface PriorResult extends EarlierSecret {
  readonly status: 'STILL_OPEN' | 'FIXED' | 'ROTATED' | 'UNKNOWN';
  readonly reason: Masked;
  /** The id of the finding that it is in this round, if this scan saw it. */
  readonly finding?: string;
  /** This scan did not see it, but a commit still holds it. */
  readonly inHistory?: true;
}

/** An entry of the waiver file, as far as a report shows it. */
export interface WaiverNote {
  /** A rule's id, or `tracked_sensitive_files` for a whole file. */
  readonly ruleId: Masked;
  /** Where it was when it was waived, from the top of the repository. */
  readonly path: Masked;
  readonly reason: Masked;
  /** The last day on which it holds, as YYYY-MM-DD. */
  readonly expires?: string;
}

/** What the repository excused. Under `--strict`, nothing. */
export interface Suppressions {
  readonly strict: boolean;
  /** The revision given as `--settings-from`. */
  readonly settingsFrom?: Masked;
  /** The file given as `--settings`. */
  readonly settingsFile?: Masked;
  readonly waivedSecrets: number;
  readonly waivedFiles: number;
  readonly inlineAllows: number;
  /** Allow comments that did not count: on a hard gate, or not in the `--settings-from` revision. */
  readonly refusedAllows: number;
  /** Values that an allowlist accepted somewhere. Absent if there are none. */
  readonly allowlisted?: number;
  readonly excludedFiles: number;
  readonly disabledRules: readonly Masked[];
  /** Waivers whose value is gone. Only a complete scan of the whole tree or history can tell. */
  readonly staleWaivers: readonly WaiverNote[];
  readonly expiredWaivers: readonly WaiverNote[];
}

export interface ScannedRepository {
  /** That of its folder. */
  readonly name: Masked;
  /** The commit that was checked out. Absent before the first commit. */
  readonly head?: string;
  /** Its page on a forge. Looked up only if there is a finding that the forge could show. */
  readonly web?: { readonly url: Masked; readonly forge: 'github' | 'gitlab' | 'gitea' };
}

/** What the spec says of a lens, for a reader who has only the report. */
export interface PanelMember {
  readonly id: string;
  readonly title: Masked;
  readonly role: Masked;
  readonly question: Masked;
}

export interface Report {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  /** Of secretscan. */
  readonly version: string;
  readonly startedAt: string;
  readonly durationMs: number;
  readonly round: number;
  readonly verdict: Verdict;
  readonly score: number;
  readonly complete: boolean;
  /** Why `complete` is false. */
  readonly gaps: readonly Masked[];
  readonly scope: ScanExtent & {
    readonly target: Masked;
    /** For an image in a registry, its name and the platform that was asked for. */
    readonly image?: Masked;
    readonly platform?: Masked;
    readonly range?: Masked;
    /** For a push, the ids of the objects pushed, and of those that the remote has. */
    readonly objects?: readonly string[];
    readonly except?: readonly string[];
  };
  /** Absent outside git. */
  readonly repository?: ScannedRepository;
  /** Tells whether two reports' fingerprints compare. Absent when nothing was fingerprinted. */
  readonly keyId?: string;
  readonly reviewer: ReviewerSummary & { readonly lenses: readonly string[]; readonly panel?: readonly PanelMember[] };
  readonly scanners: readonly ScannerRun[];
  readonly coverage: Coverage;
  readonly checks: readonly CheckResult[];
  readonly policies: readonly PolicyResult[];
  readonly suppressions: Suppressions;
  readonly findings: readonly Finding[];
  /** What became of each secret that was open in the round given as `--prior`. */
  readonly prior: readonly PriorResult[];
}
