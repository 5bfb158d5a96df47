/**
 * Copies the text of a scope into a folder, which is all that a tool ever sees. Tools go by a file's path, so each
 * copy keeps its own. Where a path has several versions, each goes into another layer: `0/src/a.js`, `1/src/a.js`.
 */

import { isUtf8 } from 'node:buffer';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from '../../domain/errors.js';
import { isInHead, type Place, pathAt } from '../sources/place.js';
import { Chunker } from '../sources/read/chunker.js';
import type { SourceReader } from '../sources/read/source-reader.js';
import { placeOf, type Source } from '../sources/scope/listing.js';
import { NewLines } from './new-lines.js';
import { type Passage, PassageCopy, wholeCopy } from './passages.js';

/** The version of a file that was copied last, and the copy that takes the changes of those after it. */
interface LastVersion {
  readonly path: string;
  readonly lines: NewLines;
  changes?: { readonly copy: PassageCopy; readonly file: string };
}

/** Names that would lead out of the folder, that a tool skips, or that it would obey. */
const RESERVED_NAME = /^(?:\.{0,2}|\.git|\.(?:git|better)leaksignore)$/i;
const UNSAFE_CHARACTER = process.platform === 'win32' ? /[\p{Cc}\\:*?"<>|]/gu : /[\p{Cc}\\]/gu;
const MAX_NAME_BYTES = 200;
const MAX_PATH_BYTES = 700;
const TAKEN = ['EEXIST', 'EISDIR', 'ENOTDIR'];
/** No flag makes TruffleHog report a line that has this comment. We read allow comments ourselves. */
const IGNORE_TAG = 'trufflehog:ignore';

const lastBytes = (text: string, count: number): string => Buffer.from(text).subarray(-count).toString();

function safePath(path: string): string {
  return lastBytes(path, MAX_PATH_BYTES)
    .split('/')
    .map((name) => lastBytes(name.replace(UNSAFE_CHARACTER, '_'), MAX_NAME_BYTES))
    .map((name) => (RESERVED_NAME.test(name) ? `_${name}` : name))
    .join('/');
}

/** Every byte keeps its offset. detect-secrets would skip a file that is not UTF-8 without a word. */
function copyOf(bytes: Buffer): Buffer {
  const copy = Buffer.from(isUtf8(bytes) ? bytes : bytes.map((byte) => (byte > 0x7f ? 0x3f : byte)));
  for (let at = copy.indexOf(IGNORE_TAG); at >= 0; at = copy.indexOf(IGNORE_TAG, at)) {
    copy.write('-', at + IGNORE_TAG.indexOf(':'));
  }
  return copy;
}

export class ScopeCopy {
  readonly folder: string;
  /** By their paths below `folder`. */
  readonly copies = new Map<string, readonly Passage[]>();
  readonly layers = new Set<string>();
  /** HEAD's versions, of which only what was new is in the copy. */
  readonly partialHeads = new Set<Source>();
  bytes = 0;
  readonly #prefix: string;
  readonly #contextLines: number | undefined;
  readonly #nextLayer = new Map<string, number>();
  #last: LastVersion | undefined;

  /**
   * `prefix` is the target's place in its repository, where a tool's own settings expect it. With `contextLines`, a
   * file's later versions give only their new lines and that many around them.
   */
  constructor(folder: string, prefix: string, contextLines: number | undefined) {
    this.folder = folder;
    this.#contextLines = contextLines;
    this.#prefix = prefix;
  }

  /** Binary and unreadable sources give no copy. The engine's own pass counts them. */
  async add(sources: readonly Source[], reader: SourceReader): Promise<void> {
    // Every read must have ended before a failure removes the folder, or a late one would make it again.
    const reads = await Promise.allSettled(sources.map((source) => this.#addOne(source, reader)));
    for (const read of reads) if (read.status === 'rejected') throw read.reason;
    // Lets a signal in: reading from the disk never waits.
    await new Promise(setImmediate);
  }

  async #addOne(source: Source, reader: SourceReader): Promise<void> {
    let files: string[] | undefined;
    const chunker = new Chunker(({ bytes, ownStart, ownEnd, isLast }) => {
      const text = copyOf(bytes.subarray(ownStart, ownEnd));
      const isSmallVersion = source.kind === 'blob' && ownStart === 0 && isLast;
      if (isSmallVersion && this.#addChanges(source, text)) return true;
      if (files) for (const file of files) appendFileSync(file, text);
      else if (text.length > 0)
        files = source.places.map((place) => this.#create(source, place, [wholeCopy(source, place)], text));
      this.bytes += text.length * source.places.length;
      return true;
    });
    let failure: unknown;
    // The reader would take a failure to write for a failure to read.
    await reader.read(placeOf(source), (piece, isLast) => {
      try {
        return chunker.push(piece, isLast);
      } catch (error) {
        failure = error;
        return false;
      }
    });
    if (failure) throw failure;
  }

  /** Returns false for a version that must be copied whole. */
  #addChanges(source: Source, bytes: Buffer): boolean {
    if (this.#contextLines === undefined) return false;
    const [place, text] = [placeOf(source), bytes.toString('latin1')];
    const path = pathAt(place);
    const last: LastVersion =
      this.#last?.path === path ? this.#last : { path, lines: new NewLines(this.#contextLines) };
    this.#last = last;
    const { isFirst } = last.lines;
    const spans = last.lines.advance(text);
    if (isFirst || place.kind !== 'blob' || source.places.length > 1) return false;
    if (isInHead(place)) this.partialHeads.add(source);
    const copy = last.changes?.copy ?? new PassageCopy();
    const added = Buffer.from(copy.add(source, place, text, spans), 'latin1');
    this.bytes += added.length;
    if (last.changes) appendFileSync(last.changes.file, added);
    else if (added.length > 0) last.changes = { copy, file: this.#create(source, place, copy.passages, added) };
    return true;
  }

  #create(source: Source, place: Place, passages: readonly Passage[], text: Buffer): string {
    const path = safePath(source.kind === 'message' ? `${pathAt(place)}/${source.oid}` : this.#prefix + pathAt(place));
    // A layer is taken by another version, by a file where we need a folder, or by a name in another case.
    for (let layer = this.#nextLayer.get(path) ?? 0; ; layer++) {
      const file = join(this.folder, String(layer), path);
      try {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        writeFileSync(file, text, { flag: 'wx', mode: 0o600 });
      } catch (error) {
        if (TAKEN.includes(errorCode(error) ?? '') && this.layers.has(String(layer))) continue;
        throw error;
      }
      this.#nextLayer.set(path, layer + 1);
      this.layers.add(String(layer));
      this.copies.set(`${layer}/${path}`, passages);
      return file;
    }
  }
}
