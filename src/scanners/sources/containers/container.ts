/** What the reader of a format is given, and what it leaves behind. */
import type { SkipReason } from '../../../domain/scope.js';
import type { Layer } from '../place.js';
import { type Budget, Stop } from './budget.js';
import type { Bytes, Pieces } from './bytes.js';

/** Content that holds no further member. */
export interface Leaf {
  /** The path that rules and facts go by: the members' names joined by `/`, with a suffix for the syntax. */
  readonly path: string;
  readonly pieces: Pieces;
  /** It is all that the outermost file holds, as it is or decompressed. */
  readonly isWhole?: boolean;
  /** Among `strings` a name beside a value means nothing. Among `leftovers` a value may be cut short, too. */
  readonly kind: 'text' | 'strings' | 'leftovers';
}

/** A member that held a match or was not read in full. An enclosing image renames its notes, or drops them. */
export interface Note<Found = unknown> {
  /** The members' names, outermost first. Empty for the outermost file itself. */
  trail: readonly string[];
  found?: Found;
  skip?: SkipReason;
  /** Resolves once the note is complete, as when another thread has searched the member. It never rejects. */
  pending?: Promise<void>;
  layer?: Layer;
  /** Of the file in a tar that it lies in, to be compared with a package database. */
  digests?: readonly string[];
  /** `stock` is a package's file unchanged, or a runtime's own test. `runtime` is any other file in a runtime's or a package manager's folders. */
  origin?: 'stock' | 'runtime';
  /** This note stands for a whole tar, and says what is in it. */
  readonly inventory?: Inventory;
  /** It is about the outermost file's own content, and not about something that is merely stored there. */
  isOwn?: boolean;
}

export const isEmpty = ({ found, skip, inventory }: Note): boolean => !found && !skip && !inventory;

/** Waits for those that are pending, and leaves out any that came to nothing. */
export async function settled<Found>(notes: readonly Note<Found>[]): Promise<Note<Found>[]> {
  for (const { pending } of notes) if (pending) await pending;
  return notes.filter((note) => !isEmpty(note));
}

export interface Inventory {
  readonly names: Set<string>;
  /** Those that its package databases list. */
  readonly digests: Set<string>;
}

export interface Container {
  readonly bytes: Bytes;
  readonly budget: Budget;
  readonly trail: readonly string[];
  /** Of the whole walk, in order. */
  readonly notes: Note[];
  /** Reads a member of any kind. If the member's bytes break off, this throws once the rest of them is scanned. */
  member(name: string, bytes: Bytes): Promise<void>;
  /** Reads what it decompresses to, which keeps its name. */
  unwrap(bytes: Bytes): Promise<void>;
  /** Scans text that the reader made, as a member or as the container itself. `suffix` names its syntax. */
  text(name: string | undefined, suffix: string, text: AsyncIterable<string> | Iterable<string>): Promise<void>;
  /** Scans the container itself, as the strings of a compiled file. */
  strings(pieces: Pieces): Promise<void>;
  /** Scans strings in which only a token with a valid checksum counts, and only if no member had it. */
  leftovers(name: string, pieces: Pieces): Promise<void>;
  skip(reason: SkipReason): void;
}

export type Reader = (container: Container) => Promise<void>;

/** Goes on after a part that is damaged. */
export async function orDamaged(
  container: Container,
  read: () => Promise<void>,
  reason: SkipReason = 'damaged',
): Promise<void> {
  try {
    await read();
  } catch (error) {
    if (error instanceof Stop) throw error;
    container.skip(reason);
  }
}
