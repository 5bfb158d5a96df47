/** Starts the walk through a source that is a container. */
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { posix } from 'node:path';
import type { GitContext } from '../../../system/git/context.js';
import { startGit } from '../../../system/git/run.js';
import { type FilePlace, outermost, pathAt } from '../place.js';
import { diskPath, OPEN_FLAGS, type SourceReader } from '../read/source-reader.js';
import { placeOf, type Source } from '../scope/listing.js';
import { Budget } from './budget.js';
import { Bytes, piecesOf, type Seekable } from './bytes.js';
import type { Container, Note } from './container.js';
import type { StoredFile } from './images/file-set.js';
import { type LeafScanner, Walk } from './walk.js';

/** Stands in for the file name that standard input lacks. */
export const STREAM_NAME = 'input';
/** A larger blob gets a git process of its own, which waits while we are busy. */
const MAX_HELD_BLOB_BYTES = 32 * 1024 * 1024;

/** Adds what it reads to the size that the limit on expansion goes by. */
async function* measured(stream: AsyncIterable<Uint8Array>, budget: Budget): AsyncGenerator<Buffer> {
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
function bytesOfFile(path: string | Buffer, budget: Budget): Bytes {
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

/** A second reading would find it empty, and must not pass for a clean one. */
async function* standardInput(): AsyncGenerator<Buffer> {
  if (process.stdin.readableDidRead) throw new RangeError('it was read already');
  yield* process.stdin;
}

async function readLayout(container: Container, folder: string, parts: readonly FilePlace[]): Promise<void> {
  const top = posix.dirname(parts[0]?.path ?? '');
  async function* files(): AsyncGenerator<StoredFile> {
    for (const { path, name } of parts) {
      const bytes = bytesOfFile(diskPath(folder, name), container.budget);
      try {
        yield { name: posix.relative(top, path), size: bytes.seekable?.size ?? Infinity, bytes };
      } finally {
        await bytes.close();
      }
    }
  }
  await (await import('./images/file-set.js')).readFileSet(container, files(), true);
}

export interface WalkSetup {
  readonly git: GitContext;
  readonly reader: SourceReader;
  /** False when only standard input's text is wanted. */
  readonly opensContainers: boolean;
}

export async function walkSource<Found>(
  source: Source,
  { git, reader, opensContainers }: WalkSetup,
  scan: LeafScanner<Found>,
): Promise<Note<Found>[]> {
  const place = outermost(placeOf(source));
  const budget = new Budget();
  const walk = new Walk(
    place.kind === 'stdin' ? STREAM_NAME : posix.basename(pathAt(place)),
    budget,
    scan,
    opensContainers,
  );
  if (place.kind === 'stdin') return walk.run(new Bytes(measured(standardInput(), budget)));
  if (place.kind === 'image') {
    const { readRegistryImage } = await import('./images/registry.js');
    return walk.run(new Bytes([]), (container) => readRegistryImage(container, place));
  }
  const parts = source.kind === 'file' ? source.parts : undefined;
  if (parts) return walk.run(new Bytes([]), (container) => readLayout(container, git.folder, parts));
  if (place.kind === 'file') return walk.run(bytesOfFile(diskPath(git.folder, place.name), budget));
  const whole = await reader.readWhole(place, MAX_HELD_BLOB_BYTES);
  budget.packed += whole?.length ?? 0;
  return walk.run(whole ? Bytes.of(whole) : new Bytes(measured(streamBlob(git, place.oid), budget)));
}
