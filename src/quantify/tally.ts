/** Counts votes. Everything here is a pure function of the recorded ballots and moves. */
import { type Ballot, type Confidence, type Debate, type Move, SEVERITIES, type Severity } from '../domain/review.js';

/** In tenths, so that sums are exact. */
const WEIGHTS: Readonly<Record<Confidence, number>> = { high: 10, medium: 6, unknown: 6, low: 3 };
export const DECISIVE_NET = 6;

export type CurrentVote = Pick<Ballot, 'vote' | 'confidence' | 'severity' | 'evidence' | 'reason' | 'by'>;
type Stance = Pick<Ballot, 'vote' | 'severity'>;

/** A confirmed P3 passes just as a false positive does. */
export function wouldPass({ vote, severity }: Stance): boolean {
  return vote === 'FALSE_POSITIVE' || (vote === 'CONFIRMED_SECRET' && severity === 'P3');
}

export const wouldGate = (stance: Stance): boolean => stance.vote === 'CONFIRMED_SECRET' && !wouldPass(stance);

/** AGREE takes the vote that it is aimed at. Any other move leaves its maker's vote alone, unless it names a new one. */
function voteAfter(
  move: Move,
  before: ReadonlyMap<string, CurrentVote>,
  ballots: readonly Ballot[],
): CurrentVote | undefined {
  const { kind, vote, confidence, evidence, reason } = move;
  const aimedAt = before.get(move.target ?? '');
  if (kind === 'AGREE') return aimedAt && { ...aimedAt, confidence };
  const ballot = ballots.find(({ lens }) => lens === move.lens);
  if (!vote || !ballot) return undefined;
  return { vote, severity: move.severity ?? ballot.severity, confidence, evidence, reason, by: ballot.by };
}

/** One vote for each lens that has not abstained. The moves of one round are simultaneous. */
export function currentVotes({ ballots, moves }: Debate): Map<string, CurrentVote> {
  const votes = new Map<string, CurrentVote>();
  for (const ballot of ballots) if (!ballot.abstained) votes.set(ballot.lens, ballot);
  for (const round of [...new Set(moves.map((move) => move.round))].sort((a, b) => a - b)) {
    const before = new Map(votes);
    for (const move of moves) {
      const vote = move.round === round ? voteAfter(move, before, ballots) : undefined;
      if (vote) votes.set(move.lens, vote);
    }
  }
  return votes;
}

export const weightOf = (votes: readonly CurrentVote[]): number =>
  votes.reduce((sum, { confidence }) => sum + WEIGHTS[confidence], 0);

/** By how much the votes to stop the secret outweigh those to let it pass. */
export const netWeight = (votes: readonly CurrentVote[]): number =>
  weightOf(votes.filter(wouldGate)) - weightOf(votes.filter(wouldPass));

/** The worst severity that half of the weight stands behind, so that one alarmed lens cannot block alone. */
export function medianSeverity(votes: readonly CurrentVote[]): Severity {
  const atLeast = (severity: Severity): CurrentVote[] => votes.filter((vote) => vote.severity <= severity);
  return SEVERITIES.find((severity) => 2 * weightOf(atLeast(severity)) >= weightOf(votes)) ?? 'P3';
}
