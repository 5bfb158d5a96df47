import type { FactId } from '../../../domain/facts.js';
import { zlib } from '../../../domain/on-demand.js';

const BASE62 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const CHECKSUM_LENGTH = 6;

function toBase62(number: number): string {
  let digits = '';
  for (let rest = number; rest > 0; rest = Math.floor(rest / 62)) digits = BASE62[rest % 62] + digits;
  return digits.padStart(CHECKSUM_LENGTH, '0');
}

/** For tokens of the form `prefix_BODY`, whose last six characters are the base-62 CRC-32 of the rest of the body. */
export function checkCrc32Suffix(value: string): FactId[] {
  const random = value.slice(value.indexOf('_') + 1, -CHECKSUM_LENGTH);
  return verdict(value.endsWith(toBase62(zlib().crc32(random))));
}

const verdict = (isValid: boolean): FactId[] => [isValid ? 'checksum-valid' : 'checksum-failed'];

/** GitLab's routable tokens end in the base-36 CRC-32 of all before it. The older ones have no dot and no checksum. */
export function checkGitLab(value: string): FactId[] {
  if (!value.includes('.')) return [];
  return verdict(Number.parseInt(value.slice(-7), 36) === zlib().crc32(value.slice(0, -7)));
}

/** Eight hex digits of CRC-32 over all before them. */
export const checkAtlassian = (value: string): FactId[] =>
  verdict(Number.parseInt(value.slice(-8), 16) === zlib().crc32(value.slice(0, -8)));

/** After the last underscore, the CRC-32 of all before it, least significant byte first. */
export const checkGrafana = (value: string): FactId[] =>
  verdict(Buffer.from(value.slice(-8), 'hex').readUInt32LE() === zlib().crc32(value.slice(0, -9)));

const BECH32 = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
const BECH32_GENERATOR = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];

export function checkBech32(value: string): FactId[] {
  const text = value.toLowerCase();
  const separator = text.lastIndexOf('1');
  const prefix = [...Buffer.from(text.slice(0, separator))];
  const data = [...text.slice(separator + 1)].map((digit) => BECH32.indexOf(digit));
  let remainder = 1;
  for (const digit of [...prefix.map((code) => code >> 5), 0, ...prefix.map((code) => code & 31), ...data]) {
    const top = remainder >> 25;
    const shifted = ((remainder & 0x1ffffff) << 5) ^ digit;
    remainder = BECH32_GENERATOR.reduce((sum, term, bit) => ((top >> bit) & 1 ? sum ^ term : sum), shifted);
  }
  return verdict(remainder === 1);
}
