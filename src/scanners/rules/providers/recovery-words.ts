/** A wallet's recovery words: 12 to 24 from BIP 39's English list, of which the last holds a checksum. */

import { wordlist } from '@scure/bip39/wordlists/english.js';
import { crypto } from '../../../domain/on-demand.js';
import { RunFinder } from '../../text/long-runs.js';
import type { Rule, RuleMatch } from '../rule.js';
import { provider } from './provider.js';

const LENGTHS = [24, 21, 18, 15, 12];
const MIN_WORDS = 12;
/** Words such as `seed` and `phrase` are on the list too, so a few may stand at either end. */
const MAX_STRAY_WORDS = 2;
const BITS_PER_WORD = 11;
const MIN_BYTES = MIN_WORDS * 'abc '.length - 1;
const MAX_DISTINCT_IN_SAMPLE = 8;

let numbers: Map<string, number> | undefined;

function numberOf(word: string): number | undefined {
  numbers ??= new Map(wordlist.map((listed, number) => [listed, number]));
  return numbers.get(word.toLowerCase());
}

function hasChecksum(words: readonly string[]): boolean {
  const bits = words.map((word) => numberOf(word)?.toString(2).padStart(BITS_PER_WORD, '0')).join('');
  const sumBits = words.length / 3;
  const entropy = Buffer.from((bits.slice(0, -sumBits).match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  return (
    crypto().createHash('sha256').update(entropy).digest().readUInt8() >> (8 - sumBits) ===
    Number.parseInt(bits.slice(-sumBits), 2)
  );
}

function phraseIn(run: readonly RegExpExecArray[], offset: number): RuleMatch[] {
  const length = LENGTHS.find((it) => it <= run.length);
  if (length === undefined || run.length > length + MAX_STRAY_WORDS) return [];
  for (let first = run.length - length; first >= 0; first--) {
    const part = run.slice(first, first + length);
    const words = part.map(([word]) => word.toLowerCase());
    const isDictionary = words.every((word, at) => at === 0 || word > (words[at - 1] as string));
    if (isDictionary || !hasChecksum(words)) continue;
    const [head, last] = [part[0], part.at(-1)] as [RegExpExecArray, RegExpExecArray];
    // Test vectors and development chains repeat a few words.
    const facts = [new Set(words).size <= MAX_DISTINCT_IN_SAMPLE ? 'vendor-sample' : 'checksum-valid'] as const;
    return [{ start: offset + head.index, end: offset + last.index + last[0].length, value: words.join(' '), facts }];
  }
  return [];
}

/** Each run of listed words that holds a phrase, however the words are numbered, quoted or wrapped. */
function readPhrases({ index, 0: text }: RegExpExecArray): RuleMatch[] {
  const runs: RegExpExecArray[][] = [[]];
  for (const word of text.matchAll(/[A-Za-z]+/g)) {
    if (numberOf(word[0]) === undefined) runs.push([]);
    else runs.at(-1)?.push(word);
  }
  return runs.flatMap((run) => phraseIn(run, index));
}

const isLetter = (byte: number): boolean => byte >= 0x61 && byte <= 0x7a;

function belongs(bytes: Buffer, at: number): boolean {
  const byte = bytes[at] as number;
  return isLetter(byte) || (byte === 0x20 && at + 1 < bytes.length && isLetter(bytes[at + 1] as number));
}

/** Prose has a word of one or two letters, or of more than eight, long before it has this many that could be listed. */
function hasEnoughWords(bytes: Buffer, from: number, to: number): boolean {
  for (let at = from, wordStart = from, inRow = 0; at < to; at++) {
    if (bytes[at] !== 0x20) continue;
    inRow = at - wordStart >= 3 && at - wordStart <= 8 ? inRow + 1 : 0;
    if (inRow === MIN_WORDS - 1) return true;
    wordStart = at + 1;
  }
  return false;
}

function addStarts(bytes: Buffer, from: number, to: number, starts: number[]): void {
  for (let start = from; start + MIN_BYTES <= to; ) {
    let at = start + MIN_BYTES - 1;
    while (at >= start && belongs(bytes, at)) at--;
    if (at < start) {
      for (at = start + MIN_BYTES; at < to && belongs(bytes, at); ) at++;
      if (hasEnoughWords(bytes, start, at)) starts.push(bytes[start] === 0x20 ? start + 1 : start);
    }
    start = at + 1;
  }
}

const LETTERS_AND_SPACES = new RunFinder('abcdefghijklmnopqrstuvwxyz ', MIN_BYTES);

/** Where each long stretch of small letters and single spaces starts. */
function locateWords(bytes: Buffer, from: number, to: number): number[] {
  const starts: number[] = [];
  const runs = LETTERS_AND_SPACES.find(bytes, from, to);
  for (let at = 0; at < runs.length; at += 2) addStarts(bytes, runs[at] as number, runs[at + 1] as number, starts);
  return starts;
}

const SHARED = { reference: 'https://github.com/bitcoin/bips/blob/master/bip-0039.mediawiki', reach: 'near' } as const;
const LIST_HEADS = ['mnemonic', 'seed phrase', 'seed_phrase', 'seedphrase', 'seed words', 'recovery', 'wallet'];
/** Of several that stand together, the last one reads the list. */
const HEAD = LIST_HEADS.join('|');

export const recoveryWordRules: readonly Rule[] = [
  provider({
    id: 'wallet-recovery-phrase',
    title: 'Wallet recovery phrase',
    anchors: [],
    locate: locateWords,
    pattern: /(?<![a-z] ?)(?=[a-z ]{0,200}?(?:[a-z]{3,8} ){11})[a-z](?:[a-z]| (?=[a-z])){46,600}/,
    extract: readPhrases,
    ...SHARED,
    examples: ['{bip39:12}', 'const words = "{bip39:24}";'],
    nearMisses: [`${'abandon '.repeat(11)}about`, 'one two three four five six seven eight nine ten eleven twelve'],
  }),
  provider({
    id: 'wallet-recovery-list',
    title: 'Wallet recovery words in a list',
    anchors: LIST_HEADS,
    pattern: new RegExp(String.raw`(?<![a-z])(?:${HEAD})(?![^]{0,40}(?:${HEAD}))[\w\s"',.:=()[|*#-]{60,900}`, 'i'),
    extract: (found) => readPhrases(found).filter(({ start, end, value }) => found.input.slice(start, end) !== value),
    ...SHARED,
    examples: ['Recovery words:\n{bip39-list:12}\n'],
    nearMisses: ['Recovery steps:\n1. open\n2. the\n3. wallet\n4. and\n5. follow\n6. what\n7. it\n8. says\n'],
  }),
];
