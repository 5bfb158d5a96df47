/** A vote to let a secret pass, and any challenge, counts only on evidence that code can find. */
import { benignFacts } from '../domain/facts.js';
import type { Masked } from '../domain/masked.js';
import type { Ballot, Vote } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';

/** A secret as it is put before the lenses. */
export interface SecretUnderReview extends Secret {
  /** What the rest of its file does with the variable that holds it. */
  readonly uses?: readonly Masked[];
}

/** Anything shorter is found in every context. */
const MIN_QUOTE_LENGTH = 4;

export function citesEvidence(
  { facts, context, locations, uses = [] }: SecretUnderReview,
  evidence: readonly string[],
): boolean {
  return evidence.some((cited) => {
    if (facts.some(({ id }) => id === cited)) return true;
    const quote = cited.trim();
    const substance = quote.replace(/\[SECRET\]|[\s*]/g, '');
    const texts = [context, locations[0]?.path ?? '', ...uses];
    return substance.length >= MIN_QUOTE_LENGTH && texts.some((text) => text.includes(quote));
  });
}

/** What speaks against a secret is no ground for letting it pass. */
function citesMitigation(secret: SecretUnderReview, evidence: readonly string[]): boolean {
  return citesEvidence({ ...secret, facts: benignFacts(secret.facts) }, evidence);
}

/** A challenge takes the opposite of the vote that it is aimed at, and needs the evidence of that side. */
export function backsChallenge(
  secret: SecretUnderReview,
  aimedAt: Vote | undefined,
  evidence: readonly string[],
): boolean {
  return (aimedAt === 'CONFIRMED_SECRET' ? citesMitigation : citesEvidence)(secret, evidence);
}

/** A confirmed P3 passes just as a false positive does. */
function wouldPass({ vote, severity }: Pick<Ballot, 'vote' | 'severity'>): boolean {
  return vote === 'FALSE_POSITIVE' || (vote === 'CONFIRMED_SECRET' && severity === 'P3');
}

export function checkBallot(secret: SecretUnderReview, ballot: Ballot): Ballot {
  // The offline reviewer derives a severity from the facts, so only a model's needs backing.
  const needsEvidence = ballot.by === 'model' ? wouldPass(ballot) : ballot.vote === 'FALSE_POSITIVE';
  return !needsEvidence || citesMitigation(secret, ballot.evidence) ? ballot : { ...ballot, abstained: true };
}
