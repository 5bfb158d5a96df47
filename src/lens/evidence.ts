/** A vote to let a secret pass, and any challenge, counts only on evidence that code can find. */

import { benignFacts } from '../domain/facts.js';
import { type Masked, partOf } from '../domain/masked.js';
import type { Ballot, Move } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { type CurrentVote, wouldGate, wouldPass } from '../quantify/tally.js';

/** A secret as it is put before the lenses. */
export interface SecretUnderReview extends Secret {
  /** What the rest of its file does with the variable that holds it. */
  readonly uses?: readonly Masked[];
}

/** Anything shorter is found in every context. */
const MIN_QUOTE_LENGTH = 4;

/** The quote as the card has it, if it is there and says something. */
export function findQuote({ context, locations, uses = [] }: SecretUnderReview, cited: string): Masked | undefined {
  const quote = cited.trim();
  if (quote.replace(/\[SECRET\]|[\s*]/g, '').length < MIN_QUOTE_LENGTH) return undefined;
  const texts = [context, ...locations.slice(0, 1).map(({ path }) => path), ...uses];
  return texts.map((text) => partOf(text, quote)).find((found) => found !== undefined);
}

function citesEvidence(secret: SecretUnderReview, evidence: readonly string[]): boolean {
  return evidence.some((cited) => secret.facts.some(({ id }) => id === cited) || findQuote(secret, cited));
}

/** What speaks against a secret is no ground for letting it pass. */
function citesMitigation(secret: SecretUnderReview, evidence: readonly string[]): boolean {
  return citesEvidence({ ...secret, facts: benignFacts(secret.facts) }, evidence);
}

/** A challenge needs evidence. It must be benign if the challenge speaks for letting the secret pass. */
function backsChallenge(secret: SecretUnderReview, aimedAt: CurrentVote, move: Move): boolean {
  const { vote, severity = 'P2', evidence } = move;
  const isForPassing = vote ? wouldPass({ vote, severity }) : wouldGate(aimedAt);
  return (isForPassing ? citesMitigation : citesEvidence)(secret, evidence);
}

/** Why an AGREE or a CHALLENGE cannot count, if it cannot. `votes` are those that stood when it was made. */
export function faultOfMove(
  move: Move,
  secret: SecretUnderReview,
  votes: ReadonlyMap<string, CurrentVote>,
): 'target' | 'evidence' | undefined {
  if (move.kind !== 'AGREE' && move.kind !== 'CHALLENGE') return undefined;
  const aimedAt = move.target === move.lens ? undefined : votes.get(move.target ?? '');
  if (!aimedAt) return 'target';
  return move.kind === 'AGREE' || backsChallenge(secret, aimedAt, move) ? undefined : 'evidence';
}

export function checkBallot(secret: SecretUnderReview, ballot: Ballot): Ballot {
  // The offline reviewer derives a severity from the facts, so only a model's needs backing.
  const needsEvidence = ballot.by === 'model' ? wouldPass(ballot) : ballot.vote === 'FALSE_POSITIVE';
  return !needsEvidence || citesMitigation(secret, ballot.evidence) ? ballot : { ...ballot, abstained: true };
}
