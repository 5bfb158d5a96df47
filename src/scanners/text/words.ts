/** Tells words from random letters with a letter-trigram table, which `scripts/scorer/train-letters.ts` fits. */
import letters from './letters.json' with { type: 'json' };

/** The table is indexed by three symbols: the 26 letters, and one for the start of a word. */
export const EDGE = 26;
export const SYMBOLS = 27;
/** Each entry is one character: how much likelier the third letter is in words than by chance, in half bits. */
export const ZERO_CODE = 0x6d;
export const STEPS_PER_BIT = 2;

const MIN_WORD_LENGTH = 3;
const MIN_BITS_PER_LETTER = -0.25;
/** Random text changes case, or turns to digits, every other character. Words seldom do. */
const BITS_PER_BREAK = 2;

const isUpper = (code: number): boolean => code >= 0x41 && code <= 0x5a;
const isLower = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

export interface WordProfile {
  /** The share of the letters and digits that spell pronounceable words. */
  readonly share: number;
  /** The evidence for words over random characters, in bits. It is negative for random text. */
  readonly bits: number;
  /** Runs of digits, and of letters in one case but for a capital. */
  readonly runs: number;
  readonly longestWord: number;
}

function endOfRun(value: string, start: number): number {
  const first = value.charCodeAt(start);
  const belongs = isDigit(first) ? isDigit : isUpper(first) && isUpper(value.charCodeAt(start + 1)) ? isUpper : isLower;
  let end = start + 1;
  while (belongs(value.charCodeAt(end))) end++;
  // In `HTTPServer`, the last capital starts the next word.
  return belongs === isUpper && isLower(value.charCodeAt(end)) ? end - 1 : end;
}

function letterBits(value: string, start: number, end: number): number {
  let steps = 0;
  let context = EDGE * SYMBOLS + EDGE;
  for (let at = start; at < end; at++) {
    const index = context * SYMBOLS + (value.charCodeAt(at) | 0x20) - 0x61;
    steps += letters.trigrams.charCodeAt(index) - ZERO_CODE;
    context = index % (SYMBOLS * SYMBOLS);
  }
  return steps / STEPS_PER_BIT;
}

export function profileWords(value: string): WordProfile {
  let [characters, inWords, bits, runs, longestWord, lastEnd] = [0, 0, 0, 0, 0, -1];
  for (let at = 0; at < value.length; ) {
    const code = value.charCodeAt(at);
    if (!isLower(code) && !isUpper(code) && !isDigit(code)) {
      at++;
      continue;
    }
    const end = endOfRun(value, at);
    const length = end - at;
    const runBits = isDigit(code) ? 0 : letterBits(value, at, end);
    if (!isDigit(code) && length >= MIN_WORD_LENGTH && runBits >= length * MIN_BITS_PER_LETTER) {
      inWords += length;
      longestWord = Math.max(longestWord, length);
    }
    bits += runBits - (at === lastEnd && length < MIN_WORD_LENGTH ? BITS_PER_BREAK : 0);
    characters += length;
    runs++;
    at = lastEnd = end;
  }
  return { share: inWords / Math.max(1, characters), bits, runs, longestWord };
}

/** The share of a value's letters and digits that spell pronounceable words. */
export function wordiness(value: string): number {
  return profileWords(value).share;
}
