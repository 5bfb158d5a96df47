/** The second question about a value with no format: does it open anything? */
import { type Fact, type FactId, fact, hasFact } from '../../domain/facts.js';
import { isPassphrase } from '../rules/generic/passphrase.js';
import { isTestOrDocs } from '../text/path-class.js';
import { isLongAndRandom } from './overrule.js';
import type { Evidence } from './scorer/evidence.js';
import type { Scorers } from './scorer/index.js';
import { scoredFact } from './scorer/model.js';
import { type Situation, situate, situationFacts } from './surroundings/index.js';
import { type Excerpt, passageOf } from './surroundings/passage.js';
import { headingsOf, isDevelopmentFile, isSeed } from './surroundings/sections.js';

type Answer = 'opens-unlikely' | 'opens-maybe' | 'opens-likely';

const ANSWERS: readonly Answer[] = ['opens-unlikely', 'opens-maybe', 'opens-likely'];
/** Where even a generated value often opens nothing, so that the scorer decides alone. */
const EXCUSES: readonly FactId[] = [
  'development-section',
  'development-file',
  'seed-data',
  'settings-template',
  'commented-out',
  'shown-as-example',
];
const ASKS_TO_BE_REPLACED = /change|your|example|^(?:my_?)?(?:pass(?:word|wd)?|pwd|secret)$/;

const FOR_TESTS = /(?:^|_)(?:test|dummy|fake|mock|example|sample|placeholder)_/;
const WORDS_AND_NUMBER = /^\w+(?: \w+)? ?\d+\W?$/;

/** A vague name that says what it is for, or words that are no passphrase. */
function isNoSecret({ name, value, shape, dialect }: Situation): boolean {
  if (!name.strong && FOR_TESTS.test(name.words)) return true;
  const holdsLabels = dialect === 'code' || dialect === 'data' || dialect === 'prose';
  return (
    holdsLabels && shape !== 'random' && value.includes(' ') && !isPassphrase(value) && !WORDS_AND_NUMBER.test(value)
  );
}

/** The scorer alone never lets these pass: code must have a reason that it can name. */
function leastAnswer(situation: Situation, facts: readonly Fact[]): Answer {
  const { name, nearestHost, job, startsService, valueWords, shape, isWellKnown, namesAccount } = situation;
  if (hasFact(facts, ...EXCUSES) || (job && startsService)) return 'opens-unlikely';
  if (isLongAndRandom(situation))
    return name.strong ? 'opens-likely' : name.role === 'auth' ? 'opens-maybe' : 'opens-unlikely';
  if (name.strong && isPassphrase(situation.value) && !hasFact(facts, 'in-translations', 'well-known-default'))
    return 'opens-maybe';
  // A weak password is no safer for being weak, once it goes with a real host.
  const isWeakPassword =
    name.role === 'password' &&
    shape !== 'filler' &&
    (isWellKnown || namesAccount) &&
    !ASKS_TO_BE_REPLACED.test(valueWords);
  return isWeakPassword && nearestHost === 'remote' && !startsService ? 'opens-maybe' : 'opens-unlikely';
}

/** The answer, and what a reviewer should know of the surroundings. */
export function accessOf(evidence: Evidence, excerpt: Excerpt, scorers: Scorers): Fact[] {
  const situation = situate(evidence, passageOf(excerpt, evidence.path));
  const facts = situationFacts(situation).map((id) => fact(id));
  if (hasFact(facts, 'link-to-media', 'enum-member') || isNoSecret(situation))
    return [...facts, fact('opens-unlikely')];
  const model = scorers.access();
  const score = model.score(situation);
  const level = [model.weights.raiseFrom, model.weights.blockFrom].filter((from) => score.probability >= from).length;
  const least = leastAnswer(situation, facts);
  const answer = ANSWERS.indexOf(least) > level ? fact(least) : scoredFact(ANSWERS[level] as Answer, score);
  return answer.id === 'opens-unlikely' ? [...facts, answer] : [answer, ...facts];
}

/** Code compares a wrong user's password with such a hash, so that signing in always takes as long. */
const DECOY = /dummy|fake|decoy|timing/i;

export function hashFact(path: string, excerpt: Excerpt | undefined): FactId {
  if (!excerpt) return isTestOrDocs(path) ? 'hash-in-fixture' : 'password-hash';
  const passage = passageOf(excerpt, path);
  const headings = headingsOf(passage);
  const isMadeUp =
    isSeed(path, headings) || isDevelopmentFile(path) || DECOY.test([passage.before, ...headings].join());
  return isMadeUp ? 'hash-in-fixture' : 'password-hash';
}
