/** Gives each secret one status with a reason: first what code can prove, then the floors, then the tally. */
import { benignFacts, type Fact, type FactId, hasFact, settlingFact } from '../domain/facts.js';
import { asSentence, joinMasked, type Masked, masked, word } from '../domain/masked.js';
import type { Disposition, Finding } from '../domain/report.js';
import { type Debate, NO_DEBATE } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { severityOf } from './severity.js';
import { type CurrentVote, currentVotes, DECISIVE_NET, medianSeverity, netOf } from './tally.js';

const MAX_REASONS = 3;
const PROVIDER_PROOF: readonly FactId[] = ['provider-format', 'checksum-valid', 'checksum-failed', 'random-body'];

function sentence(parts: readonly Masked[]): Masked {
  return asSentence(joinMasked([...new Set(parts)].slice(0, MAX_REASONS), '; '));
}

const textsOf = (facts: readonly Fact[]): Masked[] => facts.map(({ text }) => text);

/** What no vote lowers. */
function blockingFloor(secret: Secret): Disposition | undefined {
  const { facts, hardGate, kind } = secret;
  const block = (...ids: FactId[]): Disposition => ({
    status: 'CONFIRMED',
    severity: 'P0',
    reason: sentence(textsOf(facts.filter(({ id }) => ids.includes(id)))),
  });
  if (hardGate) return block('verified', 'key-material', 'key-parses');
  if (kind !== 'provider' || settlingFact(facts)) return undefined;
  if (hasFact(facts, 'checksum-valid', 'checksum-failed'))
    return block('provider-format', 'checksum-valid', 'checksum-failed');
  return hasFact(facts, 'random-body') && benignFacts(secret.facts).length === 0 ? block(...PROVIDER_PROOF) : undefined;
}

/** Whether code has proved that it is no secret, so that no lens need be asked. */
export function isProvenHarmless({ facts, hardGate }: Secret): boolean {
  return !hardGate && settlingFact(facts) !== undefined;
}

/** Cited facts speak for themselves; a lens's own words stand in where it cited only quotes. */
function groundsOf(facts: readonly Fact[], votes: readonly CurrentVote[]): Masked[] {
  const cited = facts.filter(({ id }) => votes.some(({ evidence }) => evidence.includes(word(id))));
  return cited.length > 0 ? textsOf(cited) : votes.slice(0, 1).map(({ reason }) => reason);
}

function byTally(secret: Secret, debate: Debate): Disposition {
  const votes = [...currentVotes(debate).values()];
  const raising = votes.filter(({ vote }) => vote === 'CONFIRMED_SECRET');
  const clearing = votes.filter(({ vote }) => vote === 'FALSE_POSITIVE');
  const net = netOf(votes);
  const uncertain = (why: Masked): Disposition => ({ status: 'UNCERTAIN', severity: 'P2', reason: why });
  if (net >= DECISIVE_NET) {
    const severity = medianSeverity(raising);
    const mitigation = severity === 'P0' ? [] : textsOf(benignFacts(secret.facts).slice(0, 2));
    const grounds = groundsOf(secret.facts, raising).slice(0, MAX_REASONS - Math.sign(mitigation.length));
    const but = mitigation.length > 0 ? [masked`but ${joinMasked(mitigation, ', ')}`] : [];
    return { status: 'CONFIRMED', severity, reason: sentence([...grounds, ...but]) };
  }
  if (net > -DECISIVE_NET) {
    const sides = [
      ...groundsOf(secret.facts, raising).slice(0, 1),
      ...groundsOf(benignFacts(secret.facts), clearing).slice(0, 1),
    ];
    return uncertain(sentence([masked`the lenses did not reach a decision`, ...sides]));
  }
  return { status: 'REJECTED', severity: 'P3', reason: sentence(groundsOf(benignFacts(secret.facts), clearing)) };
}

/** A comment can talk every lens round, and a quote of it is then their evidence. It cannot make a benign fact. */
function unmitigatedFloor(secret: Secret, tallied: Disposition): Disposition {
  const isProvider = secret.kind === 'provider';
  const looksReal = isProvider || hasFact(secret.facts, 'random-body');
  if (!looksReal || benignFacts(secret.facts).length > 0 || tallied.status === 'UNCERTAIN') return tallied;
  if (tallied.status === 'CONFIRMED') {
    const byFacts = severityOf(secret);
    return byFacts < tallied.severity ? { ...tallied, severity: byFacts } : tallied;
  }
  const why = isProvider ? masked`it has a provider's format` : masked`it is random`;
  const reason = masked`The lenses would clear it, but ${why} and code found nothing benign about it.`;
  return { status: 'UNCERTAIN', severity: 'P2', reason };
}

export function decideStatus(secret: Secret, debate: Debate): Disposition {
  const proof = isProvenHarmless(secret) && settlingFact(secret.facts);
  if (proof) return { status: 'REJECTED', severity: 'P3', reason: sentence([proof.text]) };
  return blockingFloor(secret) ?? unmitigatedFloor(secret, byTally(secret, debate));
}

export function waivedFinding(secret: Secret, waivedBy: Finding['waivedBy'], reason: Masked): Finding {
  return { ...secret, status: 'WAIVED', severity: 'P3', ...NO_DEBATE, reason, waivedBy };
}
