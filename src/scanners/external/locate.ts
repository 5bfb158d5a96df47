/** Finds where a tool's result really is. Its columns are wrong or absent, and its value may not occur in the file. */
import type { Span } from '../../domain/spans.js';
import type { Placement, Trace } from '../engine/hit.js';
import type { CopiedText, Found } from './copied-text.js';
import { passwordInUrl, type Sighting } from './tool.js';
import { createUnhasher } from './unhash.js';

/** TruffleHog reads 13 KiB at a time, and gives the first line of those for a value that it cannot find itself. */
const REACH_BYTES = 16 * 1024;
const MIN_PART_LENGTH = 4;
const PIECE = /[\w+/=.-]{8,}/g;
const TOKEN_REST = /^[\w-]*(?:\.[\w-]+)*/;
/** A hash of less than this, from the start of a longer token, is that of a prefix such as `ghp`. */
const MAX_PREFIX_LENGTH = 8;
const MIN_BODY_LENGTH = 16;
const MAX_TOKEN_BYTES = 4096;
const KEY_HEADER = /^-*(?:BEGIN [A-Z\d ]{0,40}PRIVATE KEY|PuTTY-User-Key-File)/i;
/** Key material must follow before the footer, and within the room that an encrypted key's headers take. */
const UP_TO_MATERIAL = /^(?:(?!-END ).){0,600}?[A-Za-z\d+/]{40,}/s;

const around = ({ start, end }: Span): Span => ({ start: start - REACH_BYTES, end: end + REACH_BYTES });

function nearest(found: readonly Found[], { start }: Span): Found[] {
  return found.toSorted((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start)).slice(0, 1);
}

export class Locator {
  readonly #text: CopiedText;
  readonly #unhashers = new Map<number, ReturnType<typeof createUnhasher>>();

  constructor(text: CopiedText) {
    this.#text = text;
  }

  /** Gives none only for a private key's header that stands alone. */
  locate(sighting: Sighting): Placement[] {
    const line = this.#text.line(sighting.line);
    const found =
      sighting.sha1 === undefined ? this.#findSecret(sighting.value, line) : this.#unhash(sighting.sha1, line);
    if (found.length === 0) return [this.#placeOnLine(sighting, line)];
    return found.flatMap((span) => {
      const whole = sighting.verified ? span : this.#withMaterial(span);
      return whole ? [this.#place(sighting, whole)] : [];
    });
  }

  /** Of a URL, only the password is the secret. The tools rewrite the rest, as by adding a port. */
  #findSecret(value: string, line: Span): Found[] {
    const password = passwordInUrl(value);
    const found = password === undefined ? [] : this.#findValue(`:${password}@`, line);
    if (found.length === 0 || found.some(({ encodings }) => encodings.length > 0)) return this.#findValue(value, line);
    return found.map(({ start, end }) => ({ start: start + 1, end: end - 1, encodings: [] }));
  }

  #findValue(value: string, line: Span): Found[] {
    const text = this.#text;
    const onLine = text.find(value, { start: line.start, end: line.end + Buffer.byteLength(value) - 1 });
    if (onLine.length > 0) return onLine;
    const encoded = text.find(value, line, 'encoded');
    if (encoded.length > 0) return encoded;
    const close = text.find(value, around(line), 'encoded');
    return nearest(close.length > 0 ? close : text.find(value, text.whole), line);
  }

  #unhash(sha1: string, line: Span): Found[] {
    const text = this.#text;
    const unhash = this.#unhashers.get(line.start) ?? createUnhasher(text.trace(line).text);
    this.#unhashers.set(line.start, unhash);
    const span = unhash(sha1);
    if (!span) return [];
    const hashed = text.trace({ start: line.start + span.start, end: line.start + span.end });
    const token = this.#widenToToken(hashed);
    const isPrefix =
      hashed.text.length < MAX_PREFIX_LENGTH && /^[_-]/.test(text.trace(token).text.slice(hashed.text.length));
    // It reports a hash once for each file, so one result stands for every token with that prefix.
    const alike = isPrefix ? text.find(hashed.text, text.whole).map((other) => this.#widenToToken(other)) : [];
    const tokens = alike.filter(({ start, end }) => end - start >= hashed.text.length + MIN_BODY_LENGTH);
    return tokens.length > 0 ? tokens : [token];
  }

  #widenToToken({ start, end }: Span): Found {
    const rest = TOKEN_REST.exec(this.#text.trace({ start: end, end: end + MAX_TOKEN_BYTES }).text)?.[0] ?? '';
    return { start, end: end + rest.length, encodings: [] };
  }

  /** Widens a private key's header to the key after it. Anything else stays as it is. */
  #withMaterial(span: Found): Found | undefined {
    const { text } = this.#text.trace({ start: span.start, end: span.start + MAX_TOKEN_BYTES });
    if (!KEY_HEADER.test(text)) return span;
    const block = UP_TO_MATERIAL.exec(text);
    return block ? { ...span, end: Math.max(span.end, span.start + block[0].length) } : undefined;
  }

  #partsNear({ value, parts }: Sighting, span: Span): Trace[] {
    return [...new Set(parts)]
      .filter((part) => part.length >= MIN_PART_LENGTH && part !== value)
      .flatMap((part) => nearest(this.#text.find(part, around(span)), span))
      .map((found) => this.#text.trace(found));
  }

  #place(sighting: Sighting, found: Found): Placement {
    const { encodings } = found;
    const parts = this.#partsNear(sighting, found);
    const hasOtherHalf = sighting.parts.some((part) => !sighting.value.includes(part));
    const hidesLine = encodings.length > 0 || sighting.sha1 !== undefined || hasOtherHalf;
    return {
      trace: this.#text.trace(found),
      ...(encodings.length > 0 && { value: sighting.value }),
      encodings,
      parts,
      hidden: [found, ...parts].flatMap((span) => (hidesLine ? [span, this.#text.linesOf(span)] : [span])),
    };
  }

  /** A tool may have rewritten a URL or a key. Its longest piece then says more of the line than the tool does. */
  #placeOnLine(sighting: Sighting, reported: Span): Placement {
    const text = this.#text;
    const pieces = (sighting.value.match(PIECE) ?? []).sort((a, b) => b.length - a.length);
    let anchor: Found | undefined;
    for (const piece of pieces) anchor ??= nearest(text.find(piece, around(reported)), reported)[0];
    const line = anchor ? text.linesOf(anchor) : reported;
    const parts = this.#partsNear(sighting, line);
    return {
      trace: text.trace(line),
      ...(sighting.value !== '' && { value: sighting.value }),
      encodings: [],
      isLine: true,
      parts,
      hidden: [line, ...parts.map((part) => text.linesOf(part))],
    };
  }
}
