/** Lenses vote sealed from each other, then argue over the secrets on which they split. */
import type { Ballot, Debate, Move, Vote } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { type Lens, SCEPTICAL_LENS } from '../domain/spec.js';
import { checkBallot, type SecretUnderReview } from '../lens/evidence.js';
import type { Dispute, Reviewer, Turn } from '../lens/reviewer.js';
import { currentVotes } from '../quantify/tally.js';
import { checkMoves } from './moves.js';

interface Case {
  readonly secret: SecretUnderReview;
  readonly ballots: readonly Ballot[];
  readonly moves: Move[];
  /** As they stood at the start of the round. */
  votes: ReadonlyMap<string, Vote>;
}

const votesOf = (debate: Debate): Map<string, Vote> =>
  new Map([...currentVotes(debate)].map(([lens, { vote }]) => [lens, vote]));
const isSplit = ({ votes }: Case): boolean => new Set(votes.values()).size > 1;
const isRaisedByAll = ({ votes }: Case): boolean =>
  votes.size > 0 && [...votes.values()].every((vote) => vote === 'CONFIRMED_SECRET');

/** All lenses move at once: nothing is recorded until each has answered. */
async function takeTurns(
  lenses: readonly Lens[],
  casesFor: (lens: Lens) => readonly Case[],
  reviewer: Reviewer,
  turn: Turn,
): Promise<Move[]> {
  const answers = await Promise.all(
    lenses.map(async (lens) => {
      const cases = casesFor(lens);
      if (cases.length === 0) return [];
      const disputes = cases.map((item): Dispute => ({ ...item, mustChallenge: !isSplit(item) }));
      const moves = await reviewer.debate(lens, disputes, turn);
      return cases.map(
        (item, index) => [item, checkMoves(moves.get(item.secret.id) ?? [], disputes[index] as Dispute)] as const,
      );
    }),
  );
  return answers.flat().flatMap(([item, moves]) => {
    item.moves.push(...moves);
    return moves;
  });
}

/** Returns whether a vote changed. */
function recount(item: Case): boolean {
  const before = item.votes;
  item.votes = votesOf(item);
  return [...item.votes].some(([lens, vote]) => before.get(lens) !== vote);
}

async function argue(
  cases: readonly Case[],
  panel: readonly Lens[],
  reviewer: Reviewer,
  maxRounds: number,
): Promise<void> {
  const sceptic = panel.find(({ id }) => id === SCEPTICAL_LENS) ?? panel[0];
  let mayInsist = true;
  let open = cases.filter((item) => isSplit(item) || isRaisedByAll(item));
  for (let round = 1; round <= maxRounds && open.length > 0 && sceptic && panel.length > 1; round++) {
    const split = open.filter(isSplit);
    const casesFor = (lens: Lens): readonly Case[] => (lens === sceptic ? open : split);
    const moves = await takeTurns(panel, casesFor, reviewer, { round, insist: false });
    // Easy agreement is what a panel of one model falls into, so a round without a challenge is asked once more.
    if (mayInsist && !moves.some(({ kind }) => kind === 'CHALLENGE')) {
      mayInsist = false;
      await takeTurns([sceptic], casesFor, reviewer, { round, insist: true });
    }
    open = open.filter((item) => recount(item) && isSplit(item));
  }
}

async function judge(
  secrets: readonly SecretUnderReview[],
  panel: readonly Lens[],
  reviewer: Reviewer,
  maxRounds: number,
): Promise<Case[]> {
  const ballotsByLens = await Promise.all(panel.map((lens) => reviewer.vote(lens, secrets)));
  const cases = secrets.map((secret): Case => {
    const ballots = ballotsByLens
      .flatMap((byId) => byId.get(secret.id) ?? [])
      .map((ballot) => checkBallot(secret, ballot));
    return { secret, ballots, moves: [], votes: votesOf({ ballots, moves: [] }) };
  });
  await argue(cases, panel, reviewer, maxRounds);
  return cases;
}

/** A reviewer with a budget takes the secrets in waves, and sees each wave through before it begins the next. */
export async function holdDebates(
  secrets: readonly Secret[],
  panel: readonly Lens[],
  reviewer: Reviewer,
  maxRounds: number,
): Promise<Map<string, Debate>> {
  const debates = new Map<string, Debate>();
  for (let waiting = secrets; waiting.length > 0; ) {
    const wave = (await reviewer.takeAffordable?.(waiting, panel.length, maxRounds)) ?? waiting;
    for (const { secret, ballots, moves } of await judge(wave, panel, reviewer, maxRounds))
      debates.set(secret.id, { ballots, moves });
    waiting = waiting.slice(wave.length);
  }
  return debates;
}
