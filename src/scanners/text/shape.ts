/** What a value's characters say: random, words, or filler. */
import { profileWords } from './words.js';

export { wordiness } from './words.js';

export type Shape = 'filler' | 'words' | 'weak' | 'random';

const MIN_RUN = 4;
const MIN_SEQUENCE = 5;
const FILLER_WORDS = /example|sample|placeholder|redacted|changeme|your|dummy|insert|replace/gi;
const MIN_RANDOM_LENGTH = 12;
const MIN_RANDOM_ENTROPY = 2;
const MIN_WORDINESS = 0.7;
/** Random text of a token's length reaches this much evidence for words a few times in a million. */
const MIN_WORD_BITS = 12;
/** Below `MIN_WORD_BITS`, a value that leans this far towards words was still probably chosen by a person. */
const MIN_CHOSEN_BITS = 6;

/** How many characters are left when repeats (`xxxx`), sequences (`12345`) and words like `example` are taken out. */
export function lengthWithoutFiller(value: string): number {
  const text = value.replace(FILLER_WORDS, '').toLowerCase();
  let length = text.length;
  for (let start = 0; start < text.length - 1; ) {
    const step = text.charCodeAt(start + 1) - text.charCodeAt(start);
    let end = start + 2;
    while (end < text.length && text.charCodeAt(end) - text.charCodeAt(end - 1) === step) end++;
    const isFiller = Math.abs(step) <= 1 && end - start >= (step === 0 ? MIN_RUN : MIN_SEQUENCE);
    if (isFiller) length -= end - start;
    start = isFiller ? end : end - 1;
  }
  return length;
}

const counts = new Uint32Array(256);

/** Shannon entropy in bits per character. */
export function entropy(value: string): number {
  for (let at = 0; at < value.length; at++) (counts[value.charCodeAt(at) & 0xff] as number)++;
  let bits = 0;
  for (let at = 0; at < value.length; at++) {
    const slot = value.charCodeAt(at) & 0xff;
    const share = (counts[slot] as number) / value.length;
    if (share > 0) bits -= share * Math.log2(share);
    counts[slot] = 0;
  }
  return bits;
}

export function shapeOf(value: string): Shape {
  const substance = lengthWithoutFiller(value);
  if (substance < value.length / 2 && substance < 2 * MIN_RANDOM_LENGTH) return 'filler';
  const { share, bits } = profileWords(value);
  if (share >= MIN_WORDINESS && bits >= Math.min(MIN_WORD_BITS, value.length * 0.75)) return 'words';
  const isRandom = substance >= MIN_RANDOM_LENGTH && bits < MIN_CHOSEN_BITS && entropy(value) >= MIN_RANDOM_ENTROPY;
  return isRandom ? 'random' : 'weak';
}

const MIN_GENERATED_LENGTH = 8;
const MAX_GENERATED_BITS_EACH = -1.5;
/** Foreign words and acronyms score below English, yet well above random letters, which get about -2.5. */
const MIN_NAME_BITS_EACH = -0.75;
const MIN_NAME_RUN = 3;

/** What people type to look random: a word in disguise, a walk along the keyboard, or a group over again. */
const TYPED =
  /p[a@4][s$5]{2}w[o0]rd|[s$5][e3]cr[e3][t7]|[a@4]dm[i1]n|qwert(?:y(?:uiop)?)?|poiuy(?:trewq)?|asdf(?:gh(?:jkl)?)?|lkjhg(?:fdsa)?|zxcv(?:bnm)?|mnbvc(?:xz)?|1qaz|2wsx|1q2w3e(?:4r)?|(.{4,8})\1+/gi;
/** Short parts, as in the name of a package or a label. */
const SLUG = /^[a-z\d]{1,10}(?:[._-][a-z\d]{1,10}){2,}$/;
const MIN_SLUG_WORD = 6;
const MAX_PART_LENGTH = 24;
const MIN_PLAIN_SHARE = 0.7;

export function isTyped(value: string): boolean {
  const rest = value.replace(TYPED, '');
  return rest.length < value.length && lengthWithoutFiller(rest) < Math.min(MIN_RANDOM_LENGTH, value.length / 2);
}

const PLAIN_PART = /^(?:[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*|[A-Z]+)\d{0,2}$/;
/** How Google writes an app password. */
const LETTER_GROUPS = /^[a-z]{4}(?: [a-z]{4}){3}$/;
const ESCAPED_TEXT = /(?:\\[uU][\dA-Fa-f]{4,8} ?){3}/;

/** A sentence in any language, or a path: parts that are written as words are, whatever their letters. */
function isPhraseOrPath(value: string): boolean {
  if (ESCAPED_TEXT.test(value)) return true;
  if (!/ |\/.*\//.test(value) || LETTER_GROUPS.test(value)) return false;
  const parts = value.match(/[A-Za-z\d]+/g) ?? [];
  const plain = parts.filter((part) => part.length > 1 && part.length <= MAX_PART_LENGTH && PLAIN_PART.test(part));
  return plain.length > 1 && plain.join('').length >= parts.join('').length * MIN_PLAIN_SHARE;
}

/**
 * `shapeOf` gives a token the benefit of the doubt. A value with no format gets none: to count as random it must not
 * read like a name in any language. It may be as short as generated passwords are.
 */
export function passwordShapeOf(value: string): Shape {
  const shape = shapeOf(value);
  if (shape === 'words' || shape === 'filler') return shape;
  if (/[^\0-\x7f]/.test(value) || isTyped(value) || isPhraseOrPath(value)) return 'weak';
  const { bits, runs, longestWord } = profileWords(value);
  if (longestWord >= MIN_SLUG_WORD && SLUG.test(value) && /[g-z]/.test(value)) return 'weak';
  if (shape === 'random') {
    const letters = value.replace(/[^A-Za-z]/g, '').length;
    const isName =
      letters > value.length / 2 && runs * MIN_NAME_RUN <= value.length && bits > letters * MIN_NAME_BITS_EACH;
    return isName ? 'weak' : 'random';
  }
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);
  return isMixed && value.length >= MIN_GENERATED_LENGTH && bits <= value.length * MAX_GENERATED_BITS_EACH
    ? 'random'
    : 'weak';
}

const BASE64 = /^(?:[A-Za-z\d+/]{4})+(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
const PRINTABLE = /^[ -~]{5,}\n?$/;

/** Base64 makes `admin:admin` look random. */
export function textInBase64(value: string): string | undefined {
  const text = BASE64.test(value) ? Buffer.from(value, 'base64').toString('latin1') : '';
  return PRINTABLE.test(text) ? text.trimEnd() : undefined;
}
