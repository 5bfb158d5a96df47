/** What code knows better than the second scorer: the least and the most that its answer may be. */
import { type Fact, type FactId, hasFact } from '../../domain/facts.js';
import { isPassphrase } from '../rules/generic/passphrase.js';
import { lengthWithoutFiller } from '../text/shape.js';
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
const ASKS_TO_BE_REPLACED = /change|your|example|^(?:my_?)?(?:pass(?:word|wd)?|pwd|secret)$/;

/** The scorer alone never lets these pass: code must have a reason that it can name. */
export function leastAnswer(situation: Situation, facts: readonly Fact[]): Answer {
  const { name, value, nearestHost, job, startsService, valueWords, isWellKnown, namesAccount } = situation;
  if (hasFact(facts, ...EXCUSES) || (job && startsService)) return 'opens-unlikely';
  if (isLongAndRandom(situation) && name.strong) return 'opens-likely';
  const isStock = isWellKnown || namesAccount || ASKS_TO_BE_REPLACED.test(valueWords);
  const mayBeLocal = job || startsService || hasFact(facts, 'local-host-nearby') || situation.host === 'local';
  if (name.strong && isChosenPassword(situation) && !isStock && !mayBeLocal) return 'opens-likely';
  if (isLongAndRandom(situation) && name.role === 'auth') return 'opens-maybe';
  if (name.strong && isPassphrase(value) && !isWellKnown) return 'opens-maybe';
  // A weak password is no safer for being weak, once it goes with a real host.
  const isWeak = name.role === 'password' && (isWellKnown || namesAccount) && !ASKS_TO_BE_REPLACED.test(valueWords);
  return isWeak && nearestHost === 'remote' && !startsService ? 'opens-maybe' : 'opens-unlikely';
}

/** A hint in a form, a proxy's target, a salt for ids, and the key that a page sends its analytics with. */
const NO_SECRET =
  /^placeholder_|^(?:fastcgi|proxy|uwsgi|scgi|grpc)_pass$|hash_?ids?_salt|(?:segment|rudder\w*|analytics)_write_key/;
/** A name that promises no credential, and says what it holds instead. */
const SOMETHING_ELSE = /(?:^|_)(?:test|dummy|fake|mock|example|sample)_|_(?:ids?|hash|data)$/;
/** In a list of ciphers, an Amazon resource's name or a package's coordinates, a colon assigns nothing. */
const IN_COLON_LIST = /:!\w+:$|\barn:aws[\w:/-]*:$|["'][a-z]+(?:\.[\w-]+)+:$(?<=mplementation.*)/;
/** What Crowdin writes in place of a text while it is being translated. */
const TRANSLATION_ID = /^crwdns\d+:/;
const ROW_KEY = /(?:primary|foreign|unique|index|parent)_key$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MINIFIED_LINE_LENGTH = 1000;
const WORDS_AND_NUMBER = /^\w+(?: \w+)? ?\d+\W?$/;
/** Three words or more, as a pattern or a validation rule joins them. */
const ALTERNATIVES = /^[a-z_?]{2,}(?:\|[a-z_?]{2,}){2,}$/;
const FOREIGN_WORDS = /[^\0-\xff]{3}/;
/** A byte or two, which code repeats to pad a buffer. */
const FILLER_BYTES = /^(?:\\x[\da-f]{2}){1,2}$/i;
/** In a manifest, a bare `secret:` names a stored secret, as Kubernetes and Compose spell their names. */
const RESOURCE_NAME = /^[a-z]+(?:-[a-z]+){1,2}$/;

function isLabel({ value, shape, dialect }: Situation, facts: readonly Fact[]): boolean {
  if (ALTERNATIVES.test(value)) return true;
  if (shape === 'random') return false;
  if (hasFact(facts, 'in-translations')) return true;
  const isSentence = value.includes(' ') && !isPassphrase(value) && !WORDS_AND_NUMBER.test(value);
  return ['code', 'data', 'prose'].includes(dialect) && (isSentence || FOREIGN_WORDS.test(value));
}

function opensNothing(situation: Situation, facts: readonly Fact[]): boolean {
  const { name, value, before, path } = situation;
  if (hasFact(facts, 'link-to-media', 'enum-member') || isLabel(situation, facts)) return true;
  if (NO_SECRET.test(name.words) || (!name.strong && SOMETHING_ELSE.test(name.words))) return true;
  if (FILLER_BYTES.test(value) || (name.words === 'secret' && /\.ya?ml$/.test(path) && RESOURCE_NAME.test(value))) {
    return true;
  }
  const isMinified = situation.passage.before.length + situation.passage.after.length > MINIFIED_LINE_LENGTH;
  if (TRANSLATION_ID.test(value) || (isMinified && name.role === 'related')) return true;
  const isRowId = name.role === 'key' && (situation.match.form === 'element' || ROW_KEY.test(name.words));
  if (isRowId && UUID.test(value)) return true;
  const isAlphabet = value.includes('-') && lengthWithoutFiller(value.replaceAll('-', '')) === 0;
  return isAlphabet || IN_COLON_LIST.test(before) || (path.endsWith('.plist') && before.endsWith('<key>'));
}

export function mostAnswer(situation: Situation, facts: readonly Fact[]): Answer {
  if (opensNothing(situation, facts)) return 'opens-unlikely';
  const { name } = situation;
  const onlyMentions = !name.strong && (name.role === 'related' || name.role === 'session');
  return onlyMentions || hasFact(facts, 'settings-template', 'shown-as-example') ? 'opens-maybe' : 'opens-likely';
}
