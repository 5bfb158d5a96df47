/** The archive of Debian packages and static libraries: a header of 60 characters before each member. */
import { Bytes } from '../bytes.js';
import type { Reader } from '../container.js';

const SIGNATURE_BYTES = 8;
const HEADER = /^(?<name>.{16}).{32}(?<size>\d[\d ]{9})`\n$/s;
const HEADER_BYTES = 60;
const MAX_NAMES_BYTES = 16 * 1024 * 1024;

export const readAr: Reader = async ({ bytes, member }) => {
  await bytes.read(SIGNATURE_BYTES);
  let longNames = '';
  while ((await bytes.peek(1)).length > 0) {
    const fields = HEADER.exec((await bytes.read(HEADER_BYTES)).toString('latin1'))?.groups;
    const size = Number(fields?.size);
    if (!fields?.name || Number.isNaN(size)) throw new RangeError('an ar header is damaged');
    const name = fields.name.trimEnd();
    const content = new Bytes(bytes.take(size));
    // GNU keeps long names in a member of their own, and BSD puts each before its member's content.
    const [, gnuOffset, bsdLength] = /^\/(\d+)$|^#1\/(\d{1,4})$/.exec(name) ?? [];
    const longName = bsdLength
      ? `${await content.read(Number(bsdLength))}`
      : gnuOffset && longNames.slice(Number(gnuOffset));
    if (name === '//') longNames = (await content.peekAll(MAX_NAMES_BYTES))?.toString('latin1') ?? '';
    else if (name !== '/') await member(/^[^/\n\0]{0,255}/.exec(longName || name)?.[0] || name, content);
    await content.drain();
    if (size % 2 === 1 && (await bytes.peek(1)).length > 0) await bytes.read(1);
  }
};
