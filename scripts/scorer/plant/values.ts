/** Made-up credentials: as programs generate them, and as people choose them. */
import { readFileSync } from 'node:fs';
import codeWords from '../../../src/scanners/text/code-words.json' with { type: 'json' };
import { ALPHABETS, seeded } from '../../../test/support/random.js';

/** Debian's `wamerican` provides it. */
const WORD_LIST = '/usr/share/dict/words';
const POPULAR =
  'summer winter spring autumn welcome dragon monkey sunshine princess football shadow company office support service backup network server october january london berlin india coffee orange tiger'.split(
    ' ',
  );
const SYLLABLES =
  'ka ki ko ra ri ro ma mi mo na ni ta to sa shi zh an ang ing ov ev el ul ber sch ez ia xi yu li wei jo de vi pra esh'.split(
    ' ',
  );
const DISGUISES: Readonly<Record<string, string>> = { a: '@4', e: '3', i: '1!', o: '0', s: '5' };
const SYMBOLS = ['!@%^*_+-.', '!@#$%^&*', '!#%&()*+,-./:;<=>?@[]^_{|}~', '-_', '~._-'];

const CODE_WORDS = codeWords.words.split(' ');
const STOCK = 'password secret pass pwd pw token key test dev local dummy example changeme insecure default'.split(' ');
const KEYBOARD = 'qwertyuiop asdfghjkl zxcvbnm 1234567 abcdefgh 1q2w3e4r 0000 xxxx'.split(' ');

let dictionary: string[] | undefined;
const titled = (word: string): string => word[0].toUpperCase() + word.slice(1);

export type Style = 'chosen' | 'generated' | 'decoy';

export class Dice {
  readonly #random: ReturnType<typeof seeded>;

  constructor(seed: string) {
    this.#random = seeded(seed);
  }

  chance(probability: number): boolean {
    return this.#random.int(1000) < probability * 1000;
  }

  between(low: number, high: number): number {
    return low + this.#random.int(high - low + 1);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.#random.int(items.length)];
  }

