import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_MEMBERS } from '../../../../src/domain/limits.js';
import { readZipFromFront } from '../../../../src/scanners/sources/containers/archives/zip-from-front.js';
import { Budget } from '../../../../src/scanners/sources/containers/budget.js';
import { Bytes } from '../../../../src/scanners/sources/containers/bytes.js';
import { stringsOfClass, stringsOfPyc, textRuns } from '../../../../src/scanners/sources/containers/compiled.js';
import { keysOf } from '../../../../src/scanners/sources/containers/keystores.js';
import { Walk } from '../../../../src/scanners/sources/containers/walk.js';
import { tar, tgz, zip } from '../../../support/containers.js';

const RUNS = { seed: 16, numRuns: 40 };
const latin1 = (text) => Buffer.from(text, 'latin1');
const number = (value, bytes) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');
const blob = fc.uint8Array({ maxLength: 200 }).map(Buffer.from);
const content = fc
  .tuple(blob, fc.constantFrom('', 'PK\x07\x08\0\0\0\0\xff\xff\0\0'))
  .map(([bytes, trap]) => `text ${trap}${bytes.toString('hex')}`);
const files = fc.dictionary(fc.stringMatching(/^f[a-z]{1,12}$/), content, { minKeys: 1, maxKeys: 4 });
const pieceSize = fc.integer({ min: 7, max: 900 });
const longText = fc.stringMatching(/^[a-zA-Z0-9_]{14,120}$/);

const cut = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));

const ar = (members) =>
  Buffer.concat([
    Buffer.from('!<arch>\n'),
    ...Object.entries(members).map(([name, text]) => {
      const size = Buffer.byteLength(text);
      return Buffer.from(`${`${name}/`.padEnd(48)}${`${size}`.padEnd(10)}\`\n${text}${size % 2 ? '\n' : ''}`);
    }),
  ]);

async function joined(pieces) {
  const all = [];
  for await (const piece of pieces) all.push(piece);
  return Buffer.concat(all).toString();
}

async function walk(pieces, reader?) {
  const scan = async (leaf) => ({ found: await joined(leaf.pieces) });
  const notes = await new Walk('name', new Budget(), scan).run(new Bytes(pieces), reader);
  return {
    members: Object.fromEntries(notes.filter(({ found }) => found).map(({ trail, found }) => [trail.join('!'), found])),
    skipped: notes.flatMap(({ skip }) => skip ?? []),
  };
}

it('reads back every member of an archive, however its bytes are cut into pieces', async () => {
  const property = fc.asyncProperty(
    files,
    pieceSize,
    fc.boolean(),
    fc.boolean(),
    async (members, size, stored, streamed) => {
      const whole = { members: { ...members }, skipped: [] };
      for (const pack of [tar, tgz, zip, ar]) expect(await walk(cut(pack(members), size))).toEqual(whole);
      expect(await walk(cut(zip(members, { stored, streamed }), size), readZipFromFront)).toEqual(whole);
    },
  );
  await fc.assert(property, RUNS);
});

it('says that a compressed archive was cut short, wherever that was, and invents nothing', async () => {
  const property = fc.asyncProperty(files, fc.constantFrom(tgz, zip), fc.nat(), async (members, pack, at) => {
    const packed = pack(members);
    const read = await walk([packed.subarray(0, 4 + (at % (packed.length - 24)))]);
    expect(read.skipped).toContain('damaged');
    for (const [name, text] of Object.entries(read.members)) {
      if (name in members) expect(members[name]).toContain(text.replace(/\ufffd$/, ''));
    }
  });
  await fc.assert(property, RUNS);
});

it('comes to an end, without an error, whatever follows a signature', async () => {
  const signature = fc.constantFrom(
    ...['PK\x03\x04', '\x1f\x8b\x08', 'BZh91AY&SY', '\xfd7zXZ\0', '\x28\xb5\x2f\xfd', '!<arch>\n', 'SQLite format 3\0'],
    ...['\xfe\xed\xfe\xed\0\0\0\x02\x01'],
  );
  const property = fc.asyncProperty(signature, blob, async (start, rest) => {
    expect((await walk([gzipSync(tar({ a: Buffer.concat([latin1(start), rest, latin1('!')]) }))])).skipped).toContain(
      'damaged',
    );
  });
  await fc.assert(property, RUNS);
});

it('stops at the limit on members', async () => {
  const budget = new Budget();
  for (let count = 1; count < MAX_MEMBERS; count++) budget.countMember();
  const notes = await new Walk('name', budget, async () => ({ found: true })).run(Bytes.of(tar({ a: 'a', b: 'b' })));
  expect(notes).toMatchObject([{ trail: ['a'] }, { trail: [], skip: 'too-many-members' }]);
});

it('finds the runs of text that a pattern finds, in pieces of any size', async () => {
  const parts = fc.array(fc.oneof(blob, longText.map(latin1))).map((all) => Buffer.concat([...all, latin1('\0')]));
  const property = fc.asyncProperty(parts, pieceSize, async (bytes, size) => {
    const runs = bytes.toString('latin1').match(/[\t\n\r -~]{14,}/g) ?? [];
    expect(await joined(textRuns(cut(bytes, size)))).toBe(runs.map((run) => `${run}\n`).join(''));
  });
  await fc.assert(property, RUNS);
});

it('takes strings out of classes and .pyc files without the bytes beside them', () => {
  const property = fc.property(fc.array(longText), (texts) => {
    const constants = texts.flatMap((text) => [latin1('\x05longlong\x01'), number(text.length, 2), latin1(text)]);
    const pool = Buffer.concat([latin1('\xca\xfe\xba\xbe\0\0\0\x41'), number(3 * texts.length + 1, 2), ...constants]);
    expect(`${stringsOfClass(pool)}`).toBe(texts.join('\n'));
    const strings = texts.map((text) => `z${String.fromCharCode(text.length)}${text}N`).join('');
    expect(`${stringsOfPyc(latin1(`\xcb\r\r\n${strings}\0\0\0\0\0`))}`).toBe(texts.join('\n'));
  });
  fc.assert(property, RUNS);
});

it('finds exactly the keys of a JKS store', () => {
  const sized = (bytes) => [number(bytes.length, 4), bytes];
  const certificate = (bytes) => [latin1('\0\x05X.509'), ...sized(bytes)];
  const property = fc.property(fc.array(fc.tuple(fc.boolean(), blob, blob)), (entries) => {
    const body = entries.flatMap(([isKey, key, other]) => [
      ...[number(isKey ? 1 : 2, 4), latin1('\0\x01a'), Buffer.alloc(8)],
      ...(isKey ? [...sized(key), number(1, 4)] : []),
      ...certificate(other),
    ]);
    const store = Buffer.concat([latin1('\xfe\xed\xfe\xed\0\0\0\x02'), number(entries.length, 4), ...body]);
    expect([...keysOf(store)].map(({ bytes }) => bytes)).toEqual(
      entries.filter(([isKey]) => isKey).map(([, key]) => key),
    );
  });
  fc.assert(property, RUNS);
});
