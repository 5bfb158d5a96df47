/** When a secret is worth more of the panel's time. */
import type { Ballot } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { blockingFacts, blocksOffline } from '../quantify/floors.js';
import { type CurrentVote, DECISIVE_NET, netWeight, wouldGate, wouldPass } from '../quantify/tally.js';

const isUnsure = ({ vote, confidence, abstained }: Ballot): boolean =>
  vote === 'NEEDS_HUMAN_REVIEW' || confidence === 'low' || abstained === true;

/** After the lenses that are always on have voted: do they differ, are they unsure, or would they clear a block? */
export function needsPanel(secret: Secret, ballots: readonly Ballot[]): boolean {
  // Where the model did not answer, the offline reviewer gives its whole review.
  if (ballots.some(({ by }) => by === 'offline')) return true;
  if (blockingFacts(secret)) return false;
  const passing = ballots.filter(wouldPass).length;
  return (
    ballots.length === 0 ||
    ballots.some(isUnsure) ||
    (passing > 0 && (passing < ballots.length || blocksOffline(secret)))
  );
}

/** Whether the votes split: on what the secret is, or on whether it may pass. */
export function needsDebate(votes: readonly CurrentVote[]): boolean {
  return new Set(votes.map((it) => `${it.vote} ${wouldPass(it)}`)).size > 1;
}

/** The lenses that voted against the side that carries the tally, if one does. */
export function outvoted(votes: ReadonlyMap<string, CurrentVote>): string[] | undefined {
  const net = netWeight([...votes.values()]);
  if (Math.abs(net) < DECISIVE_NET) return undefined;
  const loses = net > 0 ? wouldPass : wouldGate;
  return [...votes].flatMap(([lens, vote]) => (loses(vote) ? [lens] : []));
}
