/** What code knows better than the second scorer: the least and the most that its answer may be. */
import { type Fact, type FactId, hasFact } from '../../domain/facts.js';
import { isPassphrase } from '../rules/generic/passphrase.js';
import { opensNothing } from './opens-nothing.js';
import { isChosenPassword, isLongAndRandom } from './overrule.js';
import type { Situation } from './surroundings/index.js';

/** From the mildest up. */
export const ANSWERS = ['opens-unlikely', 'opens-maybe', 'opens-likely'] as const;
export type Answer = (typeof ANSWERS)[number];

/** Where even a generated value often opens nothing. */
const EXCUSES: readonly FactId[] = [
  'development-section',
  'development-file',
  'seed-data',
  'settings-template',
  'commented-out',
  'shown-as-example',
];
/** A prefix and a count, or the name of a constant. */
const STUB = /_1234?5?6?$|^[A-Z\d]+(?:_[A-Z\d]+)+$/;
const ASKS_TO_BE_REPLACED = /change|your|example|^(?:my_?)?(?:pass(?:word|wd)?|pwd|secret)$/;

/** Nobody chooses a token, and a short one is often an id. Of two strings in a row, the second is often a name too. */
function isPlainlyChosen(situation: Situation): boolean {
  const { name, match, value } = situation;
  if (!name.strong || name.role === 'token' || match.form === 'pair') return false;
  return !STUB.test(value) && isChosenPassword(situation);
}

/** The scorer alone never lets these pass: code must have a reason that it can name. */
export function leastAnswer(situation: Situation, facts: readonly Fact[]): Answer {
  const { name, value, nearestHost, job, startsService, valueWords, isWellKnown, namesAccount } = situation;
  if (hasFact(facts, ...EXCUSES) || (job && startsService)) return 'opens-unlikely';
  if (isLongAndRandom(situation) && name.strong) return 'opens-likely';
  const isStock = isWellKnown || namesAccount || ASKS_TO_BE_REPLACED.test(valueWords);
  const mayBeLocal = job || startsService || hasFact(facts, 'local-host-nearby') || situation.host === 'local';
  if (isPlainlyChosen(situation) && !isStock && !mayBeLocal) return 'opens-likely';
  if (isLongAndRandom(situation) && name.role === 'auth') return 'opens-maybe';
  if (name.strong && isPassphrase(value) && !isWellKnown) return 'opens-maybe';
  // A weak password is no safer for being weak, once it goes with a real host.
  const isWeak = name.role === 'password' && (isWellKnown || namesAccount) && !ASKS_TO_BE_REPLACED.test(valueWords);
  return isWeak && nearestHost === 'remote' && !startsService ? 'opens-maybe' : 'opens-unlikely';
}

/** Phoenix writes a key here for development, and its settings for production replace it. */
const isFrameworkDefault = ({ path, name }: Situation): boolean =>
  /(?:^|\/)config\/config\.exs$/.test(path) && name.words === 'secret_key_base';

export function mostAnswer(situation: Situation, facts: readonly Fact[]): Answer {
  if (opensNothing(situation, facts)) return 'opens-unlikely';
  const { name } = situation;
  const onlyMentions = !name.strong && (name.role === 'related' || name.role === 'session');
  const isThereToReplace = hasFact(facts, 'settings-template', 'shown-as-example') || isFrameworkDefault(situation);
  return onlyMentions || isThereToReplace ? 'opens-maybe' : 'opens-likely';
}
