/** Streams an image from a registry, as the files that an OCI layout would have. */
import { createHash } from 'node:crypto';
import * as z from 'zod';
import { SecretscanError } from '../../../../domain/errors.js';
import type { ImageTarget } from '../../../../domain/scope.js';
import { parseJson } from '../../../../system/text.js';
import { Bytes } from '../bytes.js';
import type { Container } from '../container.js';
import { readFileSet, type StoredFile } from './file-set.js';
import { descriptorSchema, manifestSchema } from './layers.js';
import { parseReference } from './reference.js';
import { RegistryClient } from './registry-client.js';

const MANIFEST_TYPES = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
].join(', ');
const MAX_MANIFEST_BYTES = 4 * 1024 * 1024;
const DEFAULT_PLATFORM = `linux/${process.arch === 'x64' ? 'amd64' : process.arch}`;

const word = z.string().regex(/^[\w.-]{0,32}$/);
const platformSchema = z.object({ os: word, architecture: word, variant: word.optional() });
const indexSchema = z.object({ manifests: z.array(descriptorSchema.extend({ platform: platformSchema.optional() })) });

const fileName = (digest: string): string => `blobs/${digest.replace(':', '/')}`;

/** It fails at its end if the registry sent other bytes than the digest names. */
async function* bodyOf({ body }: Response, digest: string): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  for await (const piece of body ?? []) {
    hash.update(piece);
    yield Buffer.from(piece.buffer, piece.byteOffset, piece.length);
  }
  if (digest.startsWith('sha256:') && digest !== `sha256:${hash.digest('hex')}`) throw new RangeError('wrong digest');
}

async function getManifest(client: RegistryClient, version: string, name: string): Promise<Buffer> {
  const bytes = new Bytes(bodyOf(await client.get(`manifests/${version}`, name, MANIFEST_TYPES), version));
  const manifest = await bytes.peekAll(MAX_MANIFEST_BYTES).finally(() => bytes.close());
  if (manifest && !bytes.failure) return manifest;
  throw new SecretscanError('io', `the registry sent a damaged manifest for ${name}`);
}

/** An image's only platform is scanned whatever it is, unless another was asked for. */
function choose({ manifests }: z.infer<typeof indexSchema>, { reference, platform }: ImageTarget): string {
  // Attestations stand in an index too, as images for the platform `unknown`.
  const images = manifests
    .filter(({ platform }) => platform?.os !== 'unknown')
    .map(({ digest, platform }) => ({ digest, name: Object.values(platform ?? {}).join('/') }));
  const wanted = platform ?? DEFAULT_PLATFORM;
  const chosen =
    images.find(({ name }) => `${name}/`.startsWith(`${wanted}/`)) ?? (!platform && images.length === 1 && images[0]);
  if (chosen) return chosen.digest;
  const names = images.map(({ name }) => name).join(', ');
  throw new SecretscanError('usage', `${reference} has no image for ${wanted}; give --platform one of ${names}`);
}

async function* filesOf(image: ImageTarget, { budget, skip }: Container): AsyncGenerator<StoredFile> {
  const reference = parseReference(image.reference);
  const client = new RegistryClient(reference);
  let text = await getManifest(client, reference.version, image.reference);
  const index = indexSchema.safeParse(parseJson(`${text}`)).data;
  if (index) text = await getManifest(client, choose(index, image), image.reference);
  const manifest = manifestSchema.safeParse(parseJson(`${text}`)).data;
  if (!manifest) throw new SecretscanError('io', `${image.reference} has no OCI or Docker manifest of version 2`);
  yield { name: 'blobs/sha256/manifest.json', size: text.length, bytes: Bytes.of(text) };
  const blobs = new Map([manifest.config, ...manifest.layers].map((blob) => [blob.digest, blob]));
  for (const { size } of blobs.values()) budget.packed += size;
  for (const { digest, size, mediaType } of blobs.values()) {
    if (mediaType?.endsWith('+encrypted')) skip('encrypted');
    const bytes = new Bytes(bodyOf(await client.get(`blobs/${digest}`, `a layer of ${image.reference}`), digest));
    try {
      yield { name: fileName(digest), size, bytes };
    } finally {
      await bytes.close();
    }
  }
}

export const readRegistryImage = (container: Container, image: ImageTarget): Promise<void> =>
  readFileSet(container, filesOf(image, container), true);
