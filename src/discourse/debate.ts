/** The debate over the secrets on which the lenses split. */
import type { Ballot, Move } from '../domain/review.js';
import { type Lens, SCEPTICAL_LENS } from '../domain/spec.js';
import type { SecretUnderReview } from '../lens/evidence.js';
import type { Dispute, Turn, Voter } from '../lens/reviewer.js';
import { type CurrentVote, currentVotes, wouldGate, wouldPass } from '../quantify/tally.js';
import { needsDebate, outvoted } from './doubt.js';
import { checkMoves } from './moves.js';

export interface Case {
  readonly secret: SecretUnderReview;
  readonly ballots: readonly Ballot[];
  readonly moves: Move[];
}

export interface DebateRules {
  readonly maxRounds: number;
  /** Easy agreement is what a panel of one model falls into. With this, the sceptic must test it. */
  readonly testsAgreement: boolean;
  /** Where one side already outweighs the other, only the outvoted lenses have a turn, and those that they challenge. */
  readonly hearsOnlyDissent?: boolean;
}

/** A case as it stood at the start of a round, and the lenses that have a turn in it. */
interface Hearing {
  readonly item: Case;
  readonly votes: ReadonlyMap<string, CurrentVote>;
  readonly lenses: readonly Lens[];
}

const isSplit = (votes: Hearing['votes']): boolean => needsDebate([...votes.values()]);

function speakers(panel: readonly Lens[], votes: Hearing['votes'], rules: DebateRules): readonly Lens[] {
  const dissenters = rules.hearsOnlyDissent ? outvoted(votes) : undefined;
  return dissenters ? panel.filter(({ id }) => dissenters.includes(id)) : panel;
}

/** All lenses move at once: nothing is recorded until each has answered. */
async function takeTurns(
  lenses: readonly Lens[],
  hearings: readonly Hearing[],
  voter: Voter,
  turn: Turn,
): Promise<Move[]> {
  const answers = await Promise.all(
    lenses.map(async (lens) => {
      const own = hearings.filter((hearing) => hearing.lenses.includes(lens));
      if (own.length === 0) return [];
      const disputes = own.map(({ item, votes }): Dispute => ({ votes, mustChallenge: !isSplit(votes), ...item }));
      const moves = await voter.debate(lens, disputes, turn);
      return own.map(
        ({ item }, index) => [item, checkMoves(moves.get(item.secret.id) ?? [], disputes[index] as Dispute)] as const,
      );
    }),
  );
  return answers.flat().flatMap(([item, moves]) => {
    item.moves.push(...moves);
    return moves;
  });
}

/** The speakers are heard again if a vote changed. If none did, a lens that was challenged still gets to answer. */
function nextHearing(
  { item, votes: before }: Hearing,
  panel: readonly Lens[],
  round: number,
  rules: DebateRules,
): Hearing {
  const votes = currentVotes(item);
  const hasChanged = [...votes].some(([lens, now]) => {
    const then = before.get(lens);
    return then?.vote !== now.vote || wouldPass(then) !== wouldPass(now);
  });
  const isChallenged = ({ id }: Lens): boolean =>
    item.moves.some((move) => move.round === round && move.kind === 'CHALLENGE' && move.target === id);
  const again = hasChanged ? speakers(panel, votes, rules) : [];
  return {
    item,
    votes,
    lenses: isSplit(votes) ? panel.filter((lens) => again.includes(lens) || isChallenged(lens)) : [],
  };
}

/** Adds the moves to each case. */
export async function argue(
  cases: readonly Case[],
  panel: readonly Lens[],
  voter: Voter,
  rules: DebateRules,
): Promise<void> {
  const sceptic = panel.find(({ id }) => id === SCEPTICAL_LENS) ?? panel[0];
  if (!sceptic || panel.length < 2) return;
  let mayInsist = rules.testsAgreement;
  let hearings = cases.flatMap((item): Hearing[] => {
    const votes = currentVotes(item);
    const isTested = rules.testsAgreement && votes.size > 0 && [...votes.values()].every(wouldGate);
    const lenses = isSplit(votes) ? speakers(panel, votes, rules) : isTested ? [sceptic] : [];
    return lenses.length > 0 ? [{ item, votes, lenses }] : [];
  });
  for (let round = 1; round <= rules.maxRounds; round++) {
    const open = hearings.filter(({ lenses }) => lenses.length > 0);
    if (open.length === 0) return;
    const moves = await takeTurns(panel, open, voter, { round, insist: false });
    if (mayInsist && !moves.some(({ kind }) => kind === 'CHALLENGE')) {
      mayInsist = false;
      await takeTurns([sceptic], open, voter, { round, insist: true });
    }
    hearings = open.map((hearing) => nextHearing(hearing, panel, round, rules));
  }
}
