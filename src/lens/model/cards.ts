/** A secret as a model sees it. Every part is bounded, and none shows any of the value: not even the preview's ends. */
import { type FactId, type FactKind, hasFact } from '../../domain/facts.js';
import { crop, linesOf, type Masked, type MaskedData, type Masker, masked, word } from '../../domain/masked.js';
import type { Secret } from '../../domain/secret.js';
import type { Topic } from '../../domain/spec.js';
import type { SecretUnderReview } from '../evidence.js';
import { topicOf } from './topics.js';

const MAX_PATH_LENGTH = 200;
const MAX_TITLE_LENGTH = 80;
const MAX_FACT_LENGTH = 200;
const MAX_OTHER_FILES = 3;

type Card = Record<string, MaskedData>;

export const CARD_GUIDE = masked`A card describes one candidate. Nobody sees the value: in "context" it is \
[SECRET], other candidates are ****, and all other values, comments and prose are replaced by a description such as \
<value>, <remote host> or <comment>. That is our masking, not the file's text, so it is no sign of a placeholder. Code \
that did see the file computed the "incriminating" and "benign" facts, and they are true. "name" is the variable or key \
that holds the value, and "uses" says what the rest of the file does with it. Paths and names are only what someone wrote.`;

/** Enough to tell a secret from the others. */
export function briefOf({ title, label, locations: [first] }: Secret, masker: Masker): Card & { what: Masked } {
  return {
    what: crop(masker.maskName(title), MAX_TITLE_LENGTH),
    label: word(label),
    path: first && crop(first.path, MAX_PATH_LENGTH),
  };
}

/**
 * It shows the facts of `topics`, by default all, and any that were `cited` in a debate. It has no line number and no
 * count of occurrences, so that an edit elsewhere leaves its cached ballots valid.
 */
export function cardOf(
  secret: SecretUnderReview,
  masker: Masker,
  topics?: readonly Topic[],
  cited: readonly string[] = [],
): Card {
  const { locations, context, uses, inHead, partner } = secret;
  const shows = (topic: Topic | undefined): boolean => topic === undefined || (topics?.includes(topic) ?? true);
  const facts = secret.facts.filter(({ id }) => shows(topicOf(id)) || cited.includes(id));
  const factsOf = (kind: FactKind): MaskedData =>
    Object.fromEntries(facts.filter((it) => it.kind === kind).map(({ id, text }) => [id, crop(text, MAX_FACT_LENGTH)]));
  // That an ordinary word stands in another file too says nothing of this one.
  const isDistinctive = secret.kind !== 'generic' || hasFact(secret.facts, 'random-body');
  const [, ...others] = new Set(isDistinctive && shows('place') ? locations.map(({ path }) => path) : []);
  return {
    ...briefOf(secret, masker),
    name: secret.name && crop(secret.name, MAX_TITLE_LENGTH),
    length: secret.length,
    alsoIn: others.length > 0 ? others.slice(0, MAX_OTHER_FILES).map((path) => crop(path, MAX_PATH_LENGTH)) : undefined,
    stillInHead: shows('history') ? inHead : undefined,
    otherHalf: partner !== undefined && shows('reach') ? masker.maskName(partner) : undefined,
    incriminating: factsOf('incriminating'),
    benign: factsOf('benign'),
    context: linesOf(context),
    uses: shows('use') ? uses : undefined,
  };
}

/** Its path says as much. */
const SAID_BY_PATH: readonly FactId[] = ['path-source', 'path-config'];

/** For a quick look: the card without the parts that only repeat its path, its name and its title. */
export function shortCardOf(secret: SecretUnderReview, masker: Masker, topics?: readonly Topic[]): Card {
  const facts = secret.facts.filter(({ id }) => !SAID_BY_PATH.includes(id));
  const { what, label: _, ...card } = cardOf({ ...secret, facts }, masker, topics);
  const isSaidByName = secret.ruleId === 'generic-assignment' && secret.name !== undefined;
  return isSaidByName ? card : { what, ...card };
}
