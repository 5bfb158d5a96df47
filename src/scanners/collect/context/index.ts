/**
 * Turns the lines around a hit into a context. Hiding what looks secret could never be complete, so everything is
 * hidden but names, punctuation and a few telling words.
 */
import { firstEndingAfter, HIDDEN, type Span } from '../../../domain/spans.js';
import { decodeBytes, type Hit } from '../../engine/hit.js';
import { realEnd } from '../../engine/value-end.js';
import { isPlainName } from '../../text/plain-names.js';
import { readSyntax, type Syntax, type Token } from '../../text/syntax/index.js';
import { isQuotedKey } from '../../text/syntax/structure.js';
import { describe, describeHost } from './describe.js';
import { findName } from './name.js';
import { type ContextPart, hidden, type PackedParts, pack, shown } from './parts.js';

/** Not yet masked: a name here may be a value that is found elsewhere in the scan. */
export interface Surroundings {
  readonly name?: string | undefined;
  readonly before: PackedParts;
  readonly after: PackedParts;
}

export const NO_SURROUNDINGS: Surroundings = { before: '', after: '' };

const REACH_BYTES = 320;
/** On each side, the value's own line not included. */
const LINES_KEPT = 2;
const ELLIPSIS = hidden('…');
const WORDS_ON_A_LINE = /[^ \t\r\n](?:[^\r\n]*[^ \t\r\n])?/g;
/** Between the name and the value, where both are inside one string or comment. */
const LINK = /^[\\"'\] \t]{0,4}(?:[:=]|:=|=>|,)?[\\"' \t]{0,40}$/;
const AUTHORIZATION_SCHEME = /^(?:(?:Authorization: )?(?:Bearer|Basic|Token)) $/i;

/** Gathers the parts on one side of a hit. */
class Side {
  readonly parts: ContextPart[] = [];
  readonly #syntax: Syntax;
  readonly #hit: Span;
  readonly #name: Span | undefined;

  constructor(syntax: Syntax, hit: Span, name: Span | undefined) {
    this.#syntax = syntax;
    this.#hit = hit;
    this.#name = name;
  }

  /** `start` to `end` overlaps no hit. */
  add(start: number, end: number): void {
    const name = this.#name;
    if (!name || name.start < start || name.end > end) {
      this.#addTokens(start, end);
      return;
    }
    this.#addTokens(start, name.start);
    this.parts.push(shown(decodeBytes(this.#syntax.textOf(name))));
    const link = this.#syntax.text.slice(name.end, end);
    if (end === this.#hit.start && LINK.test(link)) this.parts.push(shown(link));
    else this.#addTokens(name.end, end);
  }

  #addTokens(from: number, to: number): void {
    let at = from;
    for (const token of to > from ? this.#syntax.tokensIn(from, to) : []) {
      const piece = { start: Math.max(token.start, from), end: Math.min(token.end, to) };
      this.#addSpace(at, piece.start);
      this.#addPiece(token, piece);
      at = piece.end;
    }
    this.#addSpace(at, to);
  }

  #addSpace(start: number, end: number): void {
    if (end > start) this.parts.push(shown(this.#syntax.text.slice(start, end).replace(/[^ \t\n]/g, '')));
  }

  #addPiece(token: Token, piece: Span): void {
    const syntax = this.#syntax;
    const text = syntax.textOf(piece);
    const isWhole = piece.start === token.start && piece.end === token.end;
    if (token.kind === 'syntax') return void this.parts.push(shown(text.replace(/[^ -~\t\n]/g, '')));
    if (isWhole && (token.kind === 'name' || isQuotedKey(syntax, token))) {
      const name = decodeBytes(text);
      if (isPlainName(name)) return void this.parts.push(shown(name));
    }
    if (piece.end === this.#hit.start && AUTHORIZATION_SCHEME.test(text)) return void this.parts.push(shown(text));
    let at = piece.start;
    for (let found = WORDS_ON_A_LINE.exec(text); found; found = WORDS_ON_A_LINE.exec(text)) {
      const { 0: words, index } = found;
      const start = piece.start + index;
      this.#addSpace(at, start);
      this.parts.push(...(this.#afterValue(start, words) ?? describe(token.kind, words, isWhole && words === text)));
      at = start + words.length;
    }
    this.#addSpace(at, piece.end);
  }

  /** Where the value is part of a longer text, its closing quote or its host follows it. */
  #afterValue(start: number, words: string): ContextPart[] | undefined {
    if (start !== this.#hit.end) return undefined;
    if (/^["']$/.test(words) && words === this.#syntax.text[this.#hit.start - 1]) return [shown(words)];
    const host = words.startsWith('@') ? describeHost(words.slice(1).split(' ', 1)[0] as string) : undefined;
    return host && [hidden('@'), host];
  }
}

function sideOf(side: Side, from: number, to: number, hits: readonly Span[]): ContextPart[] {
  let at = from;
  for (let index = firstEndingAfter(hits, from); (hits[index]?.start ?? to) < to; index++) {
    const { start, end } = hits[index] as Span;
    side.add(at, Math.max(at, start));
    side.parts.push(hidden(HIDDEN));
    at = Math.min(end, to);
  }
  side.add(at, to);
  return side.parts;
}

/** In a program a value is no name. Where one is, the file is not what its path says, or was misread. */
function isMisread(syntax: Syntax, { start }: Hit): boolean {
  return syntax.family === 'code' && syntax.tokenAt(start)?.kind === 'name';
}

/**
 * `hits` are all the spans to hide, sorted and merged. `path` chooses the syntax. Without it the text starts in the
 * middle of a file, where it is unknown what is open, and only the value's name is shown.
 */
export function surroundingsOf(
  text: string,
  path: string | undefined,
  found: Hit,
  hits: readonly Span[],
): Surroundings {
  const hit = { ...found, end: realEnd(text, found) };
  const read = readSyntax(text, path);
  const syntax = isMisread(read, hit) ? readSyntax(text, undefined) : read;
  const isHidden = ({ start, end }: Span): boolean => (hits[firstEndingAfter(hits, start)]?.start ?? end) < end;
  const name = findName(syntax, hit, isHidden);
  const [farBefore, farAfter] = [Math.max(0, hit.start - REACH_BYTES), Math.min(text.length, hit.end + REACH_BYTES)];
  const linesBefore = text.slice(farBefore, hit.start).split('\n');
  const linesAfter = text.slice(hit.end, farAfter).split('\n');
  const from = hit.start - linesBefore.slice(-LINES_KEPT - 1).join('\n').length;
  const to = hit.end + linesAfter.slice(0, LINES_KEPT + 1).join('\n').length;
  const before = sideOf(new Side(syntax, hit, name), from, hit.start, hits);
  const after = sideOf(new Side(syntax, hit, name), hit.end, to, hits);
  if (from === farBefore && from > 0) before.unshift(ELLIPSIS);
  if (to === farAfter && to < text.length) after.push(ELLIPSIS);
  return { name: name && decodeBytes(syntax.textOf(name)), before: pack(before), after: pack(after) };
}
