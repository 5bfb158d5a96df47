/** Checks a lens's moves before they count. What fails is kept as a remark, so the record stays whole. */
import type { Move } from '../domain/review.js';
import { faultOfMove } from '../lens/evidence.js';
import type { Dispute } from '../lens/reviewer.js';

/** A lens has one vote, so only its first AGREE, CHALLENGE or HOLD in a turn counts. */
export function checkMoves(moves: readonly Move[], { secret, votes }: Dispute): Move[] {
  let hasSpoken = false;
  return moves.map((move) => {
    const isOnVotes = move.kind !== 'CONNECT' && move.kind !== 'SURFACE';
    const connectsNothing = move.kind === 'CONNECT' && (!move.target || move.target === secret.id);
    if (connectsNothing || faultOfMove(move, secret, votes) || (isOnVotes && hasSpoken))
      return { ...move, kind: 'SURFACE', target: undefined, vote: undefined, severity: undefined };
    hasSpoken ||= isOnVotes;
    return move;
  });
}
