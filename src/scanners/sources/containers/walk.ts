/** Walks through a container and all that is nested in it, and hands each leaf to the scanner. Nothing goes to the disk. */
import { posix } from 'node:path';
import { MAX_CONTAINER_DEPTH } from '../../../domain/limits.js';
import type { SkipReason } from '../../../domain/scope.js';
import { type Budget, Stop } from './budget.js';
import { Bytes, PIECE_BYTES, type Pieces } from './bytes.js';
import { type Container, type Leaf, type Note, type Reader, settled } from './container.js';
import { type Format, formatOf, HEAD_BYTES } from './format.js';
import { readerOf } from './readers.js';

/** What a leaf held, if anything. */
export type LeafOutcome<Found> = Pick<Note<Found>, 'found' | 'skip'> | undefined;

/** Resolves once it has taken the leaf's bytes. If those break off, it scans the ones that came. */
export type LeafScanner<Found> = (leaf: Leaf) => Promise<LeafOutcome<Found> | { later: Promise<LeafOutcome<Found>> }>;

interface Position {
  readonly trail: readonly string[];
  readonly path: string;
  /** How many containers enclose it. */
  readonly depth: number;
  /** A compressed file is one level with the archive that it holds. */
  readonly isUnwrapped?: true;
}

const COMPRESSION_SUFFIX = /\.(?:gz|bz2|xz|zstd?)$/i;
/** The formats that count towards the depth, since they can hold themselves. */
const NESTING: ReadonlySet<Format> = new Set([
  'zip',
  'script-with-zip',
  'tar',
  'ar',
  'gzip',
  'bzip2',
  'xz',
  'zstd',
  'pdf',
  'sqlite',
]);

async function* encode(text: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Buffer> {
  let pending = '';
  try {
    for await (const part of text) {
      pending += part;
      if (pending.length < PIECE_BYTES) continue;
      const full = pending;
      pending = '';
      yield Buffer.from(full);
    }
  } catch (error) {
    yield Buffer.from(pending);
    throw error;
  }
  yield Buffer.from(pending);
}

export class Walk<Found> {
  readonly #notes: Note<Found>[] = [];
  readonly #name: string;
  readonly #budget: Budget;
  readonly #scan: LeafScanner<Found>;
  readonly #opens: boolean;
  /** Of a search on another thread. */
  #failure: { error: unknown } | undefined;

  /** `name` is the outermost file's own, without its folders. Unless it `opens` containers, all is one leaf. */
  constructor(name: string, budget: Budget, scan: LeafScanner<Found>, opens = true) {
    this.#opens = opens;
    this.#name = name;
    this.#budget = budget;
    this.#scan = scan;
  }

  /** `reader` is for content that has no first bytes to be known by, such as an image in a registry. */
  async run(bytes: Bytes, reader?: Reader): Promise<Note<Found>[]> {
    const top = { trail: [], path: '', depth: 0 };
    try {
      await (reader ? reader(this.#containerAt(top, bytes)) : this.#enter(top, bytes));
    } catch (error) {
      if (!(error instanceof Stop) && error !== bytes.failure) throw error;
      if (error instanceof Stop && !error.reason) throw error.cause;
      this.#skip(top, error instanceof Stop ? (error.reason as SkipReason) : 'unreadable');
    } finally {
      await bytes.close();
    }
    const notes = await settled(this.#notes);
    if (this.#failure) throw this.#failure.error;
    return notes;
  }

  async #enter(at: Position, bytes: Bytes): Promise<void> {
    const format = this.#opens ? formatOf(await bytes.peek(HEAD_BYTES)) : undefined;
    const depth = at.isUnwrapped && format === 'tar' ? at.depth - 1 : at.depth;
    if (!format) await this.#leaf(this.#namedIfUnwrapped(at), bytes, 'text', at.trail.length === 0);
    else if (depth >= MAX_CONTAINER_DEPTH && NESTING.has(format)) this.#skip(at, 'nested-too-deep');
    else {
      const reader = await readerOf(format).catch((error) => Promise.reject(new Stop(undefined, error)));
      try {
        await reader(this.#containerAt({ ...at, depth }, bytes));
      } catch (error) {
        if (error instanceof Stop) throw error;
        // Bytes that break off are the fault of the container that gave them.
        if (!bytes.failure) this.#skip(at, 'damaged');
      }
    }
    if (bytes.failure) throw bytes.failure;
  }

  /** A line in `app.log.gz` is no line of that file, so what it holds is a member, named `app.log`. */
  #namedIfUnwrapped(at: Position): Position {
    if (!at.isUnwrapped || at.trail.length > 0) return at;
    const name = this.#name.replace(COMPRESSION_SUFFIX, '');
    return { ...at, trail: [name], path: name };
  }

  async #leaf({ trail, path }: Position, pieces: Pieces, kind: Leaf['kind'], isWhole = false): Promise<void> {
    const bytes = pieces instanceof Bytes ? pieces : new Bytes(pieces);
    const result = await this.#scan({ path, pieces: untilFailure(bytes), kind, isWhole }).catch((error) => {
      throw error instanceof Stop ? error : new Stop(undefined, error);
    });
    if (result && 'later' in result) this.#notes.push(this.#expect({ trail, isOwn: isWhole }, result.later));
    else if (result) this.#notes.push({ trail, ...result, isOwn: isWhole });
    if (bytes.failure) throw bytes.failure;
  }

  #expect(note: Note<Found>, later: Promise<LeafOutcome<Found>>): Note<Found> {
    note.pending = later.then(
      (outcome) => void Object.assign(note, outcome),
      (error) => {
        this.#failure ??= { error };
      },
    );
    return note;
  }

  #skip({ trail }: Position, skip: SkipReason): void {
    this.#notes.push({ trail, skip, isOwn: trail.length === 0 });
  }

  #containerAt(at: Position, bytes: Bytes): Container {
    const budget = this.#budget;
    const inside = (name: string): Position => {
      budget.countMember();
      return { trail: [...at.trail, name], path: at.path ? `${at.path}/${name}` : name, depth: at.depth + 1 };
    };
    return {
      bytes,
      budget,
      trail: at.trail,
      notes: this.#notes,
      member: (name, content) => this.#enter(inside(name), content),
      unwrap: async (content) => {
        const path = at.path.replace(COMPRESSION_SUFFIX, '');
        try {
          await this.#enter({ ...at, path, depth: at.depth + 1, isUnwrapped: true }, content);
          // Only its end shows whether it is whole.
          await content.drain();
        } finally {
          await content.close();
        }
      },
      text: (name, suffix, text) => {
        const position = name === undefined ? at : inside(name);
        // A sheet that is called "test" or "examples" is no fixture, so the name stays out of the path.
        const path = suffix === '' ? at.path : posix.join(at.path, `text${suffix}`);
        return this.#leaf({ ...position, path }, budget.counted(encode(text)), 'text');
      },
      strings: (pieces) => this.#leaf(at, pieces, 'strings'),
      leftovers: (name, pieces) => this.#leaf({ ...inside(name), path: at.path }, pieces, 'leftovers'),
      skip: (reason) => this.#skip(at, reason),
    };
  }
}

async function* untilFailure(bytes: Bytes): AsyncGenerator<Buffer> {
  try {
    yield* bytes;
  } catch (error) {
    // It is thrown again once what came before it is scanned.
    if (error !== bytes.failure) throw error;
  }
}
