/** Words the reason for a status: from the facts that were cited or, where a model voted, in the model's own words. */
import { benignFacts, type Fact } from '../domain/facts.js';
import { asSentence, joinMasked, type Masked, masked, word } from '../domain/masked.js';
import { type CurrentVote, weightOf } from './tally.js';

const MAX_REASONS = 3;

const sentence = (parts: readonly Masked[]): Masked =>
  asSentence(joinMasked([...new Set(parts)].slice(0, MAX_REASONS), '; '));
const textsOf = (facts: readonly Fact[]): Masked[] => facts.map(({ text }) => text);

export const reasonFromFacts = (facts: readonly Fact[]): Masked => sentence(textsOf(facts));

/** That of the most confident of these votes, if a model cast it. */
function modelReason(votes: readonly CurrentVote[]): Masked | undefined {
  const given = votes.filter(({ by, reason }) => by === 'model' && reason !== '');
  const [surest] = given.toSorted((a, b) => weightOf([b]) - weightOf([a]));
  return surest && asSentence(surest.reason);
}

/** Code's reason for a result that it decided, followed by what the model said on the matter. */
export function withModelReason(reason: Masked, votes: readonly CurrentVote[]): Masked {
  const said = modelReason(votes);
  return said ? masked`${reason} The model: ${said}` : reason;
}

function groundsOf(facts: readonly Fact[], votes: readonly CurrentVote[]): Masked[] {
  const cited = facts.filter(({ id }) => votes.some(({ evidence }) => evidence.includes(word(id))));
  return cited.length > 0 ? textsOf(cited) : votes.slice(0, 1).map(({ reason }) => reason);
}

export function reasonToConfirm(facts: readonly Fact[], raising: readonly CurrentVote[], blocks: boolean): Masked {
  const mitigation = blocks ? [] : textsOf(benignFacts(facts).slice(0, 2));
  const grounds = groundsOf(facts, raising).slice(0, MAX_REASONS - Math.sign(mitigation.length));
  const but = mitigation.length > 0 ? [masked`but ${joinMasked(mitigation, ', ')}`] : [];
  return modelReason(raising) ?? sentence([...grounds, ...but]);
}

export function reasonToReject(facts: readonly Fact[], clearing: readonly CurrentVote[]): Masked {
  return modelReason(clearing) ?? sentence(groundsOf(benignFacts(facts), clearing));
}

export function reasonForDoubt(
  facts: readonly Fact[],
  gating: readonly CurrentVote[],
  others: readonly CurrentVote[],
): Masked {
  const undecided = masked`the lenses did not reach a decision`;
  const said = [modelReason(gating), modelReason(others)].filter((reason) => reason !== undefined);
  if (said.length > 0) return joinMasked([asSentence(undecided), ...said], ' ');
  const clearing = others.filter(({ vote }) => vote === 'FALSE_POSITIVE');
  return sentence([
    undecided,
    ...groundsOf(facts, gating).slice(0, 1),
    ...groundsOf(benignFacts(facts), clearing).slice(0, 1),
  ]);
}
