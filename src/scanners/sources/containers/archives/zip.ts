/** Reads a zip by the directory at its end. A zip that has none, or is too large to hold, is read from the front. */
import yauzl from 'yauzl';
import { Bytes, piecesOf, type Seekable, seekableOf } from '../bytes.js';
import { inflateRawAtOnce, MAX_PACKED_AT_ONCE } from '../compression/deflate.js';
import { type Container, orDamaged, type Reader } from '../container.js';
import { HEAD_BYTES, zipAfterScript } from '../format.js';
import { DEFLATED, decodeEntry, LOCAL_HEADER_BYTES, obstacleTo, type ZipEntry } from './zip-entry.js';
import { readZipFromFront } from './zip-from-front.js';

const MAX_HELD_BYTES = 64 * 1024 * 1024;
/** The library refuses names such as `../x`, which are harmless here, unless it is told to leave names alone. */
const OPTIONS = { decodeStrings: false, validateEntrySizes: false };
const DOCUMENT_PART = /^(?:word\/document\d*\.xml|xl\/workbook\.xml|ppt\/presentation\.xml|META-INF\/manifest\.xml)$/;

class SeekableReader extends yauzl.RandomAccessReader {
  readonly #file: Seekable;

  constructor(file: Seekable) {
    super();
    this.#file = file;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    at: number,
    done: (error: null, read: number) => void,
  ): void {
    const read = at < this.#file.size ? this.#file.slice(at, at + length).copy(buffer, offset) : 0;
    queueMicrotask(() => done(null, read));
  }
}

function openEntry(file: Seekable, entry: yauzl.Entry, { budget }: Container): Bytes {
  const { relativeOffsetOfLocalHeader: at, compressedSize, uncompressedSize, compressionMethod } = entry;
  budget.expectBytes(uncompressedSize);
  const header = file.slice(at, at + LOCAL_HEADER_BYTES);
  if (header.toString('latin1', 0, 4) !== 'PK\x03\x04') throw new RangeError('a zip header is damaged');
  const start = at + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
  const isSmall = compressionMethod === DEFLATED && compressedSize <= MAX_PACKED_AT_ONCE;
  const whole = isSmall ? inflateRawAtOnce(file.slice(start, start + compressedSize)) : undefined;
  if (!whole) return decodeEntry(compressionMethod, new Bytes(piecesOf(file, start, start + compressedSize)), budget);
  budget.countBytes(whole.length);
  return Bytes.of(whole);
}

/** Nothing if the directory is missing or damaged. */
async function listEntries(
  file: Seekable,
  container: Container,
): Promise<{ entries: ZipEntry[]; comments: string } | undefined> {
  const zip = await yauzl.fromRandomAccessReaderPromise(new SeekableReader(file), file.size, OPTIONS).catch(() => {});
  if (!zip) return undefined;
  container.budget.expectMembers(zip.entryCount);
  const entries: ZipEntry[] = [];
  const obstacles = new Set<ReturnType<typeof obstacleTo>>();
  let comments = String(zip.comment);
  try {
    for await (const entry of zip.eachEntry()) {
      const { generalPurposeBitFlag: flags, compressionMethod, fileNameRaw, fileCommentRaw } = entry;
      const obstacle = obstacleTo(flags, compressionMethod);
      if (fileCommentRaw.length > 0) comments += `\n${fileCommentRaw}`;
      if (obstacle) obstacles.add(obstacle);
      else if (entry.compressedSize > 0)
        entries.push({ name: `${fileNameRaw}`, open: () => openEntry(file, entry, container) });
    }
  } catch {
    return undefined;
  }
  for (const obstacle of obstacles) if (obstacle) container.skip(obstacle);
  return { entries, comments };
}

export const readZip: Reader = async (container) => {
  const { bytes } = container;
  const held = bytes.seekable ? undefined : await bytes.peekAll(MAX_HELD_BYTES);
  const file = held ? seekableOf(held) : bytes.seekable;
  const listed = file && (await listEntries(file, container));
  if (!listed) return readZipFromFront(container);
  const isDocument = listed.entries.some(({ name }) => DOCUMENT_PART.test(name));
  const rest = isDocument
    ? await (await import('../documents/office.js')).readDocument(container, listed.entries)
    : listed.entries;
  for (const entry of rest) {
    await orDamaged(container, async () => {
      const content = entry.open();
      await container.member(entry.name, content).finally(() => content.close());
    });
  }
  if (listed.comments) await container.text('(comments)', '.txt', [listed.comments]);
};

export const readScriptWithZip: Reader = async (container) => {
  const head = await container.bytes.peek(HEAD_BYTES);
  await container.text(undefined, '', [head.toString('utf8', 0, zipAfterScript(head))]);
  await readZip(container);
};
