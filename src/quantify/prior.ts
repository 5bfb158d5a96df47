/** What became of an earlier round's open secret, as pure functions of what this round saw. */
import { hasFact } from '../domain/facts.js';
import { type Masked, masked } from '../domain/masked.js';
import type { EarlierSecret, Finding, PriorResult, ScanExtent } from '../domain/report.js';

export type PriorOutcome = Pick<PriorResult, 'status' | 'reason' | 'finding' | 'inHistory'>;

/** Who says that it was rotated. */
export interface Claims {
  readonly byWaiver: boolean;
  /** From the notes. */
  readonly quote: Masked | undefined;
}

/** What is known of a secret that this scan did not see. `undefined` means that we could not tell. */
export interface Absence {
  readonly extent: ScanExtent;
  /** Whether the rule, or the outside scanner, that found it is still at work. */
  readonly isDetectable: boolean;
  /** Both disregard excludes and disabled rules. */
  readonly inTree: boolean | undefined;
  readonly inHistory: boolean | undefined;
}

const BY_WAIVER = masked`A waiver says that it was rotated.`;
const byNotes = (quote: Masked): Masked => masked`The notes say: "${quote}"`;

export function outcomeIfSeen(finding: Finding, { byWaiver, quote }: Claims): PriorOutcome {
  const outcome = (status: PriorOutcome['status'], reason: Masked): PriorOutcome => ({
    status,
    reason,
    finding: finding.id,
  });
  if (byWaiver) return outcome('ROTATED', BY_WAIVER);
  if (finding.status === 'WAIVED')
    return outcome('STILL_OPEN', masked`It is still there, and waived without rotation.`);
  if (hasFact(finding.facts, 'verified')) return outcome('STILL_OPEN', masked`Its provider still accepts it.`);
  return quote ? outcome('ROTATED', byNotes(quote)) : outcome('STILL_OPEN', masked`It is still there.`);
}

export function wasInCommits({ seenBy: { kind } }: EarlierSecret): boolean {
  return kind !== 'tree' && kind !== 'staged';
}

/** Whether a scan of `now` takes in all that the earlier one did, commits aside. */
export function isAsWide(now: ScanExtent, earlier: EarlierSecret): boolean {
  const then = earlier.seenBy;
  const isFolder = now.within === '' || now.within.endsWith('/');
  const holdsTarget = now.within === then.within || (isFolder && then.within.startsWith(now.within));
  if (!holdsTarget || wasInCommits(earlier)) return holdsTarget;
  return (
    (now.kind === then.kind || now.kind === 'tree' || now.kind === 'history') &&
    (now.includeIgnored === true || !then.includeIgnored)
  );
}

/** Why its absence proves nothing, if so. */
function doubtOf(earlier: EarlierSecret, { extent, isDetectable, inTree, inHistory }: Absence): Masked | undefined {
  if (!isAsWide(extent, earlier)) return masked`This scan is narrower than the one that found it.`;
  if (!isDetectable) return masked`The rule or scanner that found it did not run.`;
  // What was staged has been committed since, or it has not.
  const isAboutCommits = wasInCommits(earlier) || extent.kind === 'staged';
  const remains = isAboutCommits ? inHistory : inTree;
  if (remains === undefined) return masked`Not everything could be read.`;
  if (!remains) return undefined;
  return isAboutCommits
    ? masked`This scan did not raise it, but a commit still holds it.`
    : masked`It is still in the tree, where this scan's scope or settings pass over it.`;
}

export function outcomeIfUnseen(earlier: EarlierSecret, absence: Absence, { byWaiver, quote }: Claims): PriorOutcome {
  const inHistory = absence.inHistory || undefined;
  if (byWaiver || quote)
    return { status: 'ROTATED', reason: quote && !byWaiver ? byNotes(quote) : BY_WAIVER, inHistory };
  const doubt = doubtOf(earlier, absence);
  if (doubt) return { status: 'UNKNOWN', reason: doubt, inHistory };
  const reason = inHistory
    ? masked`It is gone from the files, but history still holds it. Rotate it.`
    : masked`It is gone.`;
  return { status: 'FIXED', reason, inHistory };
}

/**
 * A secret that was open stays confirmed, and as severe, even if it has moved among the fixtures. A model's reading of
 * the notes can lower one to a warning, but only a waiver clears it.
 */
export function carryForward(finding: Finding, earlier: EarlierSecret, { status, reason }: PriorOutcome): Finding {
  if (finding.status === 'WAIVED' || finding.status === 'MERGED' || finding.hardGate) return finding;
  if (status === 'ROTATED') {
    const advice = masked`${reason} To settle it, waive it with --rotated.`;
    return finding.severity === 'P3' ? finding : { ...finding, status: 'UNCERTAIN', severity: 'P2', reason: advice };
  }
  const isAsSevere = finding.severity <= earlier.severity;
  if (finding.status === 'CONFIRMED' && isAsSevere) return finding;
  const { severity } = isAsSevere ? finding : earlier;
  return {
    ...finding,
    status: 'CONFIRMED',
    severity,
    reason: masked`It was open in round ${earlier.seenBy.round}, and is still there.`,
  };
}
