/** Uses of a credential's name in which the value is known to open nothing, whatever the second scorer says. */
import { type Fact, hasFact } from '../../domain/facts.js';
import { isPassphrase } from '../rules/generic/passphrase.js';
import { lengthWithoutFiller } from '../text/shape.js';
import type { Situation } from './surroundings/index.js';

/** A hint in a form, a proxy's target, a salt for ids, and the key that a page sends its analytics with. */
const NO_SECRET =
  /^placeholder_|^(?:fastcgi|proxy|uwsgi|scgi|grpc)_pass$|hash_?ids?_salt|(?:segment|rudder\w*|analytics)_write_key/;
/** A name that promises no credential, and says what it holds instead. */
const SOMETHING_ELSE = /(?:^|_)(?:test|dummy|fake|mock|example|sample)_|_(?:ids?|hash|data)$/;
/** In a list of ciphers, an Amazon resource's name, a CSS selector or a package's coordinates, a colon assigns nothing. */
const ASSIGNS_NOTHING =
  /\[type=\W?\w+\W?\]:$|:!\w+:$|\barn:aws[\w:/-]*:$|["'][a-z]+(?:\.[\w-]+)+:$(?<=mplementation.*)/;
/** What Crowdin writes in place of a text while it is being translated. */
const TRANSLATION_ID = /^crwdns\d+:/;
const ROW_KEY = /(?:primary|foreign|unique|index|parent)_key$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MINIFIED_LINE_LENGTH = 1000;
/** A generated parser packs its table of tokens into one long string, in marks that no issuer's token has. */
const PACKED_TABLE = /(?:[!#$^;[\]{}][^!#$^;[\]{}]*){8}/;
const MAX_PUNCTUATED_TOKEN = 128;
const WORDS_AND_NUMBER = /^\w+(?: \w+)? ?\d+\W?$/;
/** Three words or more, as a pattern or a validation rule joins them. */
const ALTERNATIVES = /^[a-z_?]{2,}(?:\|[a-z_?]{2,}){2,}$/;
/** The name of a variable that holds a credential, given as an argument in place of the credential. */
const VARIABLE_NAME = /^\w+_(?:SECRET|TOKEN|KEY|PASSWORD|ID)$/;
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

function isData({ name, value, length, passage, match }: Situation): boolean {
  const isMinified = passage.before.length + passage.after.length > MINIFIED_LINE_LENGTH;
  if (isMinified && name.role === 'related') return true;
  if (name.role === 'token' && length > MAX_PUNCTUATED_TOKEN && PACKED_TABLE.test(value)) return true;
  if (name.role === 'key' && UUID.test(value) && (match.form === 'element' || ROW_KEY.test(name.words))) return true;
  const isAlphabet = value.includes('-') && lengthWithoutFiller(value.replaceAll('-', '')) === 0;
  return isAlphabet || TRANSLATION_ID.test(value) || FILLER_BYTES.test(value);
}

function namesSomethingElse({ name, value, before, path, match }: Situation): boolean {
  if ((match.form === 'pair' || match.form === 'login') && VARIABLE_NAME.test(value)) return true;
  if (NO_SECRET.test(name.words) || (!name.strong && SOMETHING_ELSE.test(name.words))) return true;
  if (name.words === 'secret' && /\.ya?ml$/.test(path) && RESOURCE_NAME.test(value)) return true;
  // Phoenix only derives keys with it, from a secret that is kept elsewhere.
  if (name.words === 'signing_salt' && /\.exs?$/.test(path)) return true;
  return ASSIGNS_NOTHING.test(before) || (path.endsWith('.plist') && before.endsWith('<key>'));
}

export const opensNothing = (situation: Situation, facts: readonly Fact[]): boolean =>
  hasFact(facts, 'link-to-media', 'enum-member') ||
  isLabel(situation, facts) ||
  isData(situation) ||
  namesSomethingElse(situation);
