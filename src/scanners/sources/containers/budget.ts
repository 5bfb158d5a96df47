/** The limits on what one outermost container may unfold to. */
import { MAX_EXPANDED_BYTES, MAX_EXPANSION_RATIO, MAX_MEMBERS, MIN_EXPANSION_ALLOWED } from '../../../domain/limits.js';
import type { SkipReason } from '../../../domain/scope.js';
import type { Pieces } from './bytes.js';

/** Ends the whole walk. Any other error means that a container is damaged. */
export class Stop extends Error {
  /** Absent if the scan itself failed, and `cause` says how. */
  readonly reason: SkipReason | undefined;

  constructor(reason: SkipReason | undefined, cause?: unknown) {
    super(reason, { cause });
    this.reason = reason;
  }
}

export class Budget {
  /** The outermost file's size. For a stream, what has come so far. */
  packed = 0;
  #expanded = 0;
  #members = 0;

  countMember(): void {
    this.expectMembers(1);
    this.#members++;
  }

  expectMembers(count: number): void {
    if (this.#members + count > MAX_MEMBERS) throw new Stop('too-many-members');
  }

  countBytes(count: number): void {
    this.expectBytes(count);
    this.#expanded += count;
  }

  expectBytes(count: number): void {
    const allowed = Math.min(MAX_EXPANDED_BYTES, Math.max(MIN_EXPANSION_ALLOWED, this.packed * MAX_EXPANSION_RATIO));
    if (this.#expanded + count > allowed) throw new Stop('expands-too-far');
  }

  async *counted(pieces: Pieces): AsyncGenerator<Buffer> {
    for await (const piece of pieces) {
      this.countBytes(piece.length);
      yield piece;
    }
  }
}
