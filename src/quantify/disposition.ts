/** Gives each secret one status with a reason: first what code can prove, then the floors, then the tally. */
import { settlingFact } from '../domain/facts.js';
import type { Masked } from '../domain/masked.js';
import type { Disposition, Finding } from '../domain/report.js';
import { type Debate, NO_DEBATE } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { blockingFacts, withFloor } from './floors.js';
import { reasonForDoubt, reasonFromFacts, reasonToConfirm, reasonToReject, withModelReason } from './reasons.js';
import {
  type CurrentVote,
  currentVotes,
  DECISIVE_NET,
  medianSeverity,
  netWeight,
  weightOf,
  wouldGate,
  wouldPass,
} from './tally.js';

/** Whether code has proved that it is no secret, so that no lens need be asked. */
export function isProvenHarmless({ facts, hardGate }: Secret): boolean {
  return !hardGate && settlingFact(facts) !== undefined;
}

/** First, should it stop anyone? Only if not does it matter whether it is a harmless credential or none at all. */
function byTally({ facts }: Secret, votes: readonly CurrentVote[]): Disposition {
  const [gating, passing] = [votes.filter(wouldGate), votes.filter(wouldPass)];
  const net = netWeight(votes);
  if (net >= DECISIVE_NET) {
    const severity = medianSeverity(gating);
    return { status: 'CONFIRMED', severity, reason: reasonToConfirm(facts, gating, severity === 'P0') };
  }
  if (net > -DECISIVE_NET) {
    const others = passing.length > 0 ? passing : votes.filter((vote) => !wouldGate(vote));
    return { status: 'UNCERTAIN', severity: 'P2', reason: reasonForDoubt(facts, gating, others) };
  }
  const clearing = passing.filter(({ vote }) => vote === 'FALSE_POSITIVE');
  const listing = passing.filter(({ vote }) => vote === 'CONFIRMED_SECRET');
  return weightOf(clearing) - weightOf(listing) >= DECISIVE_NET || listing.length === 0
    ? { status: 'REJECTED', severity: 'P3', reason: reasonToReject(facts, clearing) }
    : { status: 'CONFIRMED', severity: 'P3', reason: reasonToConfirm(facts, listing, false) };
}

export function decideStatus(secret: Secret, debate: Debate): Disposition {
  const proof = isProvenHarmless(secret) && settlingFact(secret.facts);
  if (proof) return { status: 'REJECTED', severity: 'P3', reason: reasonFromFacts([proof]) };
  const votes = [...currentVotes(debate).values()];
  const blocking = blockingFacts(secret);
  if (!blocking) return withFloor(secret, byTally(secret, votes), votes.filter(wouldPass));
  return {
    status: 'CONFIRMED',
    severity: 'P0',
    reason: withModelReason(reasonFromFacts(blocking), votes.filter(wouldGate)),
  };
}

export function waivedFinding(secret: Secret, waivedBy: Finding['waivedBy'], reason: Masked): Finding {
  return { ...secret, status: 'WAIVED', severity: 'P3', ...NO_DEBATE, reason, waivedBy };
}
