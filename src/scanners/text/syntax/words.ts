/** Divides code into names, numbers and punctuation. */
import type { Span } from '../../../domain/spans.js';
import type { Token } from './tape.js';

const PIECE = /([A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*)|(\d[\w.]*)|[^\w$\x80-\uffff \t\r\n]+/g;
const KEYWORDS = new Set(
  `abstract alter and as assert async await begin bool boolean break by byte case catch char class const constexpr
  continue create def default defer define del delete do double elif else elsif end enum except export extends extern
  false final finally float fn for foreach from fun func function global go grant identified if impl implements import in
  include insert instanceof int interface internal into is lambda lateinit lazy let local long module mut my namespace
  new nil none not null object of on or our override package pass private protected pub public raise readonly require
  rescue return role sealed select self set static str string struct super switch table then this throw throws to trait
  true try type typeof undefined unless unsigned until update use user using val values var void volatile when where
  while with yield`.split(/\s+/),
);
/** No language puts this many names in a row, keywords aside. Such words are prose that was taken for code. */
const MIN_PROSE_WORDS = 3;

export const isKeyword = (word: string): boolean => KEYWORDS.has(word.toLowerCase());

/** Where a bare word can be a value, only its neighbours show that it is a name. */
function isSurelyName(text: string, { start, end }: Span): boolean {
  return text[start] === '$' || /^(?:[ \t]*=(?!=)|: |\()/.test(text.slice(end, end + 40));
}

function markProse(text: string, tokens: Token[]): void {
  for (let first = 0, last = 0; first < tokens.length; first = ++last) {
    const continues = (a: Token, b?: Token): boolean =>
      a.kind === 'name' && b?.kind === 'name' && b.start === a.end + 1 && text[a.end] === ' ';
    while (continues(tokens[last] as Token, tokens[last + 1])) last++;
    if (last - first + 1 < MIN_PROSE_WORDS) continue;
    const run = tokens.slice(first, last + 1);
    if (run.filter(({ start, end }) => !isKeyword(text.slice(start, end))).length < MIN_PROSE_WORDS) continue;
    for (const [index, token] of run.entries()) tokens[first + index] = { ...token, kind: 'text' };
  }
}

export function wordsOf(text: string, { start: from, end: to }: Span, hasBareValues: boolean): Token[] {
  const tokens: Token[] = [];
  const code = text.slice(from, to);
  for (let found = PIECE.exec(code); found; found = PIECE.exec(code)) {
    const { 1: word, 2: number, index } = found;
    const span = { start: from + index, end: from + PIECE.lastIndex };
    const isValue = word && hasBareValues && !isKeyword(word) && !isSurelyName(text, span);
    tokens.push({
      kind: isValue ? 'value' : word ? 'name' : number ? 'number' : 'syntax',
      start: span.start,
      end: span.end,
    });
  }
  markProse(text, tokens);
  return tokens;
}
