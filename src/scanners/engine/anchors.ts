/**
 * Finds every anchor in one pass. Three bytes at a time are case-folded and hashed into a table that says whether any
 * anchor may start there. Unlike an automaton, the table costs next to nothing to build, which a git hook feels.
 * This file builds it, and anchors.wat makes the pass. The two must agree on the constants below.
 */
import type { Span } from '../../domain/spans.js';
import { loadPass, type Pass } from '../text/wasm.js';
import code from './anchors.wasm.json' with { type: 'json' };

const GRAM_BYTES = 4;
/** Clears the case bit and the high bit of each byte. What else this conflates, the exact comparison sorts out. */
const FOLD = 0x5f5f5f5f;
const HASH_MULTIPLIER = 0x2f0b4a87;
const SLOT_BITS = 17;
const CHAIN_BITS = 12;
const FIRST_THREE_BYTES = 0xffffff;
const MAX_ANCHOR_BYTES = 64;
const RECORD = { next: 0, gram: 1, mask: 2, number: 3, length: 4, textOffset: 20, bytes: 20 + MAX_ANCHOR_BYTES };

/** The memory holds the table, the chains, a block of the text, what was found in it, and the anchors' records. */
const BLOCK_BYTES = 32 * 1024;
const CHAINS = 2 ** SLOT_BITS;
const TEXT = CHAINS + 4 * 2 ** CHAIN_BITS;
const OUTPUT = TEXT + BLOCK_BYTES + 2 * MAX_ANCHOR_BYTES;
/** Anchors that start at one byte differ in length, so this is room for the most that a block can have. */
const RECORDS = OUTPUT + 8 * MAX_ANCHOR_BYTES * BLOCK_BYTES;

const hashOf = (gram: number, bits: number): number =>
  Math.imul(gram & FIRST_THREE_BYTES, HASH_MULTIPLIER) >>> (32 - bits);
/** One of four bits for a byte of the anchor, and all four past its end. */
const bitsOf = (anchor: string, at: number): number => (at < anchor.length ? 1 << (anchor.charCodeAt(at) & 3) : 0xf);

export class AnchorIndex {
  readonly #bytes: Uint8Array;
  readonly #words: Int32Array;
  readonly #pass: Pass['find'];

  /** The anchors are distinct, and A to Z in them are lower case. Each is known by its index. */
  constructor(anchors: readonly string[]) {
    const pass = loadPass(code, RECORDS + anchors.length * RECORD.bytes, { chains: CHAINS, text: TEXT });
    this.#pass = pass.find;
    this.#bytes = pass.bytes;
    this.#words = pass.words;
    // Each goes to the front of its chain, which so keeps their order.
    for (let number = anchors.length - 1; number >= 0; number--) this.#add(anchors[number] as string, number);
  }

  /** The offset and then the number of each anchor that starts in one of the spans, in order of position. */
  find(bytes: Uint8Array, spans: readonly Span[]): number[] {
    const found: number[] = [];
    const words = this.#words;
    for (const { start, end } of spans) {
      for (let from = start; from < end; from += BLOCK_BYTES) {
        const length = Math.min(BLOCK_BYTES, end - from);
        const copied = Math.min(length + MAX_ANCHOR_BYTES, bytes.length - from);
        this.#bytes.set(new Uint8Array(bytes.buffer, bytes.byteOffset + from, copied), TEXT);
        // No anchor has a NUL, so none runs on into what an earlier block left.
        this.#bytes[TEXT + copied] = 0;
        const last = this.#pass(TEXT, TEXT + length, OUTPUT) >> 2;
        for (let at = OUTPUT >> 2; at < last; at += 2)
          found.push(from + (words[at] as number), words[at + 1] as number);
      }
    }
    return found;
  }

  #add(anchor: string, number: number): void {
    const [bytes, words, address] = [this.#bytes, this.#words, RECORDS + number * RECORD.bytes];
    for (let index = 0; index < anchor.length; index++)
      bytes[address + RECORD.textOffset + index] = anchor.charCodeAt(index);
    const gram = (words[(address + RECORD.textOffset) >> 2] as number) & FOLD;
    const record = address >> 2;
    const chain = (CHAINS >> 2) + hashOf(gram, CHAIN_BITS);
    words[record + RECORD.next] = words[chain] as number;
    words[record + RECORD.gram] = gram;
    words[record + RECORD.mask] = anchor.length >= GRAM_BYTES ? -1 : FIRST_THREE_BYTES;
    words[record + RECORD.number] = number;
    words[record + RECORD.length] = anchor.length;
    words[chain] = address;
    // Many an anchor starts as a common word does, and the next two bytes rule most of those places out.
    (bytes[hashOf(gram, SLOT_BITS)] as number) |= bitsOf(anchor, 3) | (bitsOf(anchor, 4) << 4);
  }
}
