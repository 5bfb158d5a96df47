/** The embedded reviewer. Its lenses vote and argue from facts, through the same mechanism that models use. */
import type { Fact } from '../../domain/facts.js';
import { joinMasked, type Masked, masked, word } from '../../domain/masked.js';
import type { Ballot, Move, PolicyResult, ReviewerSummary } from '../../domain/review.js';
import type { Secret } from '../../domain/secret.js';
import type { Lens } from '../../domain/spec.js';
import { checkPolicy } from '../../policy/index.js';
import { severityOf } from '../../quantify/severity.js';
import type { Dispute, Reviewer, Turn } from '../reviewer.js';
import { opinionOf } from './opinions.js';

function cite(facts: readonly Fact[]): Pick<Ballot, 'evidence' | 'reason'> {
  return {
    evidence: facts.map(({ id }) => word(id)),
    reason:
      facts.length > 0
        ? joinMasked(
            facts.map(({ text }) => text),
            '; ',
          )
        : masked`the facts do not answer this lens's question`,
  };
}

export function offlineBallot({ id: lens }: Lens, secret: Secret): Ballot {
  const { vote, confidence, cites } = opinionOf(lens, secret);
  const cited = cite(secret.facts.filter(({ id }) => cites.includes(id)));
  return { lens, by: 'offline', vote, confidence, severity: severityOf(secret), label: secret.label, ...cited };
}

/** A lens that is sure challenges an opposite vote. One that is challenged holds its vote, unless it only leaned. */
function offlineMoves({ id: lens }: Lens, { ballots, moves, votes }: Dispute, { round }: Turn): Move[] {
  const own = ballots.find((ballot) => ballot.lens === lens);
  if (!own || own.vote === 'NEEDS_HUMAN_REVIEW' || moves.some((move) => move.lens === lens)) return [];
  const challenge = moves.find(({ kind, target }) => kind === 'CHALLENGE' && target === lens);
  if (challenge && own.confidence === 'low') {
    return [
      {
        kind: 'AGREE',
        round,
        lens,
        target: challenge.lens,
        confidence: 'low',
        evidence: challenge.evidence,
        reason: challenge.reason,
      },
    ];
  }
  const { confidence, evidence, reason } = own;
  if (challenge) return [{ kind: 'HOLD', round, lens, confidence, evidence, reason }];
  const opposite = own.vote === 'CONFIRMED_SECRET' ? 'FALSE_POSITIVE' : 'CONFIRMED_SECRET';
  const target = [...votes].find(([, { vote }]) => vote === opposite)?.[0];
  if (target === undefined || own.confidence !== 'high' || own.evidence.length === 0) return [];
  return [{ kind: 'CHALLENGE', round, lens, target, confidence, evidence, reason }];
}

export class OfflineReviewer implements Reviewer {
  /** A lens with no view of a secret has no weight, so leaving out those with no view of any changes no result. */
  async selectLenses(optional: readonly Lens[], secrets: readonly Secret[]): Promise<readonly Lens[]> {
    return optional.filter(
      (lens) => secrets.some((secret) => opinionOf(lens.id, secret).vote !== 'NEEDS_HUMAN_REVIEW') || lens.tier === 1,
    );
  }

  async vote(panel: readonly Lens[], secrets: readonly Secret[]): Promise<ReadonlyMap<string, readonly Ballot[]>> {
    // Many secrets have the same facts, and their ballots would otherwise be most of a large scan's memory.
    const cast = new Map<string, Ballot[]>();
    const ballotsOn = (secret: Secret): Ballot[] => {
      const key = [
        secret.kind,
        secret.label,
        severityOf(secret),
        ...secret.facts.map(({ id, text }) => id + text),
      ].join('\0');
      const ballots = cast.get(key) ?? panel.map((lens) => offlineBallot(lens, secret));
      cast.set(key, ballots);
      return ballots;
    };
    return new Map(secrets.map((secret) => [secret.id, ballotsOn(secret)]));
  }

  async debate(lens: Lens, disputes: readonly Dispute[], turn: Turn): Promise<ReadonlyMap<string, readonly Move[]>> {
    return new Map(disputes.map((dispute) => [dispute.secret.id, offlineMoves(lens, dispute, turn)]));
  }

  async checkPolicies(policies: readonly Masked[], confirmed: readonly Secret[]): Promise<readonly PolicyResult[]> {
    return policies.map((policy) => checkPolicy(policy, confirmed));
  }

  summary(): ReviewerSummary {
    return { backend: 'offline', calls: 0 };
  }
}
