/** Starts the walk through a source that is a container. */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { posix } from 'node:path';
import type { GitContext } from '../../../system/git/context.js';
import { startGit } from '../../../system/git/run.js';
import { pathAt } from '../place.js';
import { diskPath, OPEN_FLAGS, type SourceReader } from '../read/source-reader.js';
import { placeOf, type Source } from '../scope/listing.js';
import { Budget } from './budget.js';
import { Bytes, piecesOf, type Seekable } from './bytes.js';
import type { Note } from './container.js';
import { type LeafScanner, Walk } from './walk.js';

/** A larger blob gets a git process of its own, which waits while we are busy. */
const MAX_HELD_BLOB_BYTES = 32 * 1024 * 1024;

/** Adds what it reads to the size that the limit on expansion goes by. */
export async function* measured(stream: AsyncIterable<Uint8Array>, budget: Budget): AsyncGenerator<Buffer> {
  for await (const piece of stream) {
    budget.packed += piece.length;
    yield Buffer.from(piece.buffer, piece.byteOffset, piece.length);
  }
}

async function* streamBlob(git: GitContext, oid: string): AsyncGenerator<Buffer> {
  const { child, finished } = startGit(git, ['cat-file', 'blob', oid]);
  finished.catch(() => {});
  try {
    yield* child.stdout;
    await finished;
  } finally {
    child.kill();
  }
}

/** A file that cannot be opened gives bytes that break off at once. Closing the bytes closes the file. */
export function bytesOfFile(path: string | Buffer, budget: Budget): Bytes {
  let descriptor: number;
  try {
    descriptor = openSync(path, OPEN_FLAGS);
  } catch (error) {
    return Object.assign(new Bytes([]), { failure: error });
  }
  const file: Seekable = {
    size: fstatSync(descriptor).size,
    slice: (start, end) => {
      const buffer = Buffer.allocUnsafe(end - start);
      return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start));
    },
    close: () => closeSync(descriptor),
  };
  budget.packed += file.size;
  return new Bytes(piecesOf(file), file);
}

export async function walkSource<Found>(
  source: Source,
  git: GitContext,
  reader: SourceReader,
  scan: LeafScanner<Found>,
): Promise<Note<Found>[]> {
  const place = placeOf(source);
  const budget = new Budget();
  const walk = new Walk(posix.basename(pathAt(place)), budget, scan);
  if (place.kind === 'file') return walk.run(bytesOfFile(diskPath(git.folder, place.name), budget));
  if (place.kind !== 'blob' && place.kind !== 'object') return walk.run(new Bytes(measured(process.stdin, budget)));
  const whole = await reader.readWhole(place, MAX_HELD_BLOB_BYTES);
  budget.packed += whole?.length ?? 0;
  return walk.run(whole ? Bytes.of(whole) : new Bytes(measured(streamBlob(git, place.oid), budget)));
}
