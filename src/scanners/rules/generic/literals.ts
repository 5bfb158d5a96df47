/** Reads the literal that starts at an offset, in whichever way a language writes it. */
import { lineBefore, openQuote } from './line.js';

export interface Literal {
  readonly start: number;
  readonly end: number;
  readonly quoted: boolean;
  /** A list of bytes, as hex. */
  readonly value?: string;
}

/** A quote, also as it appears inside another string or in HTML. */
export const QUOTE = String.raw`(?:\\{0,3}["'\x60]|&quot;|&apos;|&#3[49];)`;
/** What may stand before a quote: a string prefix, a list, or a conversion such as `[]byte(` or `Buffer.from(`. */
export const WRAPPER = String.raw`(?:(?:new )?[\w.:[\]]{0,40}\(\s{0,40}|\[\s{0,40}|\{ ?)?(?:[bBuUrRLNf@]|u8|r#)?`;

const OPENING = new RegExp(`(${WRAPPER})("""|'''|${QUOTE})`, 'y');
/** A call whose argument names or describes the value. */
const LOOK_UP =
  /env|get|fetch|read|load|require|import|prop|config|setting|param|input|prompt|ask|find|look|path|file|arg|opt|flag|var|error|compile|symbol|field|ref|^(?:_+|t)\(|\w\[/i;
const CONVERSION = /getbytes|decode|unhex/i;
const QUOTED_BODIES: Readonly<Record<string, RegExp>> = {
  '"': /(?:[^"\\\r\n]|\\[^\r\n]){1,4096}(?=")/y,
  "'": /(?:[^'\\\r\n]|\\[^\r\n]){1,4096}(?=')/y,
  '`': /[^`\r\n]{1,4096}(?=`)/y,
};
const NESTED_BODY = /(?:(?!&quot;|&apos;|&#3[49];)[^"'\\\r\n]){1,4096}/y;
const FIRST_BREAK = /\\?\r?\n[ \t]{0,40}/y;
/** Of a string that goes on over several lines. It is enough to judge the value by. */
const FIRST_LINE = /[^\s"'`\\][^"'`\\\r\n]{3,200}(?=\\?\r?\n)/y;
const NOTHING = /$/;
const TRAILING_BREAK = /(?:\\[rn]){1,4}$/;
const BYTE = String.raw`(?:\(byte\) ?)?(?:0x[\da-f]{1,2}|-?\d{1,3})`;
const BYTE_LIST = new RegExp(
  String.raw`(?:(?:new )?[\w.[\]]{0,20} ?\(?)[[{]\s{0,40}((?:${BYTE},\s{0,40}){15,255}${BYTE})`,
  'iy',
);

const LONG_RUN = String.raw`[\w+/.%-]{200,4096}={0,2}`;
const WHOLE_WORD = new RegExp(String.raw`${LONG_RUN}|(?:(?![;&][\w ]{1,24}=|\\[nr"]|<\/)[^\s"\x60]){1,200}`, 'y');
const INLINE_WORD = new RegExp(String.raw`${LONG_RUN}|[^\s"'\x60\\,;&)}\]<>|]{1,200}`, 'y');
const TRAILING_PUNCTUATION = /[,;\\']{1,3}$/;

function spanAt(pattern: RegExp, text: string, start: number, trailing: RegExp): number {
  pattern.lastIndex = start;
  const body = pattern.exec(text)?.[0] ?? '';
  return start + body.length - (trailing.exec(body.slice(-8))?.[0].length ?? 0);
}

/** `null` means that a quoted literal is there but is no value; `undefined` that none is there. */
export function readQuoted(text: string, at: number): Literal | null | undefined {
  OPENING.lastIndex = at;
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const [, wrapper = '', quote = ''] = opening;
  if (wrapper.length > 1 && LOOK_UP.test(wrapper) && !CONVERSION.test(wrapper)) return null;
  // A build script writes a string's source text as a string.
  if (quote === '"' && text.startsWith('\\"', OPENING.lastIndex)) return readQuoted(text, OPENING.lastIndex);
  const start =
    quote.length === 3 && !quote.startsWith('\\')
      ? spanAt(FIRST_BREAK, text, OPENING.lastIndex, NOTHING)
      : OPENING.lastIndex;
  const body = QUOTED_BODIES[quote] ?? NESTED_BODY;
  let end = spanAt(body, text, start, TRAILING_BREAK);
  // A quote that only closes an earlier string, as in `"password=" + value`, starts none.
  if (end === start && body !== NESTED_BODY && !openQuote(lineBefore(text, at)))
    end = spanAt(FIRST_LINE, text, start, NOTHING);
  return end > start ? { start, end, quoted: true } : null;
}

/** Sixteen or more numbers in brackets: a key written as bytes. */
export function readByteList(text: string, at: number): Literal | undefined {
  BYTE_LIST.lastIndex = at;
  const list = BYTE_LIST.exec(text)?.[1];
  const end = BYTE_LIST.lastIndex;
  if (list === undefined) return undefined;
  return {
    start: end - list.length,
    end,
    quoted: true,
    value: Buffer.from(list.replaceAll('(byte)', '').split(',').map(Number)).toString('hex'),
  };
}

/** A setting that has its line to itself may hold any punctuation. Elsewhere punctuation ends the value. */
export function readBare(text: string, start: number, ownsLine: boolean): Literal | undefined {
  const end = spanAt(ownsLine ? WHOLE_WORD : INLINE_WORD, text, start, TRAILING_PUNCTUATION);
  return end > start ? { start, end, quoted: false } : undefined;
}
