/** Finds the strings and comments of a program. What lies between them is code. */
import { type Enclosure, MAX_DEPTH, readEnclosed, readHereDocument } from './enclosures.js';
import type { Language } from './languages.js';
import { readAttribute } from './markup.js';
import type { Lexer, Tape } from './tape.js';

const REGEX_BODY = /(?:[^/\\[\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.){0,400}\]){1,2000}(?=\/)/y;
const TAG_NAME = /[\w.:-]+/y;
const ELEMENT_TEXT = /[^<{]+/y;

function searchFor({ openings }: Language, stopsAtBraces: boolean): RegExp {
  return new RegExp(openings.map(([pattern]) => `(${pattern})`).join('|') + (stopsAtBraces ? '|[{}]' : ''), 'g');
}

function readRegex(tape: Tape): void {
  if (tape.take('text', REGEX_BODY)) tape.emit('syntax', tape.at + 1);
  else tape.emit('text', tape.lineEnd());
}

class CodeLexer {
  readonly #language: Language;
  readonly #search: RegExp;
  #searchWithBraces: RegExp | undefined;
  #last: { opens: unknown; mark: string; enclosure: Enclosure } | undefined;

  constructor(language: Language) {
    this.#language = language;
    this.#search = searchFor(language, false);
  }

  /** Reads up to the next opening mark, and what that opens. Returns the mark. */
  step(tape: Tape, depth = 0, search = this.#search): string {
    const found = tape.peek(search);
    tape.emit('code', found?.index ?? tape.text.length);
    if (!found) return '';
    const mark = found[0];
    let group = 1;
    while (group < found.length && found[group] === undefined) group++;
    const opens = this.#language.openings[group - 1]?.[1];
    if (opens === 'here') readHereDocument(tape, mark === '<<<');
    else if (opens === 'element') this.#element(tape, depth);
    else {
      tape.emit('syntax', tape.at + mark.length);
      if (opens === 'regex') readRegex(tape);
      else if (opens) readEnclosed(tape, typeof opens === 'function' ? this.#enclosureOf(opens, mark) : opens);
    }
    return mark;
  }

  /** A file of data has a string on every line, and all open alike. */
  #enclosureOf(opens: (mark: string) => Enclosure, mark: string): Enclosure {
    if (this.#last?.opens !== opens || this.#last.mark !== mark) this.#last = { opens, mark, enclosure: opens(mark) };
    return this.#last.enclosure;
  }

  /** JSX. The words between its tags are text. */
  #element(tape: Tape, depth: number): void {
    if (depth > MAX_DEPTH) tape.emit('text', tape.text.length);
    let unclosed = 0;
    do {
      if (tape.text[tape.at] === '{') this.#braces(tape, depth);
      else if (!tape.take('text', ELEMENT_TEXT)) unclosed += this.#tag(tape, depth);
    } while (unclosed > 0 && !tape.isDone);
  }

  /** Returns by how much the tag changes the number of open elements. */
  #tag(tape: Tape, depth: number): number {
    const isClosing = tape.take('syntax', /<\/?/y) === '</';
    tape.take('name', TAG_NAME);
    for (tape.skipSpace(); !tape.isDone; tape.skipSpace()) {
      const end = tape.take('syntax', /\/?>/y);
      if (end) return isClosing ? -1 : Number(end === '>');
      if (tape.peek(/\{|\/[/*]/y)) this.#braces(tape, depth);
      else readAttribute(tape);
    }
    return 0;
  }

  /** Reads an expression in braces, or one comment. */
  #braces(tape: Tape, depth: number): void {
    this.#searchWithBraces ??= searchFor(this.#language, true);
    let unclosed = 0;
    do {
      const mark = this.step(tape, depth + 1, this.#searchWithBraces);
      unclosed += Number(mark === '{') - Number(mark === '}');
    } while (unclosed > 0 && !tape.isDone);
  }
}

const lexers = new Map<Language, CodeLexer>();

export function codeLexer(language: Language): Lexer {
  const lexer = lexers.get(language) ?? new CodeLexer(language);
  lexers.set(language, lexer);
  return (tape) => void lexer.step(tape);
}
