/** The text that a lexer moves along, and the tokens that it has read so far. */
import type { Span } from '../../../domain/spans.js';

/**
 * - `name`: an identifier, keyword, key, tag, command or flag. `syntax`: punctuation, quotes and comment marks.
 * - `string`: what quotes, a block scalar or a here-document enclose. `value`: a value without quotes.
 * - `text`: prose, and whatever could not be read.
 */
export type TokenKind = 'name' | 'syntax' | 'string' | 'value' | 'number' | 'comment' | 'text';

export interface Token extends Span {
  readonly kind: TokenKind;
}

/** Most of a program is never asked about, so `code` is divided into names, numbers and punctuation only on demand. */
export interface Region extends Span {
  readonly kind: TokenKind | 'code';
}

/** Reads at least one character. */
export type Lexer = (tape: Tape) => void;

const LINE_BREAK = /[\r\n]/g;
const SPACE = /[ \t\r\n]*/y;
const BLANKS = /[ \t]*/y;

/** Of what a sticky pattern matches at `at`, or 0. Unlike `exec`, it makes no garbage. */
export function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex - at : 0;
}

export class Tape {
  readonly text: string;
  readonly regions: Region[] = [];
  at = 0;

  constructor(text: string) {
    this.text = text;
  }

  get isDone(): boolean {
    return this.at >= this.text.length;
  }

  /** With a sticky pattern, what stands here. With a global one, the next match. */
  peek(pattern: RegExp, from = this.at): RegExpExecArray | null {
    pattern.lastIndex = from;
    return pattern.exec(this.text);
  }

  emit(kind: Region['kind'], end: number): void {
    if (end <= this.at) return;
    this.regions.push({ kind, start: this.at, end });
    this.at = end;
  }

  /** Emits what a sticky pattern matches here, if anything. */
  take(kind: TokenKind, pattern: RegExp): string | undefined {
    const start = this.at;
    const end = start + lengthAt(pattern, this.text, start);
    this.emit(kind, end);
    return end > start ? this.text.slice(start, end) : undefined;
  }

  skipBlanks(): void {
    this.at += lengthAt(BLANKS, this.text, this.at);
  }

  skipSpace(): void {
    this.at += lengthAt(SPACE, this.text, this.at);
  }

  lineEnd(from = this.at): number {
    LINE_BREAK.lastIndex = from;
    return LINE_BREAK.test(this.text) ? LINE_BREAK.lastIndex - 1 : this.text.length;
  }
}
