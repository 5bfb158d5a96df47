/** Files of keys and values: YAML, TOML, INI, properties and `.env`, and the same shape in a file of unknown syntax. */
import { LINE_COMMENT, readEnclosed } from './enclosures.js';
import type { Lexer, Tape } from './tape.js';

const QUOTE = /"""|'''|["'`]/y;
/** In single quotes it is written twice, or after a backslash with more of the value to follow. */
const INNER_APOSTROPHE = /''|(?<=\\)'(?=[^\r\n']*')/y;
const TRAILING_COMMENT = /[ \t]#/;
const NEXT_LINE = /\r?\n(?:[ \t]*\r?\n)*([ \t]*)(?=[^ \t\r\n])/y;

function readComment(tape: Tape, mark = /#+/y): boolean {
  const isComment = tape.take('syntax', mark) !== undefined;
  if (isComment) readEnclosed(tape, LINE_COMMENT);
  return isComment;
}

function readQuoted(tape: Tape): boolean {
  const close = tape.take('syntax', QUOTE);
  if (!close) return false;
  const [escapeMark, quoted] = [close[0] === '"' ? '\\' : undefined, close === "'" ? INNER_APOSTROPHE : undefined];
  readEnclosed(tape, { kind: 'string', close, isMultiline: true, escape: escapeMark, quoted });
  return true;
}

/** A list or a table in brackets, which may run over several lines. */
function readCollection(tape: Tape): boolean {
  if (!tape.peek(/\[|\{(?![{%])/y)) return false;
  let unclosed = 0;
  do {
    tape.skipSpace();
    const mark = tape.take('syntax', /[[\]{},]|[:=](?=[\s"'[{])|(?<=[\w" ])=/y);
    if (mark) unclosed += Number('[{'.includes(mark)) - Number(']}'.includes(mark));
    else if (!readComment(tape) && !readQuoted(tape) && !tape.take('name', /(?<=[{,]\s{0,80})[\w.-]+(?=: | = )/y)) {
      tape.take('value', /(?:[^[\]{},\r\n #]| (?![ #\]}])|(?<! )#)+/y);
    }
  } while (unclosed > 0 && !tape.isDone);
  return true;
}

/** Where the lines after `from` that are indented by more than `indent` end. */
function endOfDeeperLines(tape: Tape, from: number, indent: number): number {
  let end = from;
  for (
    let next = tape.peek(NEXT_LINE, end);
    next && (next[1] as string).length > indent;
    next = tape.peek(NEXT_LINE, end)
  ) {
    end = tape.lineEnd(end + next[0].length);
  }
  return end;
}

/** Reads what is left of a line. `end` is further on if the value continues below. */
function readRest(tape: Tape, kind: 'value' | 'text', end = tape.lineEnd()): void {
  tape.skipBlanks();
  const rest = tape.text.slice(tape.at, end);
  const comment = end > tape.lineEnd() ? -1 : (tape.text.charAt(tape.at - 1) + rest).search(TRAILING_COMMENT);
  tape.emit(kind, tape.at + (comment < 0 ? rest : rest.slice(0, comment)).trimEnd().length);
  tape.skipBlanks();
  if (comment >= 0) readComment(tape);
  tape.emit('text', end);
}

/** Skips to the first word of a line, and returns where that line starts. */
function enterLine(tape: Tape): number {
  tape.skipSpace();
  return tape.text.lastIndexOf('\n', tape.at - 1) + 1;
}

const YAML_KEY = /[^\s"'#[{|>&*!%@`](?:[^\r\n:#]|:(?=\S)){0,200}?(?=[ \t]*:(?:\s|$))/y;
const QUOTED_KEY = /["'](?=[^"'\r\n]{1,200}["'][ \t]*(?::(?:\s|$)|=))/y;

function readQuotedKey(tape: Tape): boolean {
  if (!tape.take('syntax', QUOTED_KEY)) return false;
  tape.take('name', /[^"']+/y);
  tape.emit('syntax', tape.at + 1);
  return true;
}

export function yamlLexer(): Lexer {
  /** Of the key or dash that the next value belongs to. */
  let indent = -1;
  return (tape) => {
    const lineStart = enterLine(tape);
    if (readComment(tape) || tape.take('syntax', /^---(?=\s)/my)) return;
    let isOwned = false;
    for (; tape.take('syntax', /-(?=\s)/y); tape.skipBlanks()) [indent, isOwned] = [tape.at - 1 - lineStart, true];
    const keyStart = tape.at;
    if (readQuotedKey(tape) || tape.take('name', YAML_KEY)) {
      [indent, isOwned] = [keyStart - lineStart, true];
      tape.take('syntax', /[ \t]*:?/y);
    } else if (isOwned && tape.take('name', /[A-Z][A-Z\d]*_\w+(?==)/y)) tape.take('syntax', /=/y);
    for (tape.skipBlanks(); tape.take('text', /[&!][\w!-]+(?= ["'|>]|\r?\n)/y); ) tape.skipBlanks();
    if (tape.take('syntax', /[|>][-+\d]{0,2}(?=[ \t]+#|[ \t]*\r?\n)/y)) {
      readRest(tape, 'text');
      const end = endOfDeeperLines(tape, tape.at, indent);
      if (end > tape.at) tape.skipSpace();
      tape.emit('string', end);
    } else if (readQuoted(tape) || readCollection(tape) || tape.peek(/[#\r\n]/y)) readRest(tape, 'text');
    else {
      const continues = isOwned || (keyStart - lineStart > indent && indent >= 0 && !tape.peek(/\{[{%]|<%/y));
      readRest(tape, 'value', continues ? endOfDeeperLines(tape, tape.lineEnd(), indent) : tape.lineEnd());
    }
  };
}

const SECTION = /\[+(?=[^\]\r\n]{1,200}\]+[ \t]*(?:[#;\r\n]|$))/y;
const DECLARATION = /(?:export|set|const|let|var|val|local|ENV|ARG)(?= +[\w.-]+ *=)/iy;
const KEY =
  /[$@]?[A-Za-z_\x80-\uffff][\w.\x80-\uffff-]{0,200}(?=[ \t]*(?::?=(?!=*[ \t]*(?:[\r\n]|$))|:[ \t"'])|(?<=[A-Z_]{3})=|[ \t]+=|:\r?\n)/y;

/** `isKnown` says that the file is one of settings. In any other, a line with no key may be prose. */
export function keyValueLexer(isKnown: boolean): Lexer {
  return (tape) => {
    const lineStart = enterLine(tape);
    const indent = tape.at - lineStart;
    if (readComment(tape, /[#;]+|\/\//y)) return;
    if (isKnown && tape.take('syntax', SECTION)) {
      tape.take('name', /[^\]]+/y);
      tape.take('syntax', /\]+/y);
      return readRest(tape, 'text');
    }
    if (!isKnown) tape.take('syntax', /- (?=[\w.-]+(?:=|: ))/y);
    if (tape.take('name', DECLARATION)) tape.skipBlanks();
    const hasKey = readQuotedKey(tape) || tape.take('name', KEY) !== undefined;
    if (hasKey) tape.take('syntax', /[ \t]*(?::?=>?|:)[ \t]*/y);
    if (hasKey && (readQuoted(tape) || (isKnown && tape.peek(/[[{](?:\s|["'[{\d]|\w+ = )/y) && readCollection(tape)))) {
      return readRest(tape, 'text');
    }
    const isEmpty = tape.at === tape.lineEnd();
    let end = tape.lineEnd();
    while (tape.text[end - 1] === '\\' && end < tape.text.length)
      end = tape.lineEnd(end + (tape.text[end] === '\r' ? 2 : 1));
    if (hasKey && (isKnown || !isEmpty)) end = endOfDeeperLines(tape, end, indent);
    readRest(tape, hasKey ? 'value' : 'text', end);
  };
}
