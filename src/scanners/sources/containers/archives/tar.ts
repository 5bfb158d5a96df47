import { Header } from 'tar/header';
import { Pax } from 'tar/pax';
import { Bytes } from '../bytes.js';
import type { Container, Reader } from '../container.js';
import { TAR_BLOCK } from '../format.js';
import { readFileSet, type StoredFile } from '../images/file-set.js';

/** Of a header that describes the next entry. */
const MAX_EXTENSION_BYTES = 1024 * 1024;
const EXTENSIONS = new Set(['ExtendedHeader', 'OldExtendedHeader', 'NextFileHasLongPath', 'NextFileHasLongLinkpath']);
/** Where a header of GNU's sparse kind, and then each block of its map, says that another block follows. */
const [SPARSE_HEADER_GOES_ON, SPARSE_BLOCK_GOES_ON] = [482, 504];

function extend(extension: Pax | undefined, { type }: Header, text: string): Pax {
  if (type === 'NextFileHasLongPath') return new Pax({ ...extension, path: text.replace(/\0.*/s, '') });
  if (type === 'NextFileHasLongLinkpath') return new Pax({ ...extension, linkpath: text.replace(/\0.*/s, '') });
  return Pax.parse(text, extension);
}

async function skipSparseMap(bytes: Bytes, header: Buffer): Promise<void> {
  for (let goesOn = header[SPARSE_HEADER_GOES_ON]; goesOn; )
    goesOn = (await bytes.read(TAR_BLOCK))[SPARSE_BLOCK_GOES_ON];
}

async function* entriesOf({ bytes }: Container): AsyncGenerator<StoredFile> {
  let extension: Pax | undefined;
  // Blocks of zeros end an archive, but another may have been appended.
  while ((await bytes.peek(1)).length > 0) {
    const block = await bytes.read(TAR_BLOCK);
    const header = new Header(block, 0, extension);
    if (header.nullBlock) continue;
    if (!header.cksumValid) throw new RangeError('a tar header is damaged');
    const size = header.size ?? 0;
    if (EXTENSIONS.has(header.type)) {
      if (size > MAX_EXTENSION_BYTES) throw new RangeError('a tar header is too long');
      extension = extend(extension, header, (await bytes.read(size)).toString());
    } else {
      if (header.type === 'SparseFile') await skipSparseMap(bytes, block);
      const name = (extension?.path ?? header.path ?? '').replace(/^(?:\.\/)+/, '');
      const link = header.type === 'SymbolicLink' ? header.linkpath : undefined;
      const content = new Bytes(bytes.take(size));
      extension = undefined;
      yield { name, size, link, bytes: content, isFolder: header.type === 'Directory' };
      await content.drain();
    }
    await bytes.read(-size & (TAR_BLOCK - 1));
  }
}

export const readTar: Reader = (container) => readFileSet(container, entriesOf(container));
