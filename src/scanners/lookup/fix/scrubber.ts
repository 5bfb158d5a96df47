/** Replaces some secrets with a placeholder in the bytes of a file or a message. */
import { hasFact } from '../../../domain/facts.js';
import { PLACEHOLDER } from '../../../domain/fix.js';
import { mergeSpans, type Span } from '../../../domain/spans.js';
import { markedEncoding } from '../../../system/text.js';
import type { Detector } from '../../engine/detector.js';
import { realEnd } from '../../engine/value-end.js';
import { reveal } from '../../mask/secret-value.js';
import type { FoundSecret } from '../../mask/secrets.js';

/** A value this long, and not made of words, is the secret wherever it stands. */
const MIN_UNIQUE_LENGTH = 12;

const asLatin1 = (text: string): string => Buffer.from(text).toString('latin1');

function spansOf(text: string, wanted: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length))
    spans.push({ start: at, end: at + wanted.length });
  return spans;
}

/** UTF-16 is edited as UTF-8. Other bytes stay as they are. */
function codecOf(bytes: Buffer): { decode: (bytes: Buffer) => Buffer; encode: (bytes: Buffer) => Buffer } {
  const encoding = markedEncoding(bytes);
  if (!encoding?.startsWith('utf-16') || bytes.length % 2 === 1) return { decode: (it) => it, encode: (it) => it };
  const turn = (it: Buffer): Buffer => (encoding === 'utf-16be' ? Buffer.from(it).swap16() : it);
  return {
    decode: (it) => Buffer.from(turn(it).toString('utf16le')),
    encode: (it) => turn(Buffer.from(it.toString(), 'utf16le')),
  };
}

/** A value of another length would damage it. */
export const isBinary = (bytes: Buffer): boolean => codecOf(bytes).decode(bytes).includes(0);

export class Scrubber {
  readonly #detector: Detector;
  /** Each value, and whether it is replaced wherever it stands. */
  readonly #values = new Map<string, boolean>();
  /** As Latin-1: the ways in which files spell those that are, encoded forms included. */
  readonly #spellings = new Set<string>();

  constructor(secrets: readonly FoundSecret[], detector: Detector) {
    this.#detector = detector;
    for (const { secret, value } of secrets) {
      const raw = reveal(value);
      const isUnique = raw.length >= MIN_UNIQUE_LENGTH && !hasFact(secret.facts, 'dictionary-words', 'low-entropy');
      this.#values.set(raw, isUnique);
      if (isUnique) this.#spellings.add(asLatin1(raw));
    }
  }

  /** Notes how content in which secrets were found spells them, so that its copies are scrubbed too. */
  learn(content: Buffer, path: string): void {
    const bytes = codecOf(content).decode(content);
    for (const { value, start, end } of this.#hits(bytes, bytes.toString('latin1'), path))
      if (this.#values.get(value)) this.#spellings.add(bytes.toString('latin1', start, end));
  }

  /**
   * Returns `content` itself if it holds none. A password such as `postgres` is also an ordinary word, so it goes only
   * where a rule finds it or, failing that, from content in which the scan found it: `reported` has those secrets.
   */
  scrub(content: Buffer, path: string, reported: readonly FoundSecret[]): Buffer {
    const { decode, encode } = codecOf(content);
    const bytes = decode(content);
    const text = bytes.toString('latin1');
    const literal = [...this.#spellings].flatMap((spelling) => spansOf(text, spelling));
    const mayHold = reported.length + literal.length > 0 || [...this.#values.keys()].some((raw) => bytes.includes(raw));
    if (!mayHold || bytes.includes(0)) return content;
    const hits = this.#hits(bytes, text, path);
    const unmatched = reported
      .map(({ value }) => reveal(value))
      .filter((raw) => !hits.some(({ value }) => value === raw));
    const spans = mergeSpans([...literal, ...hits, ...unmatched.flatMap((raw) => spansOf(text, asLatin1(raw)))]);
    if (spans.length === 0) return content;
    const kept = [...spans, { start: text.length }].map(({ start }, at) => text.slice(spans[at - 1]?.end ?? 0, start));
    return encode(Buffer.from(kept.join(PLACEHOLDER), 'latin1'));
  }

  #hits(bytes: Buffer, text: string, path: string): (Span & { readonly value: string })[] {
    return this.#detector
      .match(bytes, path, text)
      .filter(({ value }) => this.#values.has(value))
      .map((hit) => ({ value: hit.value, start: hit.start, end: realEnd(text, hit) }));
  }
}
