/** XML and HTML: tags and their attributes' names are names, and all that stands between tags is text. */
import { readEnclosed } from './enclosures.js';
import type { Lexer, Tape } from './tape.js';

/** A `<` that starts no whole tag is part of the text. */
const TAG = /<[/?]?(?=[A-Za-z_][\w.:-]{0,100}(?:\s*[/?]?>|\s+[\w.:@#-]{1,100}(?:\s+[\w.:-]{1,100}){0,3}\s*=))/y;
const NAME = /[\w.:-]+/y;
const TEXT = /.[^<]*/sy;
/** Elements in which a `<` starts no tag. */
const RAW_ELEMENT = /^(?:script|style|textarea)$/i;

/** Reads one piece of a tag's inside: a name, or an equals sign with the value after it. */
export function readAttribute(tape: Tape): void {
  if (tape.take('name', /[@#]?[\w.:-]+(?=\s*=)/y)) return;
  if (tape.take('syntax', /=/y)) tape.skipSpace();
  const quote = tape.take('syntax', /["']/y);
  if (quote) readEnclosed(tape, { kind: 'string', close: quote, isMultiline: true });
  else if (tape.text[tape.at] !== '{') tape.take('value', /(?:[^ \t\r\n>/]|\/(?!>))+/y);
}

function readTag(tape: Tape): string {
  const name = tape.take('name', NAME) ?? '';
  for (tape.skipSpace(); !tape.isDone && !tape.take('syntax', /[/?]?>/y); tape.skipSpace()) {
    if (!tape.take('text', /\{[^}>]*\}*/y)) readAttribute(tape);
  }
  return name;
}

/** `readScript` is given the tape at the start of a script, and the offset of its end. */
export function markupLexer(readScript: (tape: Tape, end: number) => void): Lexer {
  return (tape) => {
    if (tape.take('syntax', /<!--/y)) return readEnclosed(tape, { kind: 'comment', close: '-->', isMultiline: true });
    if (tape.take('syntax', /<!\[CDATA\[/y))
      return readEnclosed(tape, { kind: 'string', close: ']]>', isMultiline: true });
    const opening = tape.take('syntax', TAG);
    if (!opening) return void tape.take('text', TEXT);
    const name = readTag(tape);
    if (opening !== '<' || !RAW_ELEMENT.test(name) || tape.text[tape.at - 2] === '/') return;
    const isScript =
      name === 'script' && !/\btype=.?text\/(?!javascript)/.test(tape.text.slice(Math.max(0, tape.at - 200), tape.at));
    const end = tape.peek(new RegExp(`</${name}`, 'gi'))?.index ?? tape.text.length;
    if (isScript) readScript(tape, end);
    else tape.emit('text', end);
  };
}
