/** Makes containers in memory. test/programs has those that real tools make. */
import { createHash } from 'node:crypto';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { Header } from 'tar/header';
import { Pax } from 'tar/pax';

type Files = Record<string, string | Buffer>;

export const digest = (content, algorithm = 'sha256') => createHash(algorithm).update(content).digest('hex');

export function tar(files: Files) {
  const blocks = Object.entries(files).flatMap(([path, text]) => {
    const content = Buffer.from(text);
    const header = new Header({ path, size: content.length, type: 'File', mode: 0o644, mtime: new Date(0) });
    const extension = header.encode() ? [new Pax({ path }).encode()] : [];
    return [...extension, header.block, content, Buffer.alloc(-content.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const tgz = (files: Files) => gzipSync(tar(files));

/** Numbers in little-endian order, each as `[value, bytes]`. */
const fields = (...numbers) =>
  Buffer.concat(
    numbers.map(([value, bytes]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );

/** `streamed` puts each member's size after its data. `claimedSize` is what the directory says that each expands to. */
export function zip(files: Files, { stored = false, streamed = false, encrypted = [], claimedSize = 0 } = {}) {
  const [members, directory] = [[], []];
  let offset = 0;
  for (const [path, text] of Object.entries(files)) {
    const [name, content] = [Buffer.from(path), Buffer.from(text)];
    const data = stored ? content : deflateRawSync(content);
    const flags = (streamed ? 8 : 0) | Number(encrypted.includes(path));
    const start = fields([20, 2], [flags, 2], [stored ? 0 : 8, 2], [0, 4]);
    const sizes = fields([crc32(content), 4], [data.length, 4], [claimedSize || content.length, 4]);
    const lengths = fields([name.length, 2], [0, 2]);
    const member = Buffer.concat([
      ...[Buffer.from('PK\x03\x04'), start, streamed ? Buffer.alloc(12) : sizes, lengths, name, data],
      ...(streamed ? [Buffer.from('PK\x07\x08'), sizes] : []),
    ]);
    directory.push(Buffer.from('PK\x01\x02\x14\0'), start, sizes, lengths, Buffer.alloc(10), fields([offset, 4]), name);
    members.push(member);
    offset += member.length;
  }
  const listing = Buffer.concat(directory);
  const end = fields([0, 4], [members.length, 2], [members.length, 2], [listing.length, 4], [offset, 4], [0, 2]);
  return Buffer.concat([...members, listing, Buffer.from('PK\x05\x06'), end]);
}

/** One page, with these lines. */
export function pdf(lines: string[]) {
  const text = `BT /F 8 Tf 10 TL 20 700 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>',
    `<</Length ${2 * text.length + 1}/Filter/ASCIIHexDecode>>\nstream\n${Buffer.from(text).toString('hex')}>\nendstream`,
    '<</Type/Font/Subtype/Type1/BaseFont/Courier>>',
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`);
}

/** `steps` are instructions, each with the files of its layer. Gives the files of an OCI layout, and the manifest. */
export function image(steps: [string, Files?][], { env = [], architecture = 'amd64' } = {}) {
  const files: Files = { 'oci-layout': '{"imageLayoutVersion":"1.0.0"}' };
  const add = (kind, content) => {
    files[`blobs/sha256/${digest(content)}`] = content;
    return {
      mediaType: `application/vnd.oci.image.${kind}`,
      digest: `sha256:${digest(content)}`,
      size: content.length,
    };
  };
  const tars = steps.flatMap(([, layer]) => (layer ? [tar(layer)] : []));
  const layers = tars.map((layer) => add('layer.v1.tar+gzip', gzipSync(layer)));
  const settings = {
    architecture,
    os: 'linux',
    config: { Env: env },
    rootfs: { type: 'layers', diff_ids: tars.map((layer) => `sha256:${digest(layer)}`) },
    history: steps.map(([created_by, layer]) => ({ created_by, empty_layer: !layer })),
  };
  const config = add('config.v1+json', JSON.stringify(settings));
  const manifest = add('manifest.v1+json', JSON.stringify({ schemaVersion: 2, config, layers }));
  files['index.json'] = JSON.stringify({ schemaVersion: 2, manifests: [manifest] });
  return { files, manifest, layers };
}

/** Where each raised finding is, with any layer's digest left out. */
export const raisedAt = ({ raised }) =>
  raised
    .flatMap(({ locations }) => locations)
    .map(
      ({ path, member, line }) =>
        `${[path, member ?? []]
          .flat()
          .join('!')
          .replace(/ \(\w{12}\)/, '')}:${line}`,
    )
    .sort();
