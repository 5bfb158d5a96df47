/** Streams the bytes of a source, from the disk or from git. */
import { closeSync, constants, fstatSync, openSync, readlinkSync, readSync } from 'node:fs';
import { errorCode } from '../../../domain/errors.js';
import { MAX_FILE_BYTES } from '../../../domain/limits.js';
import type { SkipReason } from '../../../domain/scope.js';
import type { GitContext } from '../../../system/git/context.js';
import { ObjectReader } from '../../../system/git/objects.js';
import type { BlobPlace, ObjectPlace, Place } from '../place.js';

/** Gets a source's bytes in order. A piece is valid only during the call. Returns false to be sent no more. */
export type ByteSink = (piece: Buffer, isLast: boolean) => boolean;

/** `gone` is a tracked file that has been deleted from the disk. */
export type ReadOutcome = 'read' | 'gone' | SkipReason;

const READ_BYTES = 512 * 1024;
/** Neither wait on a FIFO nor follow a link out of the tree. */
export const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOFOLLOW ?? 0);

/** `name` is Latin-1, as in a `FilePlace`. */
export function diskPath(folder: string, name: string): string | Buffer {
  return /[\x80-\xff]/.test(name)
    ? Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, 'latin1')])
    : `${folder}/${name}`;
}

/** Passes on what follows the first blank line. A commit's header holds names and signatures, not its message. */
function skipHeader(sink: ByteSink): ByteSink {
  let header: Buffer | undefined = Buffer.alloc(0);
  return (piece, isLast) => {
    if (!header) return sink(piece, isLast);
    const bytes = Buffer.concat([header, piece]);
    const blank = bytes.indexOf('\n\n');
    header = blank < 0 ? bytes.subarray(-1) : undefined;
    return blank < 0 ? !isLast || sink(Buffer.alloc(0), true) : sink(bytes.subarray(blank + 2), isLast);
  };
}

export class SourceReader {
  readonly #folder: string;
  readonly #objects: ObjectReader;
  #scratch: Buffer | undefined;

  constructor(git: GitContext) {
    this.#folder = git.folder;
    this.#objects = new ObjectReader(git);
  }

  /** A source past the size limit still gives its first piece, so that a large binary file is known as binary. */
  async read(place: Place, sink: ByteSink): Promise<ReadOutcome> {
    if (place.kind === 'file') return this.#readFile(diskPath(this.#folder, place.name), sink);
    return place.kind === 'blob' || place.kind === 'object' ? this.#readObject(place, sink) : 'unreadable';
  }

  /** All of a place's bytes, or nothing if they cannot be read or are more than `maxBytes`. They are raw. */
  async readWhole(place: Place, maxBytes: number): Promise<Buffer | undefined> {
    const pieces: Buffer[] = [];
    let size = 0;
    const outcome = await this.read(place, (piece) => {
      size += piece.length;
      pieces.push(Buffer.from(piece));
      return size <= maxBytes;
    });
    return outcome === 'read' && size <= maxBytes ? Buffer.concat(pieces) : undefined;
  }

  close(): void {
    this.#objects.close();
  }

  async #readObject(place: BlobPlace | ObjectPlace, byteSink: ByteSink): Promise<ReadOutcome> {
    const sink = place.kind === 'object' && place.role !== 'tagged blob' ? skipHeader(byteSink) : byteSink;
    let wanted = true;
    const header = await this.#objects.read(place.oid, (piece, isLast, { size }) => {
      const isTooLarge = size > MAX_FILE_BYTES;
      if (wanted) wanted = sink(piece, isLast || isTooLarge) && !isTooLarge;
    });
    if (!header) return 'unreadable';
    return header.size > MAX_FILE_BYTES ? 'too-large' : 'read';
  }

  #readFile(path: string | Buffer, sink: ByteSink): ReadOutcome {
    let descriptor: number | undefined;
    let isScanning = false;
    try {
      descriptor = openSync(path, OPEN_FLAGS);
      const stats = fstatSync(descriptor);
      // A folder where git has a file: the file is gone, and what the folder holds is listed as untracked.
      if (!stats.isFile()) return stats.isDirectory() ? 'gone' : 'special-file';
      this.#scratch ??= Buffer.allocUnsafe(READ_BYTES);
      const isTooLarge = stats.size > MAX_FILE_BYTES;
      for (let total = 0, isLast = false; !isLast; ) {
        const length = readSync(descriptor, this.#scratch, 0, READ_BYTES, null);
        total += length;
        isLast = isTooLarge || length === 0 || total >= stats.size;
        isScanning = true;
        if (!sink(this.#scratch.subarray(0, length), isLast)) break;
        isScanning = false;
      }
      return isTooLarge ? 'too-large' : 'read';
    } catch (error) {
      // A missing file of our own must not be taken for a deleted source, which would pass.
      if (isScanning) throw error;
      return this.#explain(error, path, sink);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  #explain(error: unknown, path: string | Buffer, sink: ByteSink): ReadOutcome {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return 'gone';
    if (code === 'ENXIO') return 'special-file';
    if (code !== 'ELOOP') return 'unreadable';
    // What git publishes of a symbolic link is the path that it holds.
    try {
      sink(readlinkSync(path, 'buffer'), true);
      return 'read';
    } catch {
      return 'unreadable';
    }
  }
}
