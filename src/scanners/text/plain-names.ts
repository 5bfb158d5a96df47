/** Where syntax allows a name, a secret can stand too: a token can be a key. So a name must also look like one. */
import { tokenLikeSpans } from './look-alikes.js';
import { profileWords } from './words.js';

const NAME = /^[@$#-]{0,2}[\p{L}_$][\p{L}\p{M}\d_.:/$-]{0,119}$/u;
/** As in `Summer2024`. A port or a standard's number is set apart, as in `DB_PORT_5432`. */
const LONG_NUMBER = /(?<![_\d])\d{4}|\d{6}/;
/** As in `k3x9`. Names such as `sha256` and `b64encode` have one group of digits. */
const RESTLESS = /\d[A-Za-z]{1,3}\d/;
/** They are common in names, and read like random letters. */
const ABBREVIATION = /(?:my|ms|n?pg)?sql|ldap|kafka|html|xmlns|pkcs|oauth|oidc|https?|smtp|csrf|mqtt|amqp/gi;
const LONG_NAME = 16;
const RUN = /[A-Za-z\d]{5,}/g;
/** Evidence for words, for each character. Random letters get about -2.5, abbreviations about -1, and words over 0. */
const MIN_BITS_EACH = -0.5;
/** A short abbreviation has no words to make up for it. */
const SLACK_BITS = 7;
const MAX_REMEMBERED = 20_000;

const remembered = new Map<string, boolean>();

function isRandom(run: string): boolean {
  const { bits } = profileWords(run);
  return bits + SLACK_BITS < run.length * MIN_BITS_EACH || (bits < 0 && tokenLikeSpans(run).length > 0);
}

function judge(name: string): boolean {
  if (!NAME.test(name) || LONG_NUMBER.test(name) || RESTLESS.test(name)) return false;
  const words = name.replace(ABBREVIATION, '_');
  return !(words.length >= LONG_NAME && isRandom(words)) && !words.match(RUN)?.some(isRandom);
}

/** `name` must be a string of its own, since it is remembered. */
export function isPlainName(name: string): boolean {
  let verdict = remembered.get(name);
  if (verdict === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    verdict = judge(name);
    remembered.set(name, verdict);
  }
  return verdict;
}
