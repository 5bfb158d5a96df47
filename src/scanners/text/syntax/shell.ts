/** Shell scripts, Dockerfiles and Makefiles: commands, flags and variables are names, and arguments are values. */
import { type Enclosure, endOfBrackets, LINE_COMMENT, readEnclosed, readHereDocument } from './enclosures.js';
import type { Lexer, Tape } from './tape.js';

const DOUBLE: Enclosure = { kind: 'string', close: '"', escape: '\\', isMultiline: true, interpolations: ['$(', '${'] };
const QUOTES: Readonly<Record<string, Enclosure>> = {
  '"': DOUBLE,
  "'": { kind: 'string', close: "'", isMultiline: true },
  "$'": { kind: 'string', close: "'", escape: '\\', isMultiline: true },
  '`': { kind: 'text', close: '`', escape: '\\', isMultiline: true },
};
/** An operator with no space after it may be a character of a password that was typed without quotes. */
const BARE = /(?:[^ \t\r\n"'`\\$;&|(]|\\\r?\n(?![ \t])|\\[^\r\n]|\$(?!['({])|[;&|]+(?![\s;&|]|$)){1,4096}/y;
const OPERATOR = /[;&|]+(?=\s|$)/y;
/** A command comes after each of these. */
const LEADING_WORD = /(?:if|then|elif|else|do|while|until|sudo|exec|time|RUN|CMD|ENTRYPOINT)(?=\s)/y;
const COMMAND = /[@-]?[A-Za-z_][\w.-]*(?=[ \t:;]|\(\))|(?:fi|done|esac)\b/y;
const DECLARES = /^(?:export|local|readonly|declare|typeset|env|set|setenv|ENV|ARG|-e|--env|--build-arg)$/;
const FLAG = /--[A-Za-z][\w-]*(?=[=\s]|$)|-[A-Za-z]/y;
const VARIABLE = /[A-Za-z_][\w.]*(?=[ \t]*(?:[+?]|:{1,3})?=)/y;

function readWord(tape: Tape): void {
  for (let before = -1; before < tape.at; ) {
    before = tape.at;
    const quote = tape.take('syntax', /\$'|["'`]/y);
    const bracket = tape.peek(/\$?\(|\$\{/y)?.[0];
    if (quote) readEnclosed(tape, QUOTES[quote] as Enclosure);
    else if (bracket) tape.emit('value', endOfBrackets(tape.text, tape.at + bracket.length - 1, DOUBLE));
    else tape.take('value', BARE);
  }
}

function readAssignment(tape: Tape): boolean {
  if (!tape.take('name', VARIABLE)) return false;
  tape.take('syntax', /[^=]*=/y);
  readWord(tape);
  return true;
}

function readArgument(tape: Tape, command: string, previous: string): void {
  const maySetVariable = DECLARES.test(previous) || (DECLARES.test(command) && tape.peek(/[A-Z][A-Z\d_]*=/y));
  if (maySetVariable && readAssignment(tape)) return;
  // A Dockerfile also sets a variable with no equals sign.
  if (tape.take('name', previous === 'ENV' || previous === 'ARG' ? /\w+/y : FLAG)) tape.take('syntax', /=/y);
  readWord(tape);
}

function readArguments(tape: Tape, command: string): void {
  let previous = command;
  for (tape.skipBlanks(); !tape.isDone && !tape.peek(/[\r\n]/y) && !tape.take('syntax', OPERATOR); tape.skipBlanks()) {
    const start = tape.at;
    if (tape.take('syntax', /\\\r?\n|\d?>>?(?= )|<<<|<(?= )/y)) continue;
    if (tape.take('syntax', /#/y)) readEnclosed(tape, LINE_COMMENT);
    else if (tape.peek(/<<-?[ \t]*["'\\]?\w/y)) readHereDocument(tape);
    else readArgument(tape, command, previous);
    if (tape.at === start) tape.emit('text', start + 1);
    previous = tape.text.slice(start, tape.at);
  }
}

/** Reads one command. What follows an assignment on its line may be the rest of a passphrase, so it is no name. */
export const shellLexer: Lexer = (tape) => {
  tape.skipSpace();
  if (tape.take('name', LEADING_WORD) || tape.take('syntax', /(?:[{}()!]|\\)(?=\s)/y)) return;
  if (readAssignment(tape)) readArguments(tape, '');
  else readArguments(tape, tape.take('name', COMMAND) ?? '');
};
