/** Tells a container by its first bytes. Every scan loads this file, so it imports no reader. */

/** In Latin-1. The first that fits wins. */
const SIGNATURES = [
  ['zip', ['PK\x03\x04', 'PK\x05\x06', 'PK\x07\x08PK']],
  ['gzip', ['\x1f\x8b\x08']],
  ['bzip2', [...'123456789'].map((level) => `BZh${level}1AY&SY`)],
  ['xz', ['\xfd7zXZ\0']],
  ['zstd', ['\x28\xb5\x2f\xfd', '\x50\x2a\x4d\x18']],
  ['ar', ['!<arch>\n']],
  ['pdf', ['%PDF-']],
  ['compound', ['\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1']],
  ['sqlite', ['SQLite format 3\0']],
  ['jks', ['\xfe\xed\xfe\xed', '\xce\xce\xce\xce\0\0\0']],
  [
    'executable',
    ['\x7fELF', '\xca\xfe\xba\xbe', '\xcf\xfa\xed\xfe', '\xce\xfa\xed\xfe', '\0asm', 'dex\n03', 'dex\n04'],
  ],
  ['unsupported', ['7z\xbc\xaf\x27\x1c', 'Rar!\x1a\x07', '\x04\x22\x4d\x18', '\xed\xab\xee\xdb', 'MSCF\0', 'LZIP\x01']],
] as const;

export type Format = (typeof SIGNATURES)[number][0] | 'tar' | 'class' | 'der' | 'pyc' | 'windows' | 'script-with-zip';

/** How much of a file `formatOf` wants to see. */
export const HEAD_BYTES = 32 * 1024;
export const TAR_BLOCK = 512;

const byFirstByte = new Map<number, (readonly [string, Format])[]>();
for (const [format, signatures] of SIGNATURES) {
  for (const signature of signatures) {
    const first = signature.charCodeAt(0);
    byFirstByte.set(first, [...(byFirstByte.get(first) ?? []), [signature, format]]);
  }
}

/** The oldest tar has no signature, but every tar has a checksum of its header, with spaces in that field's place. */
function isTar(head: Buffer): boolean {
  if (head.length < TAR_BLOCK || (head[154] !== 0 && head[155] !== 0)) return false;
  const sum = head.subarray(0, TAR_BLOCK).reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 32 : byte), 0);
  return Number.parseInt(head.toString('latin1', 148, 156), 8) === sum;
}

/** A universal Mach-O file has the same signature, but counts its few parts where a class has its version. */
const isJavaClass = (head: Buffer): boolean =>
  head.length >= 10 && head.readUInt32BE(0) === 0xcafebabe && head.readUInt16BE(6) >= 45;

/** A sequence that starts with a small version number or with an algorithm, as keys and PKCS #12 stores do. */
function mayBeDerKey(head: Buffer): boolean {
  const at = 2 + Math.max(0, (head[1] ?? 0) - 0x80);
  if (head[0] !== 0x30 || at > 6) return false;
  return head[at] === 0x02 ? head[at + 1] === 1 : head[at] === 0x30 && (head[at + 2] === 0x06 || head[at + 3] === 0x06);
}

/** Python's version as a number, CRLF, up to 12 more bytes of header, and then a code object. */
function isPyc(head: Buffer): boolean {
  if (head[2] !== 0x0d || head[3] !== 0x0a) return false;
  return [8, 12, 16].some((at) => ((head[at] ?? 0) & 0x7f) === 0x63 && head[at + 4] === 0);
}

function isWindowsProgram(head: Buffer): boolean {
  if (head[0] !== 0x4d || head[1] !== 0x5a || head.length < 64) return false;
  const at = head.readUInt32LE(60);
  return head.toString('latin1', at, at + 4) === 'PE\0\0';
}

/** Python's zip applications and executable jars put a script before the archive. */
export const zipAfterScript = (head: Buffer): number =>
  head[0] === 0x23 && head[1] === 0x21 ? head.subarray(0, HEAD_BYTES).indexOf('\nPK\x03\x04', 0, 'latin1') + 1 : 0;

export function formatOf(head: Buffer): Format | undefined {
  // A tar starts with a member's name, which could be any signature.
  if (isTar(head)) return 'tar';
  if (isJavaClass(head)) return 'class';
  const signed = byFirstByte.get(head[0] ?? -1)?.find(([start]) => head.toString('latin1', 0, start.length) === start);
  if (signed) return signed[1];
  if (mayBeDerKey(head)) return 'der';
  if (isPyc(head)) return 'pyc';
  if (isWindowsProgram(head)) return 'windows';
  return zipAfterScript(head) > 0 ? 'script-with-zip' : undefined;
}
