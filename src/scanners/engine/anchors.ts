/**
 * Finds every anchor in one pass. Four bytes at a time are case-folded and hashed into a table that says whether any
 * anchor may start there. Unlike an automaton, the table costs next to nothing to build, which a git hook feels, and
 * no look-up waits for the one before it.
 */
import type { Span } from '../../domain/spans.js';

const GRAM_BYTES = 4;
/** Clears the case bit and the high bit of each byte. What else this conflates, the exact comparison sorts out. */
const FOLD = 0x5f5f5f5f;
const HASH_MULTIPLIER = 0x2f0b4a87;
const SLOT_BITS = 18;
const CHAIN_BITS = 12;
const FIRST_THREE_BYTES = 0xffffff;
const BLOCK_BYTES = 16 * 1024;

interface Anchor<Owner> {
  readonly lowerCase: string;
  /** Its first bytes, folded, and which bits of a gram they cover. */
  readonly gram: number;
  readonly mask: number;
  readonly number: number;
  readonly owners: Owner[];
  /** In its chain. */
  next: Anchor<Owner> | undefined;
}

function slotOf(gram: number): number {
  return Math.imul(gram, HASH_MULTIPLIER) >>> (32 - SLOT_BITS);
}

function chainOf(gram: number): number {
  return Math.imul(gram & FIRST_THREE_BYTES, HASH_MULTIPLIER) >>> (32 - CHAIN_BITS);
}

/** Text is searched in a copy, which can be read in whole words and past its end. */
const block = new Uint8Array(BLOCK_BYTES + 2 * GRAM_BYTES);
const blockView = new DataView(block.buffer);
const suspects = new Uint16Array(BLOCK_BYTES / GRAM_BYTES + 1);

/** Lists the words of the block in which an anchor may start. It has no branch for the processor to guess wrong. */
function listSuspects(view: DataView, length: number, table: Uint8Array, into: Uint16Array): number {
  let count = 0;
  let low = view.getInt32(0, true) & FOLD;
  for (let at = 0; at < length; at += GRAM_BYTES) {
    const high = view.getInt32(at + GRAM_BYTES, true) & FOLD;
    into[count] = at;
    count +=
      (table[slotOf(low)] as number) |
      (table[slotOf((low >>> 8) | (high << 24))] as number) |
      (table[slotOf((low >>> 16) | (high << 16))] as number) |
      (table[slotOf((low >>> 24) | (high << 8))] as number);
    low = high;
  }
  return count;
}

function startsAt(bytes: Buffer, at: number, lowerCase: string): boolean {
  if (at + lowerCase.length > bytes.length) return false;
  for (let index = lowerCase.length - 1; index >= 0; index--) {
    const byte = bytes[at + index] as number;
    if ((byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte) !== lowerCase.charCodeAt(index)) return false;
  }
  return true;
}

export class AnchorIndex<Owner> {
  readonly #table = new Uint8Array(2 ** SLOT_BITS);
  /** By the first three bytes, in the order in which they were added. */
  readonly #chains = new Array<Anchor<Owner> | undefined>(2 ** CHAIN_BITS).fill(undefined);
  readonly #byNumber: Anchor<Owner>[] = [];

  add(text: string, owner: Owner): void {
    const lowerCase = text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
    const mask = lowerCase.length >= GRAM_BYTES ? -1 : FIRST_THREE_BYTES;
    let gram = 0;
    for (let index = 0; index < GRAM_BYTES; index++) gram |= (lowerCase.charCodeAt(index) << (8 * index)) & FOLD;
    let last = this.#chains[chainOf(gram)];
    while (last?.next && last.lowerCase !== lowerCase) last = last.next;
    if (last?.lowerCase === lowerCase) {
      last.owners.push(owner);
      return;
    }
    const anchor = { lowerCase, gram, mask, number: this.#byNumber.length, owners: [owner], next: undefined };
    this.#byNumber.push(anchor);
    if (last) last.next = anchor;
    else this.#chains[chainOf(gram)] = anchor;
    if (mask === -1) this.#table[slotOf(gram)] = 1;
    else for (let fourth = 0x20; fourth < 0x60; fourth++) this.#table[slotOf((gram | (fourth << 24)) & FOLD)] = 1;
  }

  ownersOf(number: number): readonly Owner[] {
    return (this.#byNumber[number] as Anchor<Owner>).owners;
  }

  /** The offset and then the number of each anchor that starts in one of the spans, in order of position. */
  find(bytes: Buffer, spans: readonly Span[]): number[] {
    const found: number[] = [];
    for (const { start, end } of spans) {
      for (let from = start; from < end; from += BLOCK_BYTES) {
        const length = Math.min(BLOCK_BYTES, end - from);
        bytes.copy(block, 0, from, from + length + GRAM_BYTES);
        this.#confirm(bytes, from, length, listSuspects(blockView, length, this.#table, suspects), found);
      }
    }
    return found;
  }

  #confirm(bytes: Buffer, from: number, length: number, count: number, found: number[]): void {
    for (let index = 0; index < count; index++) {
      const word = suspects[index] as number;
      for (let at = word, end = Math.min(word + GRAM_BYTES, length); at < end; at++) {
        const gram = blockView.getInt32(at, true) & FOLD;
        if (this.#table[slotOf(gram)] === 0) continue;
        for (let anchor = this.#chains[chainOf(gram)]; anchor !== undefined; anchor = anchor.next) {
          if ((gram & anchor.mask) === anchor.gram && startsAt(bytes, from + at, anchor.lowerCase))
            found.push(from + at, anchor.number);
        }
      }
    }
  }
}
