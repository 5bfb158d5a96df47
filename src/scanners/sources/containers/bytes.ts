/** A stream of bytes that is pulled piece by piece, so that a container of any size needs little memory. */

export type Pieces = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Bytes that can be read in any order: a file on the disk, or a buffer. */
export interface Seekable {
  readonly size: number;
  slice(start: number, end: number): Buffer;
  close?(): void;
}

export const PIECE_BYTES = 512 * 1024;

export const seekableOf = (buffer: Buffer): Seekable => ({
  size: buffer.length,
  slice: (start, end) => buffer.subarray(start, end),
});

export function* piecesOf(source: Seekable, start = 0, end = source.size): Generator<Buffer> {
  if (end > source.size) throw new RangeError('the content ends early');
  for (let at = start; at < end; at += PIECE_BYTES) yield source.slice(at, Math.min(end, at + PIECE_BYTES));
}

/** No piece is ever overwritten, so a reader may keep one. */
export class Bytes {
  /** Why the stream broke off. Each later read throws it again, so that every enclosing reader learns of it. */
  failure: unknown;
  readonly seekable: Seekable | undefined;
  readonly #source: AsyncIterator<Buffer> | Iterator<Buffer>;
  /** Pieces that were put back, the next one last. */
  readonly #ahead: Buffer[] = [];

  constructor(pieces: Pieces, seekable?: Seekable) {
    this.#source = Symbol.asyncIterator in pieces ? pieces[Symbol.asyncIterator]() : pieces[Symbol.iterator]();
    this.seekable = seekable;
  }

  static of(buffer: Buffer): Bytes {
    const seekable = seekableOf(buffer);
    return new Bytes(piecesOf(seekable), seekable);
  }

  /** Never an empty piece. Nothing at the end. */
  async next(): Promise<Buffer | undefined> {
    if (this.#ahead.length > 0) return this.#ahead.pop();
    if (this.failure) throw this.failure;
    try {
      for (;;) {
        const { done, value } = await this.#source.next();
        if (done) return undefined;
        if (value.length > 0) return value;
      }
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  putBack(piece: Buffer): void {
    if (piece.length > 0) this.#ahead.push(piece);
  }

  /** At least `length` bytes, unless the stream ends or breaks off sooner. They stay unread. */
  async peek(length: number): Promise<Buffer> {
    const { pieces } = await this.#gather(length);
    const head = pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
    this.putBack(head);
    return head;
  }

  /** All that is left, or can be read, unless that is more than `maxBytes`. It stays unread. */
  async peekAll(maxBytes: number): Promise<Buffer | undefined> {
    if (this.seekable && this.seekable.size > maxBytes) return undefined;
    const { pieces, size } = await this.#gather(maxBytes + 1);
    for (const piece of pieces.reverse()) this.putBack(piece);
    return size > maxBytes ? undefined : this.peek(size);
  }

  /** Exactly `length` bytes. */
  async read(length: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for await (const piece of this.take(length)) pieces.push(piece);
    return pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
  }

  /** Exactly `length` bytes, in pieces. */
  async *take(length: number): AsyncGenerator<Buffer> {
    for (let left = length; left > 0; ) {
      const piece = await this.next();
      if (!piece) throw new RangeError('the content ends early');
      const taken = piece.subarray(0, Math.min(left, PIECE_BYTES));
      this.putBack(piece.subarray(taken.length));
      left -= taken.length;
      yield taken;
    }
  }

  /** Leaving the loop early leaves the rest to be read. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for (let piece = await this.next(); piece; piece = await this.next()) {
      this.putBack(piece.subarray(PIECE_BYTES));
      yield piece.subarray(0, PIECE_BYTES);
    }
  }

  async drain(): Promise<void> {
    while (await this.next());
  }

  async close(): Promise<void> {
    await this.#source.return?.();
    this.seekable?.close?.();
  }

  async #gather(length: number): Promise<{ pieces: Buffer[]; size: number }> {
    const pieces: Buffer[] = [];
    let size = 0;
    while (size < length) {
      // The failure is kept, and comes after the bytes that could be read.
      const piece = await this.next().catch(() => undefined);
      if (!piece) break;
      pieces.push(piece);
      size += piece.length;
    }
    return { pieces, size };
  }
}
