/** What `fix` would do to a branch. */
import type { Masked } from './masked.js';
import type { Finding } from './report.js';

export const PLACEHOLDER = 'SECRETSCAN_PLACEHOLDER';

export interface FixPlan {
  /** The ids of the branch's tip now, and afterwards. */
  readonly before: string;
  readonly after: string;
  readonly findings: readonly Finding[];
  /** The ids of those findings whose value a remote has too. */
  readonly alsoPublished: readonly string[];
  /** How many commits no remote has, how many of those get a new id, and how many of these lose a signature. */
  readonly unpublished: number;
  readonly rewritten: number;
  readonly signed: number;
  /** The files in which a value is replaced. */
  readonly edited: readonly Masked[];
  /** The files that leave the commits, and stay on the disk. */
  readonly untracked: readonly Masked[];
  /** Other branches, tags and the stash, which keep the old commits. */
  readonly otherRefs: readonly Masked[];
  /** Remotes that did not answer, so that only what was fetched from them is known. */
  readonly silentRemotes: readonly Masked[];
}
