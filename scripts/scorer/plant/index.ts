/** Plants made-up credentials in one application's files, and gives the hit that the rules make of each. */
import { extname } from 'node:path';
import { hasSurroundings } from '../../../src/scanners/facts/generic.js';
import { TEMPLATE_FILE, TRANSLATIONS } from '../../../src/scanners/facts/surroundings/index.js';
import { isDevelopmentFile, isSeed } from '../../../src/scanners/facts/surroundings/sections.js';
import { type Found, hitsIn, type TextFile } from '../harvest.js';
import { literalFor, type Site, sitesIn } from './sites.js';
import { drawSnippet } from './snippets.js';
import { Dice, type Style } from './values.js';

export interface Planted {
  readonly way: Site['kind'] | 'snippet' | 'swap';
  readonly style: Style;
  readonly path: string;
  /** The planted line, to show when it is missed. */
  readonly line: string;
  readonly found: Found | undefined;
}

/** For each application. */
const COUNTS = { environment: 36, variable: 8, blank: 6, snippet: 30, swap: 24 };
const DECOY_SHARE = 0.15;
const REACH = 3400;

/** Production code and settings. */
const isLivePath = (path: string): boolean =>
  hasSurroundings(path) && !isSeed(path, []) && !TRANSLATIONS.test(path) && !TEMPLATE_FILE.test(path);

/** Some places get a value that only looks the part, or else the scorer would learn the places. */
const draw = (name: string, dice: Dice) => (dice.chance(DECOY_SHARE) ? dice.decoyFor(name) : dice.credentialFor(name));

function plantAt(
  { path, text }: TextFile,
  start: number,
  end: number,
  literal: string,
  value: string,
): Pick<Planted, 'path' | 'line' | 'found'> {
  const before = text.slice(Math.max(0, start - REACH), start);
  const planted = before + literal + text.slice(end, end + REACH / 2);
  const at = before.length + literal.indexOf(value);
  const found = hitsIn({ path, text: planted }).find(({ hit }) => hit.start < at + value.length && hit.end > at);
  return { path, line: planted.slice(planted.lastIndexOf('\n', at) + 1).split('\n', 1)[0], found };
}

function inSites(files: readonly TextFile[], dice: Dice): Planted[] {
  const sites = files.flatMap((file) => sitesIn(file).map((site) => ({ file, site })));
  return (['environment', 'variable', 'blank'] as const).flatMap((way) => {
    const ofKind = sites.filter(({ site }) => site.kind === way);
    // A small application has few sites, so each may take a second value.
    return dice.some([...ofKind, ...ofKind], COUNTS[way]).map(({ file, site }) => {
      const { value, style } = draw(site.name, dice);
      return { way, style, ...plantAt(file, site.start, site.end, literalFor(file, site, value, dice), value) };
    });
  });
}

/** Half go in a file of their own, and half between the lines of a real file of the same type. */
function inSnippets(files: readonly TextFile[], dice: Dice): Planted[] {
  return Array.from({ length: COUNTS.snippet }, () => {
    const { path, text, name } = drawSnippet(dice);
    let { value, style } = draw(name, dice);
    while (!/["']§/.test(text) && !/^\w[\w!%^*+.=#-]*$/.test(value)) ({ value, style } = draw(name, dice));
    const hosts = files.filter((file) => extname(file.path) === extname(path) && extname(path) !== '');
    const file = hosts.length > 0 && dice.chance(0.5) ? dice.pick(hosts) : { path, text: '' };
    const at = file.text.lastIndexOf('\n', dice.between(0, file.text.length)) + 1;
    const indent = /^[ \t]*/.exec(file.text.slice(at))?.[0] ?? '';
    const literal = text.replace(/^(?=.)/gm, indent).replace('§', () => value);
    return { way: 'snippet', style, ...plantAt(file, at, at, literal, value) };
  });
}

/** A credential in the very place of a harmless default, so that the scorer must look at the value too. */
function inPlaceOf(defaults: readonly Found[], dice: Dice): Planted[] {
  return dice.some([...defaults, ...defaults], COUNTS.swap).map(({ hit: { text, match }, path }) => {
    let { value, style } = dice.credentialFor(match.name ?? '');
    while (!match.quoted && !/^\w[\w!%^*+.=-]*$/.test(value)) ({ value, style } = dice.credentialFor(match.name ?? ''));
    return { way: 'swap', style, ...plantAt({ path, text }, match.start, match.end, value, value) };
  });
}

export function plantIn(repository: string, files: readonly TextFile[], defaults: readonly Found[]): Planted[] {
  const dice = new Dice(repository);
  const live = files.filter(({ path }) => isLivePath(path));
  return [
    ...inSites(live, dice),
    ...inSnippets(
      live.filter(({ path }) => !isDevelopmentFile(path)),
      dice,
    ),
    ...inPlaceOf(defaults, dice),
  ];
}
