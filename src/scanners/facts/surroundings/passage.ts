/** The lines around a value. Facts read no further, so that a history need not judge a line again after a distant edit. */
import type { Hit } from '../../engine/hit.js';
import { Syntax, type TokenKind } from '../../text/syntax/index.js';
import { holderOf } from '../../text/syntax/structure.js';

/** In characters, without carriage returns. With them it stays within what `engine/versions` compares. */
const BEFORE = { lines: 100, length: 2800 };
const AFTER = { lines: 20, length: 560 };
const COMMENT_LINE = /^\s*(?:#(?![[{])|\/\/|\/?\*|--\s|;|<!--)/;
/** How `.npmrc` starts the name of a setting. */
const REGISTRY = /^\/\/[\w.-]+[:/]/;
const TRAILING_COMMENT = /\s(?:#|\/\/)\s.*/;

export interface Passage {
  /** The nearest comes first. Comments are left out, since anyone can write one that calls a value harmless. */
  readonly above: readonly string[];
  readonly below: readonly string[];
  /** The value's own line, on either side of it. */
  readonly before: string;
  readonly after: string;
  /** What the syntax reader takes the value's place for. */
  readonly token: TokenKind | undefined;
  /** How many characters of that token are not the value. A literal of its own has none. */
  readonly excess: number;
  /** The function that is given the value. */
  readonly call: string | undefined;
}

export type Excerpt = readonly [before: string, value: string, after: string];

export function excerptOf({ text, match: { start, end } }: Hit): Excerpt {
  const before = text.slice(Math.max(0, start - BEFORE.length - BEFORE.lines), start).replaceAll('\r', '');
  const after = text.slice(end, end + AFTER.length + AFTER.lines).replaceAll('\r', '');
  return [before.slice(-BEFORE.length), text.slice(start, end), after.slice(0, AFTER.length)];
}

const withoutComments = (lines: readonly string[]): string[] =>
  lines.filter((line) => line.trim() && !COMMENT_LINE.test(line)).map((line) => line.replace(TRAILING_COMMENT, ''));

export function passageOf([textBefore, value, textAfter]: Excerpt, path: string): Passage {
  const [before = '', ...above] = textBefore.split('\n').reverse();
  const [after = '', ...below] = textAfter.split('\n');
  // The furthest line may have lost its start, and with it its indentation.
  if (textBefore.length === BEFORE.length) above.pop();
  above.splice(BEFORE.lines - 1);
  below.splice(AFTER.lines - 1);
  const head = [...above.toReversed(), before].join('\n');
  const syntax = new Syntax(head + value + [after, ...below].join('\n'), path);
  const token = syntax.tokenAt(head.length);
  return {
    token: REGISTRY.test(before) ? 'value' : token?.kind,
    excess: token ? token.end - token.start - value.length : 0,
    call: holderOf(syntax, head.length).call,
    above: withoutComments(above),
    below: withoutComments(below),
    before,
    after: after.replace(TRAILING_COMMENT, ''),
  };
}

export const indentOf = (line: string): number => line.search(/[^\s-]|$/);

/** Lower case, with one blank between words, so that `\b` finds the words of any naming style. */
export const spaced = (text: string): string =>
  text
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .toLowerCase();

const SIBLING_REACH = 4;

export const siblingsOf = ({ above, below }: Passage): string[] => [
  ...above.slice(0, SIBLING_REACH),
  ...below.slice(0, SIBLING_REACH),
];

const outline = (text: string): string => text.replace(/[A-Za-z\d]/g, 'a');

/** The lines beside it that hold a string of the very same form, as the rows of a table of ids do. */
export function lookAlikes(passage: Passage, value: string): string[] {
  const form = outline(value);
  return siblingsOf(passage).filter((line) =>
    line.match(/["'][^"']*["']/g)?.some((literal) => outline(literal.slice(1, -1)) === form),
  );
}
