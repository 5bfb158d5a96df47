/** Reads a zip by the header before each member, which needs neither its directory nor its end. */
import { Bytes } from '../bytes.js';
import { type Container, orDamaged } from '../container.js';
import { DEFLATED, decodeEntry, LOCAL_HEADER_BYTES, obstacleTo } from './zip-entry.js';

const [MEMBER, DESCRIPTOR, END] = ['PK\x03\x04', 'PK\x07\x08', 'PK\x05\x06'];
const SIZE_FOLLOWS_FLAG = 0x8;
const SIZE_IS_IN_ZIP64_FIELD = 0xffffffff;
const ZIP64_FIELD = 1;
/** Its signature, a checksum, and the low half of the size. */
const DESCRIPTOR_BYTES = 12;

/** Skips to the next member. Resolves to what it met: a member, or at least the record that ends a zip. */
async function seekMember(bytes: Bytes): Promise<'member' | 'end' | undefined> {
  let hasEnd = false;
  for (
    let ahead = await bytes.peek(MEMBER.length);
    ahead.length >= MEMBER.length;
    ahead = await bytes.peek(MEMBER.length)
  ) {
    const at = ahead.indexOf(MEMBER, 0, 'latin1');
    hasEnd ||= at < 0 && ahead.includes(END, 0, 'latin1');
    await bytes.read(at < 0 ? ahead.length - MEMBER.length + 1 : at);
    if (at >= 0) return 'member';
  }
  return hasEnd ? 'end' : undefined;
}

/** The data ends at the first descriptor that has its length. One of a zip stored inside it has another. */
async function* untilDescriptor(bytes: Bytes): AsyncGenerator<Buffer> {
  for (let length = 0; ; ) {
    const ahead = await bytes.peek(DESCRIPTOR_BYTES);
    const at = ahead.indexOf(DESCRIPTOR, 0, 'latin1');
    if (ahead.length < DESCRIPTOR_BYTES) {
      yield await bytes.read(ahead.length);
      throw new RangeError('the content ends early');
    }
    if (at === 0 && ahead.readUInt32LE(8) === length % 2 ** 32) return;
    const piece = await bytes.read(at < 0 ? ahead.length - DESCRIPTOR.length + 1 : Math.max(1, at));
    length += piece.length;
    yield piece;
  }
}

function zip64PackedSize(extra: Buffer): number {
  let at = 0;
  while (extra.readUInt16LE(at) !== ZIP64_FIELD) at += 4 + extra.readUInt16LE(at + 2);
  return Number(extra.readBigUInt64LE(at + 12));
}

async function readMember(container: Container): Promise<void> {
  const { bytes, budget } = container;
  const header = await bytes.read(LOCAL_HEADER_BYTES);
  const [flags, method, stated] = [header.readUInt16LE(6), header.readUInt16LE(8), header.readUInt32LE(18)];
  const name = `${await bytes.read(header.readUInt16LE(26))}`;
  const extra = await bytes.read(header.readUInt16LE(28));
  const obstacle = obstacleTo(flags, method);
  const size = stated === SIZE_IS_IN_ZIP64_FIELD ? zip64PackedSize(extra) : stated;
  const isSized = !(flags & SIZE_FOLLOWS_FLAG) || size > 0;
  // Deflate data shows its own end.
  const endsItself = !isSized && method === DEFLATED && !obstacle;
  const packed = endsItself ? bytes : new Bytes(isSized ? bytes.take(size) : untilDescriptor(bytes));
  if (obstacle) container.skip(obstacle);
  else {
    const content = decodeEntry(method, packed, budget);
    try {
      await container.member(name, content);
      await content.drain();
    } finally {
      await content.close();
    }
  }
  if (!endsItself) await packed.drain();
}

export async function readZipFromFront(container: Container): Promise<void> {
  let met = await seekMember(container.bytes);
  for (; met === 'member'; met = await seekMember(container.bytes)) {
    container.budget.countMember();
    await orDamaged(container, () => readMember(container));
  }
  if (met !== 'end') throw new RangeError('the zip has no end');
}
