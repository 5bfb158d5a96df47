/** Seeded files in which a secret stands among values of every shape. */
import { LONG_VALUES, SYNTAXES } from './positions.js';
import { ALPHABETS, seeded } from './random.js';

/** How many cases the property tests try. */
export const CASES = Number(process.env.LEAK_CASES ?? 400);

const SYMBOLS = [...'!"#$%&\'()*+,-./:;<=>?@[\\]^`{|}~', ' = ', ': ', ' # ', '//', '"""', ' '];

export function leakCases(seed, count) {
  const random = seeded(seed);
  const pick = (list) => list[random.int(list.length)];
  const repeat = (least, most, make) => Array.from({ length: least + random.int(most - least + 1) }, make);
  /** The runs of letters and digits that the values are made of. Any of them in an output is a leak. */
  let atoms = [];
  const atom = (text) => atoms.push(text) && text;
  // These read like words, and so would pass for names.
  const word = () => atom(`${repeat(4, 5, () => pick('bdlmnprstv') + pick('aeiou')).join('')}n`);
  const digits = () => atom(`7${random.chars(8, ALPHABETS.digits)}`);
  const mixed = () => atom(`q${random.chars(8 + random.int(12))}`);
  const shapes = [
    word,
    digits,
    mixed,
    () => repeat(2, 12, word).join(' '),
    () => repeat(1, 4, () => pick([word, digits, mixed])() + pick(SYMBOLS)).join('') + word(),
    () =>
      repeat(2, 4, () => word() + pick(['', ` ${word()}`, ` = ${word()}`, `: ${word()}`, `(${word()})`])).join('\n'),
    () => repeat(2, 3, () => `${word()} ${pick(SYMBOLS)}${word()}${pick(SYMBOLS)} ${word()}`).join('\n'),
  ];
  const value = () => pick(shapes)();

  return Array.from({ length: count }, (_, index) => {
    atoms = [];
    const secret = atom(`${random.chars(9)}7${random.chars(9)}`);
    const long = index % 4 === 0 ? LONG_VALUES[(index / 4) % LONG_VALUES.length] : undefined;
    const name = long?.[0] ?? pick(Object.keys(SYNTAXES));
    const [assign, positions, header = ''] = SYNTAXES[name];
    const own = long ? long[1](secret, value()) : assign(secret);
    const ownAtoms = [...atoms];
    const near = () => repeat(1, 2, () => pick(positions)(value()));
    const text = `${header}${[...near(), own, ...near()].join('\n')}\n`;
    return {
      path: `c${index}/${name}`,
      text: random.int(5) === 0 ? text.replaceAll('\n', '\r\n') : text,
      ownAtoms,
      atoms,
    };
  });
}

const PART = 8;

/** The atoms of which eight characters in a row are in the text. */
export function leakedAtoms(text, atoms) {
  const byPart = new Map();
  for (const atom of atoms)
    for (let at = 0; at + PART <= atom.length; at++) byPart.set(atom.slice(at, at + PART), atom);
  const leaked = new Set();
  // Digits turn up by chance in ids and fingerprints.
  for (const run of new Set(text.match(/[A-Za-z\d]{8,}/g))) {
    if (/^(?=.*[a-f])[\da-f]{10,}$/.test(run) || /^\d{10}$/.test(run)) continue;
    for (let at = 0; at + PART <= run.length; at++) leaked.add(byPart.get(run.slice(at, at + PART)));
  }
  return [...leaked].filter(Boolean);
}
