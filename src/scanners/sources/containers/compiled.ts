/** Takes the strings out of compiled files, one to a line. */
import { MAX_HELD_BYTES } from '../../../domain/limits.js';
import type { Pieces } from './bytes.js';
import type { Reader } from './container.js';

/** No provider's token and no line of a key is shorter. */
const MIN_LENGTH = 14;
const NEWLINE = 0x0a;
const IS_TEXT = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number((byte >= 0x20 && byte < 0x7f) || byte === 0x09 || byte === NEWLINE || byte === 0x0d),
);

/** Probes backwards from where a run would have to reach, and so skips most bytes of machine code. */
function copyRuns(bytes: Buffer, goesOn: boolean): { text: Buffer; tail: Buffer; isOpen: boolean } {
  const text = Buffer.allocUnsafe(bytes.length + 1);
  let length = 0;
  let start = 0;
  for (let isRun = goesOn; isRun || start + MIN_LENGTH <= bytes.length; isRun = false) {
    let end = start;
    if (!isRun) {
      let probe = start + MIN_LENGTH - 1;
      while (probe >= start && IS_TEXT[bytes[probe] as number]) probe--;
      if (probe >= start) {
        start = probe + 1;
        continue;
      }
    }
    while (end < bytes.length && IS_TEXT[bytes[end] as number]) text[length++] = bytes[end++] as number;
    if (end === bytes.length) return { text: text.subarray(0, length), tail: bytes.subarray(end), isOpen: true };
    text[length++] = NEWLINE;
    start = end + 1;
  }
  return { text: text.subarray(0, length), tail: bytes.subarray(start), isOpen: false };
}

/** Gives a function that takes a stream's pieces in turn, and returns the runs of ASCII text in each. */
function runFinder(): (piece: Buffer) => Buffer {
  let last: Omit<ReturnType<typeof copyRuns>, 'text'> = { tail: Buffer.alloc(0), isOpen: false };
  return (piece) => {
    const runs = copyRuns(last.tail.length > 0 ? Buffer.concat([last.tail, piece]) : piece, last.isOpen);
    last = runs;
    return runs.text;
  };
}

export async function* textRuns(pieces: Pieces): AsyncGenerator<Buffer> {
  const runsIn = runFinder();
  for await (const piece of pieces) yield runsIn(piece);
}

const WIDE_RUN = new RegExp(`(?:[\\t\\n\\r -~]\\0){${MIN_LENGTH},16384}`, 'g');

/** Runs of UTF-16 text too, as .NET and Windows store strings. They follow the others, since a piece may cut a run. */
async function* narrowAndWideRuns(pieces: Pieces): AsyncGenerator<Buffer> {
  const runsIn = runFinder();
  const wide: string[] = [];
  let rest = '';
  for await (const piece of pieces) {
    yield runsIn(piece);
    const text = rest + piece.toString('latin1');
    let restAt = Math.max(0, text.length - 2 * MIN_LENGTH);
    for (const { 0: run, index } of text.matchAll(WIDE_RUN)) {
      if (index + run.length >= text.length - 1) restAt = index;
      else {
        wide.push(Buffer.from(run, 'latin1').toString('utf16le'));
        restAt = Math.max(restAt, index + run.length);
      }
    }
    rest = text.slice(restAt);
  }
  yield Buffer.from(`\n${[...wide, rest.match(WIDE_RUN)?.[0].replaceAll('\0', '') ?? ''].join('\n')}`);
}

const UTF8_CONSTANT = 1;
/** By tag, how many bytes follow it. The two of 8 bytes also take two places in the pool. */
const CONSTANT_BYTES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** A string's length comes just before it and may read as a letter, so the constant pool is parsed. */
export function stringsOfClass(file: Buffer): Buffer {
  const strings: string[] = [];
  for (let left = file.readUInt16BE(8) - 1, at = 10; left > 0; left--) {
    const tag = file.readUInt8(at);
    const size = tag === UTF8_CONSTANT ? 2 + file.readUInt16BE(at + 1) : CONSTANT_BYTES[tag];
    if (!size) throw new RangeError('a constant has an unknown tag');
    if (tag === UTF8_CONSTANT && size - 2 >= MIN_LENGTH) strings.push(file.toString('latin1', at + 3, at + 1 + size));
    else if (size === 8 && tag !== UTF8_CONSTANT) left--;
    at += 1 + size;
  }
  return Buffer.from(strings.join('\n'), 'latin1');
}

/** By the type code of Python's `marshal`, less its top bit: how many bytes hold a string's length. */
const LENGTH_BYTES = Uint8Array.from({ length: 128 }, (_, code) =>
  /[zZ]/.test(String.fromCharCode(code)) ? 1 : /[aAstu]/.test(String.fromCharCode(code)) ? 4 : 0,
);

/** Code objects differ with each version of Python, but strings do not: a type code, a length, and that much text. */
export function stringsOfPyc(file: Buffer): Buffer {
  const strings: string[] = [];
  /** Where the text that was last looked at ends, so that no byte is looked at twice. */
  let textEnd = 0;
  for (let at = 0; at + 5 < file.length; at++) {
    const lengthBytes = LENGTH_BYTES[(file[at] as number) & 0x7f] as number;
    if (lengthBytes === 0) continue;
    const start = at + 1 + lengthBytes;
    const end = start + file.readUIntLE(at + 1, lengthBytes);
    if (end > file.length) continue;
    const isText = (byte: number): boolean => IS_TEXT[byte] === 1 || (lengthBytes === 4 && byte >= 0x80);
    for (textEnd = Math.max(textEnd, start); textEnd < end && isText(file[textEnd] as number); ) textEnd++;
    if (textEnd < end || end === start) continue;
    if (end - start >= MIN_LENGTH) strings.push(file.toString('latin1', start, end));
    at = end - 1;
  }
  return Buffer.from(strings.join('\n'), 'latin1');
}

/** A file that does not parse still has runs of text. */
function parsedBy(stringsOf: (file: Buffer) => Buffer): Reader {
  return async ({ bytes, strings }) => {
    const file = await bytes.peekAll(MAX_HELD_BYTES);
    let parsed: Buffer | undefined;
    try {
      parsed = file && stringsOf(file);
    } catch {}
    await strings(parsed ? [parsed] : textRuns(bytes));
  };
}

export const readClass = parsedBy(stringsOfClass);
export const readPyc = parsedBy(stringsOfPyc);
export const readExecutable: Reader = ({ bytes, strings }) => strings(textRuns(bytes));
export const readWindowsFile: Reader = ({ bytes, strings }) => strings(narrowAndWideRuns(bytes));

/** Office's formats before 2007, and the envelope of a newer document that has a password. */
export const readCompoundFile: Reader = async (container) => {
  const file = await container.bytes.peekAll(MAX_HELD_BYTES);
  if (file?.includes(Buffer.from('EncryptedPackage', 'utf16le'))) container.skip('encrypted');
  else await readWindowsFile(container);
};
