/** What the page's application is given. Most of it repeats from finding to finding, and is stored once, in a table. */
import type { AuditLocation } from '../../domain/audit.js';
import type { Fact } from '../../domain/facts.js';
import type { Masked } from '../../domain/masked.js';
import type { Finding, PanelMember, ScannedRepository } from '../../domain/report.js';
import type { Ballot, Move } from '../../domain/review.js';
import type { Location } from '../../domain/secret.js';

/** What a finding asks of the reader, from the most to the least. */
export const STANDINGS = ['blocking', 'to-check', 'test-data', 'other-half', 'waived', 'rejected'] as const;
export type Standing = (typeof STANDINGS)[number];

/** What has happened to a secret since the last scan round or audit. */
export interface Change {
  readonly word: 'New' | 'Still open' | 'Unknown' | 'Waived' | 'Rotated' | 'Fixed';
  readonly reason?: string;
}

export interface Judgement
  extends Pick<
    Finding,
    'status' | 'severity' | 'hardGate' | 'kind' | 'title' | 'ruleId' | 'sources' | 'reason' | 'revokeUrl' | 'waivedBy'
  > {
  readonly standing: Standing;
  readonly nextStep?: string;
  readonly change?: Change;
  readonly mergedInto?: string;
}

/** A location less its line: one version of one file. */
export type FileVersion = Omit<Location, 'line' | 'column'> &
  Partial<Pick<AuditLocation, 'repository' | 'team' | 'waived' | 'scanId'>>;

/** Each number is an index into the table of that name, except a line. */
export type FindingRow = readonly [
  id: string,
  fingerprint: string,
  preview: string,
  name: string,
  judgements: number,
  contexts: number,
  reviews: number,
  locationCount: number,
  locations: readonly (readonly [files: number, line: number])[],
];
export type ReviewRow = readonly [facts: readonly number[], ballots: readonly number[], moves: readonly number[]];

/** What holds for all findings. */
export interface Frame {
  readonly isAudit: boolean;
  /** Marks are kept apart for each subject. */
  readonly subject: string;
  readonly keyId: string;
  readonly startedAt: string;
  readonly panel: readonly PanelMember[];
  /** An audit's by name. A scan's one page has the empty name. */
  readonly pages: readonly (readonly [repository: string, ScannedRepository['web']])[];
  /** The target's folder in its repository: empty, or ending in `/`. */
  readonly prefix: Masked;
  /** Stands in for the commit of a location that has none. */
  readonly head?: string;
  /** What a `waive` command ends with. */
  readonly waiveFlags: string;
  /** Waives the files that fail a check, which no mark does. */
  readonly fileCommand?: string;
}

export interface PageData {
  readonly frame: Frame;
  /** What to deal with first comes first. */
  readonly findings: readonly FindingRow[];
  readonly judgements: readonly Judgement[];
  readonly contexts: readonly (readonly string[])[];
  readonly reviews: readonly ReviewRow[];
  readonly facts: readonly Fact[];
  readonly ballots: readonly Ballot[];
  readonly moves: readonly Move[];
  readonly files: readonly FileVersion[];
}
