/** Reads what stands between an opening and a closing mark: strings, comments and here-documents. */
import { lengthAt, type Tape } from './tape.js';

export interface Enclosure {
  readonly kind: 'string' | 'comment' | 'text';
  /** The closing mark. A line break closes without being read. */
  readonly close: string;
  /** The character that takes the meaning from the next one. */
  readonly escape?: string | undefined;
  /** A sticky pattern for a closing mark that is part of the content, such as a doubled quote. */
  readonly quoted?: RegExp | undefined;
  readonly isMultiline?: boolean;
  /** An opening mark that may come again inside, and then needs a closing mark of its own. */
  readonly nests?: string | undefined;
  /** What starts code inside a string, such as `${`. It ends with a bracket. The code counts as part of the string. */
  readonly interpolations?: readonly string[];
}

export const CLOSING: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' };
export const MAX_DEPTH = 50;

/** The offset after the bracket that closes the one at `from`. */
export function endOfBrackets(text: string, from: number, outer: Enclosure, depth = 0): number {
  const open = text.charAt(from);
  let unclosed = 0;
  for (let at = from; at < text.length && depth < MAX_DEPTH; at++) {
    const character = text.charAt(at);
    if (character === '\\') at++;
    else if (character === open) unclosed++;
    else if (character === CLOSING[open] && --unclosed === 0) return at + 1;
    else if (character === '\n' && !outer.isMultiline) return at;
    else if (character === '"' || character === "'" || character === '`') {
      const interpolations = character === "'" ? [] : (outer.interpolations ?? []);
      const inner = {
        ...outer,
        close: character,
        nests: undefined,
        quoted: undefined,
        isMultiline: character === '`',
        interpolations,
      };
      const end = endOfBody(text, at + 1, inner, depth + 1);
      at = text[end] === '\n' ? end - 1 : end;
    }
  }
  return text.length;
}

const searches = new Map<string, RegExp>();
let last: { enclosure: Enclosure; search: RegExp } | undefined;

/** Finds the next character that may mean something in a body, many times sooner than a loop does. */
function stopsOf(enclosure: Enclosure): RegExp {
  if (last?.enclosure === enclosure) return last.search;
  const { close, escape: escapeMark = '', isMultiline, nests = '', interpolations } = enclosure;
  let characters = close.charAt(0) + escapeMark + nests.charAt(0) + (isMultiline ? '' : '\n');
  if (interpolations) for (const mark of interpolations) characters += mark.charAt(0);
  const search = searches.get(characters) ?? new RegExp(`[${literally(characters)}]`, 'g');
  searches.set(characters, search);
  last = { enclosure, search };
  return search;
}

/** The offset of the closing mark, or of the end of the line or text if there is none. */
function endOfBody(text: string, from: number, enclosure: Enclosure, depth = 0): number {
  const { close, escape: escapeMark, isMultiline, nests, interpolations } = enclosure;
  let nested = 0;
  const stops = stopsOf(enclosure);
  for (let at = from; at < text.length; at++) {
    stops.lastIndex = at;
    if (!stops.test(text)) break;
    at = stops.lastIndex - 1;
    const character = text[at];
    const interpolation = interpolations?.find((mark) => character === mark[0] && text.startsWith(mark, at));
    if (interpolation) at = endOfBrackets(text, at + interpolation.length - 1, enclosure, depth) - 1;
    else if (character === escapeMark) at += text.startsWith('\r\n', at + 1) ? 2 : 1;
    else if (character === close[0] && text.startsWith(close, at)) {
      const inner = enclosure.quoted ? lengthAt(enclosure.quoted, text, at) : 0;
      if (inner === 0 && nested-- === 0) return at;
      at += (inner || close.length) - 1;
    } else if (character === '\n' && !isMultiline) return at;
    else if (nests && text.startsWith(nests, at)) {
      nested++;
      at += nests.length - 1;
    }
  }
  return text.length;
}

/** The tape stands after the opening mark. A string that is never closed may be no string, and is `text`. */
export function readEnclosed(tape: Tape, enclosure: Enclosure): void {
  const { kind, close } = enclosure;
  let end = endOfBody(tape.text, tape.at, enclosure);
  if (close === '\n') {
    tape.emit(kind, tape.text[end - 1] === '\r' ? end - 1 : end);
    return;
  }
  const isClosed = tape.text.startsWith(close, end);
  // Of four quotes in a row, the last three close.
  while (isClosed && close.length > 2 && tape.text.startsWith(close, end + 1)) end++;
  tape.emit(isClosed || kind === 'comment' ? kind : 'text', end);
  if (isClosed) tape.emit('syntax', end + close.length);
}

export const LINE_COMMENT: Enclosure = { kind: 'comment', close: '\n' };

const HERE_TAGS = /<<<?[-~]?[ \t]*\\?(?:(["'`])([^"'`\r\n]+)\1|([\w.-]+))/g;
const literally = (text: string): string => text.replace(/[^\w ]/g, '\\$&');

/**
 * The tape stands at `<<`. The body runs from the next line to the line that holds the tag. `mayContinue` says that
 * code can follow the tag there, as in PHP.
 */
export function readHereDocument(tape: Tape, mayContinue = false): void {
  const { text } = tape;
  const lineEnd = tape.lineEnd();
  const tags = [...text.slice(tape.at, lineEnd).matchAll(HERE_TAGS)].map((found) => found[2] ?? found[3] ?? '');
  tape.take('syntax', /<+[-~]?/y);
  tape.emit('text', lineEnd);
  for (const tag of tags) {
    const lastLine = new RegExp(
      String.raw`\r?\n[ \t]*${literally(tag)}(?=${mayContinue ? '[;,)\\]]|' : ''}\r?$)`,
      'gm',
    );
    const last = tape.peek(lastLine);
    tape.take('syntax', /\r?\n/y);
    tape.emit('string', last?.index ?? text.length);
    if (!last) return;
    tape.at = last.index + last[0].length - tag.length;
    tape.emit('name', tape.at + tag.length);
  }
}
