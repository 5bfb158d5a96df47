/** Reads files that come together: a tar, a folder, or what a registry sends. They may turn out to be an image. */
import { parseJson } from '../../../../system/text.js';
import { Bytes } from '../bytes.js';
import { type Container, type Inventory, isEmpty, orDamaged, settled } from '../container.js';
import { isImageConfig, readImageConfig } from './config.js';
import { describeImages, type ImageParts } from './layers.js';
import { Digester, digestsListedIn, isPackageDatabase, markStock, mayBeStock } from './stock.js';

export interface StoredFile {
  readonly name: string;
  readonly size: number;
  readonly bytes: Bytes;
  /** What a symbolic link points to. */
  readonly link?: string | undefined;
  readonly isFolder?: boolean;
}

const IMAGE_METADATA = /(?:^|\/)(?:manifest\.json|(?:sha256:)?[0-9a-f]{64}(?:\.json)?)$/;
const MAX_METADATA_BYTES = 8 * 1024 * 1024;
const MAX_DATABASE_BYTES = 128 * 1024 * 1024;

async function metadataIn({ name, size, bytes }: StoredFile): Promise<unknown> {
  if (size > MAX_METADATA_BYTES || !IMAGE_METADATA.test(name)) return undefined;
  const head = await bytes.peek(1);
  return /^\s*[[{]/.test(head.toString('latin1', 0, 16)) ? parseJson(`${await bytes.peek(size)}`) : undefined;
}

async function readFile(container: Container, { name, size, bytes }: StoredFile, inventory: Inventory): Promise<void> {
  const from = container.notes.length;
  if (isPackageDatabase(name)) {
    for (const digest of digestsListedIn(await bytes.peekAll(MAX_DATABASE_BYTES))) inventory.digests.add(digest);
  }
  if (!mayBeStock(name)) return container.member(name, bytes);
  const digester = new Digester(size);
  const content = new Bytes(digester.watch(bytes));
  await container.member(name, content);
  if (container.notes.length === from) return;
  await content.drain();
  let digests: string[] | undefined;
  for (const note of container.notes.slice(from)) {
    note.pending = Promise.resolve(note.pending).then(() => {
      if (isEmpty(note)) return;
      digests ??= digester.finish();
      note.digests = digests;
    });
  }
}

/** With `areSeparate`, a file that breaks off does not take the next with it. */
export async function readFileSet(
  container: Container,
  files: AsyncIterable<StoredFile>,
  areSeparate = false,
): Promise<void> {
  const { notes, trail } = container;
  const level = trail.length;
  const start = notes.length;
  const inventory: Inventory = { names: new Set(), digests: new Set() };
  const parts: ImageParts = { metadata: new Map(), links: new Map(), names: inventory.names };
  const read = async (file: StoredFile): Promise<void> => {
    const metadata = await metadataIn(file);
    if (metadata !== undefined) parts.metadata.set(file.name, metadata);
    await (isImageConfig(metadata) ? readImageConfig(container, metadata) : readFile(container, file, inventory));
    // Only its end shows whether it is whole.
    await file.bytes.drain();
  };
  try {
    for await (const file of files) {
      if (!file.isFolder) inventory.names.add(file.name);
      if (file.link) parts.links.set(file.name, file.link);
      if (file.size === 0) container.budget.countMember();
      else await (areSeparate ? orDamaged(container, () => read(file), 'unreadable') : read(file));
    }
  } finally {
    const own = await settled(notes.splice(start));
    markStock(own, level, inventory);
    const isWhole = describeImages(own, level, parts);
    for (const note of own) if (!note.inventory) notes.push(note);
    if (!isWhole) container.skip('damaged');
    // An enclosing image needs it, if this is one of its layers.
    if (level > 0) notes.push({ trail, inventory });
  }
}
