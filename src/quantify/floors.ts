/** The results that no vote can lower. Text in a repository can talk every lens round, but it cannot make a fact. */
import { benignFacts, type Fact, type FactId, FIXTURE, hasFact, settlingFact } from '../domain/facts.js';
import { type Masked, masked } from '../domain/masked.js';
import type { Disposition } from '../domain/report.js';
import type { Secret } from '../domain/secret.js';
import { withModelReason } from './reasons.js';
import { severityOf } from './severity.js';
import type { CurrentVote } from './tally.js';

const CHECKSUM: readonly FactId[] = ['checksum-valid', 'checksum-failed'];

/** The facts for which it blocks whatever the lenses say, if it does. */
export function blockingFacts(secret: Secret): Fact[] | undefined {
  const { facts, hardGate, kind } = secret;
  const only = (...ids: FactId[]): Fact[] => facts.filter(({ id }) => ids.includes(id));
  if (hardGate) return only('verified', 'key-material', 'key-parses');
  if (kind !== 'provider' || settlingFact(facts)) return undefined;
  if (hasFact(facts, ...CHECKSUM)) return only('provider-format', ...CHECKSUM);
  // A provider's key works wherever it lies, so its place is no mitigation.
  const isUnmitigated =
    hasFact(facts, 'random-body') &&
    blocksOffline(secret) &&
    benignFacts(facts).every(({ id }) => FIXTURE.includes(id));
  return isUnmitigated ? only('provider-format', 'random-body') : undefined;
}

export const blocksOffline = (secret: Secret): boolean => severityOf(secret) === 'P0';

/** Why it looks real, if it does and code found nothing benign about it. */
function unmitigatedLook({ kind, facts }: Secret): Masked | undefined {
  if (benignFacts(facts).length > 0) return undefined;
  if (kind === 'provider') return masked`it has a provider's format`;
  return hasFact(facts, 'random-body') ? masked`it is random` : undefined;
}

/** `passing` are the votes that would let it pass. */
export function withFloor(secret: Secret, tallied: Disposition, passing: readonly CurrentVote[]): Disposition {
  const look = unmitigatedLook(secret);
  if (look && tallied.status === 'CONFIRMED') {
    const byFacts = severityOf(secret);
    return byFacts < tallied.severity ? { ...tallied, severity: byFacts } : tallied;
  }
  if (tallied.severity !== 'P3' || !(look || blocksOffline(secret))) return tallied;
  const why = look ? masked`${look} and code found nothing benign about it` : masked`the facts alone would block it`;
  const reason = withModelReason(masked`The lenses would clear it, but ${why}.`, passing);
  return { status: 'UNCERTAIN', severity: 'P2', reason };
}
