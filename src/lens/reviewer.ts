/** The seam between the review mechanism and whoever votes: the embedded reviewer, or a model. */

import type { Masked, Masker } from '../domain/masked.js';
import type { Finding, Report } from '../domain/report.js';
import type { Ballot, Debate, Move, PolicyResult, ReviewerSummary, ReviewOptions } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import type { Lens, Spec } from '../domain/spec.js';
import type { CurrentVote } from '../quantify/tally.js';
import type { SecretUnderReview } from './evidence.js';

export interface ReviewSetting {
  readonly options: ReviewOptions;
  readonly spec: Spec;
  readonly masker: Masker;
  readonly notes: Masked | undefined;
  /** Adds what only a model can read to the secrets that it is about to see. */
  readonly addUses: (secrets: readonly Secret[]) => Promise<SecretUnderReview[]>;
  readonly onNotice: (notice: string) => void;
}

export interface Dispute extends Debate {
  readonly secret: SecretUnderReview;
  /** Each lens's vote at the start of this round. A lens that abstained has none. */
  readonly votes: ReadonlyMap<string, CurrentVote>;
  /** Every lens raised it, and this lens must try to challenge. */
  readonly mustChallenge: boolean;
}

/** A quick look sorts the clear secrets from the doubtful ones, which then get a close one. */
export type Look = 'quick' | 'close';

export interface Turn {
  readonly round: number;
  /** Nobody challenged in this round, so the lens is asked once more. */
  readonly insist: boolean;
}

/** A statement in the notes that a secret was rotated. */
export interface Rotation {
  readonly id: string;
  readonly quote: Masked;
}

export interface Inquiry {
  readonly question: Masked;
  readonly report: Report;
  /** Those that bear most on the question come first. */
  readonly findings: readonly Finding[];
}

export interface Answer {
  readonly text: Masked;
  /** The ids of the findings that it rests on. */
  readonly findings: readonly string[];
}

/** Secrets come most suspicious first. Results are keyed by secret id, and code checks them before they count. */
export interface Voter {
  selectLenses(optional: readonly Lens[], secrets: readonly Secret[]): Promise<readonly Lens[]>;
  /** Only a voter with a budget has this. It returns the first few of `waiting`, at least one, to be judged next. */
  takeAffordable?(waiting: readonly Secret[], cost: BatchCost): Promise<readonly SecretUnderReview[]>;
  /** Owes a ballot from each lens for every secret, in the panel's order. No lens sees another's. */
  vote(
    panel: readonly Lens[],
    secrets: readonly SecretUnderReview[],
    look: Look,
  ): Promise<ReadonlyMap<string, readonly Ballot[]>>;
  debate(lens: Lens, disputes: readonly Dispute[], turn: Turn): Promise<ReadonlyMap<string, readonly Move[]>>;
}

/** The calls that one batch of cards is expected to take. */
export interface BatchCost {
  /** For the ballots alone. */
  readonly ballots: number;
  /** If the lenses agree. */
  readonly least: number;
  /** What to set aside, in case they do not. */
  readonly planned: number;
}

/** Answers what is asked after the vote. */
export interface Adviser {
  checkPolicies(policies: readonly Masked[], confirmed: readonly Secret[]): Promise<readonly PolicyResult[]>;
  /** Only a reviewer that can read prose has this. Code has found each quote in the notes. */
  findRotations?(notes: Masked, earlier: readonly Secret[]): Promise<readonly Rotation[]>;
  /** Only a reviewer that can write prose has this. It resolves to nothing if no usable answer came. */
  answer?(inquiry: Inquiry): Promise<Answer | undefined>;
}

export interface Reviewer extends Voter, Adviser {
  summary(): ReviewerSummary;
}
