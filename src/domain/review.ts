import type { Masked } from './masked.js';

export const VOTES = ['CONFIRMED_SECRET', 'NEEDS_HUMAN_REVIEW', 'FALSE_POSITIVE'] as const;
export type Vote = (typeof VOTES)[number];

/** From the worst to the least. */
export const SEVERITIES = ['P0', 'P1', 'P2', 'P3'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const CONFIDENCES = ['high', 'medium', 'low', 'unknown'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export const MOVE_KINDS = ['AGREE', 'CHALLENGE', 'HOLD', 'CONNECT', 'SURFACE'] as const;
export type MoveKind = (typeof MOVE_KINDS)[number];

interface Argument {
  readonly lens: string;
  readonly confidence: Confidence;
  /** Fact ids, or quotes from the secret's context. */
  readonly evidence: readonly Masked[];
  readonly reason: Masked;
}

/** One lens's opening vote on one secret, cast without sight of the others. */
export interface Ballot extends Argument {
  readonly vote: Vote;
  readonly severity: Severity;
  readonly label: string;
  readonly by: 'offline' | 'model';
  /** A FALSE_POSITIVE that cites nothing in the evidence is recorded but not counted. */
  readonly abstained?: true;
}

export interface Move extends Argument {
  readonly kind: MoveKind;
  readonly round: number;
  /** For AGREE and CHALLENGE, the lens whose vote it is aimed at. For CONNECT, the other secret's id. */
  readonly target?: string;
  /** For a CHALLENGE with which its maker also changes its own vote. Without them, that vote stands. */
  readonly vote?: Vote;
  readonly severity?: Severity;
}

/** All that was said about one secret. The disposition is a pure function of this and the facts. */
export interface Debate {
  readonly ballots: readonly Ballot[];
  readonly moves: readonly Move[];
}

export const NO_DEBATE: Debate = { ballots: [], moves: [] };

export interface PolicyResult {
  readonly policy: Masked;
  readonly status: 'MET' | 'VIOLATED' | 'N/A';
  readonly reason: Masked;
  /** The ids of the findings that violate it. */
  readonly findings: readonly string[];
}

export const BACKENDS = ['claude', 'openrouter', 'openai', 'offline'] as const;
export type Backend = (typeof BACKENDS)[number];

export const REVIEW_MODES = ['adaptive', 'full'] as const;
export type ReviewMode = (typeof REVIEW_MODES)[number];

export const REVIEW_DEFAULTS = { maxRounds: 2, retries: 2, concurrency: 4, maxCalls: 100, modelTimeout: 120 } as const;

export interface ReviewOptions {
  /** Default: `SECRETSCAN_BACKEND`, else `openai` if `baseUrl` is given, else `claude` if it is installed and logged in, else `offline`. */
  readonly backend?: Backend;
  /** The Claude Code program. Default: `claude` on PATH. */
  readonly claudeBin?: string;
  /** The address of an OpenAI-compatible server, such as `http://localhost:8080/v1`. */
  readonly baseUrl?: string;
  /** Votes, debates and answers. */
  readonly model?: string;
  /** Selects lenses, checks policies and reads notes. Default: `model`. */
  readonly cheapModel?: string;
  /** Further tries after a failed call or an unusable reply. Default: 2. */
  readonly retries?: number;
  /** Seconds that one call may take, its whole reply included. Default: 120. */
  readonly modelTimeout?: number;
  /** Calls under way at once. Default: 4. */
  readonly concurrency?: number;
  /** Calls in all, retries included. Default: 100. */
  readonly maxCalls?: number;
  /** Whether to read and write the cache of answers. Default: true. */
  readonly cache?: boolean;
  /** A folder that gets a copy of each request before it is sent. */
  readonly dumpPrompts?: string;
  /** `adaptive`, the default, calls the optional lenses only on secrets that are in doubt. `full` calls them on all. */
  readonly review?: ReviewMode;
  /** The ids of the optional lenses to use, on every secret. Lenses that are always on are added. */
  readonly lenses?: readonly string[];
  /** Rounds of discourse. Default: 2. */
  readonly maxRounds?: number;
}

export interface ReviewerSummary {
  readonly backend: Backend;
  /** Requests sent, retries included. */
  readonly calls: number;
  readonly model?: Masked;
  /** Only if it is not `model`. */
  readonly cheapModel?: Masked;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  /** Only if the backend reports it. */
  readonly costUsd?: number;
  /** Ballots, moves and other answers that came from the cache. */
  readonly cacheHits?: number;
  /** The ids of secrets that a failing model or a spent budget left, wholly or in part, to the offline reviewer. */
  readonly leftToOffline?: readonly string[];
  /** Why the review is incomplete. Any entry keeps the scan from passing. */
  readonly failures?: readonly Masked[];
}