  some<Item>(items: readonly Item[], count: number): Item[] {
    const left = [...items];
    return Array.from(
      { length: Math.min(count, items.length) },
      () => left.splice(this.#random.int(left.length), 1)[0],
    );
  }

  /** From the dictionary, a favourite of people who choose passwords, or a name in no particular language. */
  word(): string {
    dictionary ??= readFileSync(WORD_LIST, 'utf8')
      .toLowerCase()
      .split('\n')
      .filter((word) => /^[a-z]{4,9}$/.test(word));
    if (this.chance(0.8)) return this.pick(dictionary);
    return this.chance(0.5) ? this.pick(POPULAR) : this.some(SYLLABLES, this.between(3, 4)).join('');
  }

  chosen(): string {
    const [first, second] = [this.word(), this.word()];
    const mark = this.pick([...'!!!@@#*_-.$?&+']);
    const number = String(
      this.pick([
        this.between(1970, 2027),
        this.between(2012, 2027),
        this.between(1, 99),
        this.between(100, 999),
        this.between(1000, 999999),
        123,
      ]),
    );
    const disguised = (word: string): string =>
      word.replace(/[aeios]/g, (letter) => (this.chance(0.8) ? this.pick([...DISGUISES[letter]]) : letter));
    const phrase = (low: number, high: number): string[] =>
      Array.from({ length: this.between(low, high) }, () => this.word());
    return this.pick([
      () => titled(first) + number + mark,
      () => titled(first) + mark + number,
      () => titled(first) + number,
      () => first + number,
      () => (this.chance(0.25) ? first : first + second + number),
      () => first + this.pick(['', mark]) + number + this.pick(['', mark]),
      () => first + titled(second) + number,
      () => titled(first) + titled(second) + this.pick([mark + number, number + mark, number, mark]),
      () => first + this.pick(['', '_', '-', '.']) + second + number,
      () => titled(first) + this.pick([mark, number]) + titled(second) + this.pick([mark, number]),
      () => titled(disguised(first)) + this.pick([number, number + mark, mark + number]),
      () => disguised(titled(first) + titled(second)) + this.pick([mark, number]),
      () => phrase(3, 3).join('-'),
      () => phrase(3, 5).join(this.pick(['-', '-', '.', '_', ''])),
      () =>
        phrase(3, 4)
          .map(titled)
          .join(this.pick(['-', ''])) + this.pick(['', number]),
      () => phrase(4, 6).join(' '),
      () =>
        this.#random.chars(this.between(2, 4), this.pick([ALPHABETS.lower, ALPHABETS.upper])) +
        this.pick(['', mark]) +
        this.between(10000, 99999999),
    ])();
  }

  generatedPassword(): string {
    const { chars } = this.#random;
    const length = this.pick([10, 12, 12, 14, 16, 16, 18, 20, 24, 28, 32, 48]);
    return this.pick([
      () => chars(length),
      () => chars(length),
      () => chars(1) + chars(length - 1, ALPHABETS.alnum + this.pick(SYMBOLS)),
      () => chars(length, ALPHABETS.alnum + this.pick(SYMBOLS)),
      () => chars(Math.max(16, length), ALPHABETS.lower),
      () => chars(length, this.pick([ALPHABETS.loweralnum, ALPHABETS.hex])),
      () =>
        this.pick([
          [4, 4, 4, 4].map((size) => chars(size, ALPHABETS.lower)).join(' '),
          [6, 6, 6].map((size) => chars(size)).join('-'),
        ]),
      () => this.generatedKey(),
    ])();
  }

  generatedKey(): string {
    const { chars, bytes } = this.#random;
    return this.pick([
      () =>
        chars(
          this.pick([20, 24, 32, 32, 40, 48, 64, 128]),
          this.pick([ALPHABETS.hex, ALPHABETS.hex, ALPHABETS.upperhex]),
        ),
      () => chars(this.pick([16, 20, 24, 31, 32, 36, 40, 50, 64, 96])),
      () => chars(this.pick([22, 32, 43, 64, 86]), ALPHABETS.urlsafe),
      () => bytes(this.pick([16, 24, 30, 32, 32, 48, 64])).toString('base64'),
      () => [8, 4, 4, 4, 12].map((size) => chars(size, ALPHABETS.hex)).join('-'),
      () =>
        chars(this.pick([20, 25, 32, 40]), this.pick([ALPHABETS.loweralnum, ALPHABETS.upperalnum, ALPHABETS.base32])),
      () =>
        chars(this.between(2, 5), ALPHABETS.lower) + this.pick(['_', '-', '_live_', '.']) + chars(this.between(24, 48)),
      () => (this.chance(0.4) ? chars(50, `${ALPHABETS.loweralnum}!@#$%^&*(-_=+)`) : chars(32)),
    ])();
  }

  /** A name, a stand-in or idle typing. */
  decoyFor(name: string): { value: string; style: Style } {
    const joint = this.pick(['-', '-', '_', '_', '', '.']);
    const inCode = (count: number): string[] => this.some(CODE_WORDS, count);
    const ways = [
      () => inCode(this.between(1, 3)).join(joint),
      () => [this.#random.chars(this.between(2, 4), ALPHABETS.lower), ...inCode(2)].join(joint || '-'),
      () => [this.word(), ...this.some(STOCK, this.between(1, 2))].join(joint),
      () =>
        [this.pick(STOCK), ...inCode(this.between(0, 2)), this.pick(STOCK)].join(joint) +
        this.pick(['', '', '1', '123']),
      () =>
        this.pick([
          this.some(KEYBOARD, this.between(2, 3)).join(''),
          this.#random.chars(this.pick([2, 4, 4, 8]), ALPHABETS.hex).repeat(this.between(4, 8)),
        ]),
    ];
    const forKeys = [
      () => this.word() + joint + this.pick([100, 123, 500, 1, 'v2']),
      () => [this.word(), ...inCode(this.between(0, 2))].join(joint),
    ];
    return {
      value: this.pick(/pass|pw|psk|secret/i.test(name) ? ways : [...ways, ...forKeys, ...forKeys])(),
      style: 'decoy',
    };
  }

  /** People choose passwords, and now and then the secret that signs their sessions. Keys are issued to them. */
  credentialFor(name: string): { value: string; style: Style } {
    const isPassword = /pass|pwd?(?![a-z])|psk/i.test(name);
    const mayBeChosen = isPassword ? 0.55 : /(?:jwt|session|cookie|app|webhook|^)_?secret/i.test(name) ? 0.25 : 0;
    if (this.chance(mayBeChosen)) return { value: this.chosen(), style: 'chosen' };
    return { value: isPassword ? this.generatedPassword() : this.generatedKey(), style: 'generated' };
  }
}
