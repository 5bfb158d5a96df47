/** Private keys with no header to announce them. Their structure gives them away, and they are no hard gate. */
import type { FactId } from '../../domain/facts.js';
import { shapeOf } from '../text/shape.js';
import type { Rule, RuleMatch } from './rule.js';

const KEY_RULE = { kind: 'private-key', label: 'private-key' } as const;
const [SEQUENCE, INTEGER, OCTET_STRING] = [0x30, 0x02, 0x04];
const LINE_JOIN = String.raw`(?:\\[rn]|\s|["'][\s+.\\]{1,80}["']){1,80}`;
const MIN_WRAPPED_LINE = 40;

/** The size of a DER private key: a sequence that starts with version 0 or 1, as PKCS #1, PKCS #8 and SEC 1 all do. */
function sizeOfDerKey(der: Buffer): number | undefined {
  const lengthBytes = (der[1] as number) > 0x80 ? (der[1] as number) - 0x80 : 0;
  if (der[0] !== SEQUENCE || lengthBytes > 2) return undefined;
  const [tag, length, version = 2, next = 0] = der.subarray(2 + lengthBytes);
  if (tag !== INTEGER || length !== 1 || version > 1 || ![SEQUENCE, INTEGER, OCTET_STRING].includes(next))
    return undefined;
  return 2 + lengthBytes + (lengthBytes > 0 ? der.readUIntBE(2, lengthBytes) : (der[1] as number));
}

const DER_LINE = /(?:[A-Za-z0-9+/]|\\\/){1,8192}={0,2}/y;
const DER_JOIN = new RegExp(LINE_JOIN, 'y');

/** Reads as many digits as the key says it has, across wrapped or concatenated lines. An excerpt is no key. */
function readDerKey({ input, index, 0: head }: RegExpExecArray): RuleMatch[] {
  const size = sizeOfDerKey(Buffer.from(head, 'base64'));
  if (size === undefined) return [];
  let value = '';
  for (DER_LINE.lastIndex = index; ; DER_LINE.lastIndex = DER_JOIN.lastIndex) {
    const line = DER_LINE.exec(input)?.[0] ?? '';
    const end = DER_LINE.lastIndex;
    value += line.replaceAll('\\', '');
    const missing = size - Buffer.byteLength(value, 'base64');
    if (missing === 0 && shapeOf(value) === 'random') return [{ start: index, end, value, facts: ['structure-valid'] }];
    DER_JOIN.lastIndex = end;
    if (missing <= 0 || line.length < MIN_WRAPPED_LINE || !DER_JOIN.test(input)) return [];
  }
}

const JWK_REACH = 6000;
const JWK_SECRET = /(?<=[{,\s\\"'])(?:d|p|q|dp|dq|qi|k)\\?["']?\s{0,4}:\s{0,4}\\?["']([\w-]{22,1400})(?=\\?["'])/g;

/** One match spans all of a key's private members, so that none is left showing beside another. */
function readJwk({ input, index }: RegExpExecArray): RuleMatch[] {
  const before = input.slice(Math.max(0, index - JWK_REACH), index);
  const since = before.slice(before.lastIndexOf('kty"') + 1);
  const from = index - since.length + Math.max(0, since.lastIndexOf('{'));
  const length = input.slice(index + 1, index + JWK_REACH).search(/\}|kty\\?["':]|$/);
  const members = [...input.slice(from, index + 1 + length).matchAll(JWK_SECRET)];
  const [first, last] = [members[0], members.at(-1)];
  const value = first?.[1];
  if (!first || !last || !value || shapeOf(value) !== 'random') return [];
  const start = from + first.index + first[0].length - value.length;
  return [{ start, end: from + last.index + last[0].length, value, facts: ['structure-valid'] }];
}

/** .NET writes the private members after the public ones, with `D` last. */
function readXmlKey({ index, 0: members, 1: value = '' }: RegExpExecArray): RuleMatch[] {
  if (shapeOf(value) !== 'random') return [];
  return [{ start: index, end: index + members.length, value, facts: ['structure-valid'] }];
}

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
const SEED_BYTES = 34;
const CRC16_POLYNOMIAL = 0x1021;

/** Two bytes of prefix and the 32 of an Ed25519 seed, then their CRC-16 with its low byte first. */
function checkSeed(value: string): FactId[] | undefined {
  const bits = [...value].map((digit) => BASE32.indexOf(digit).toString(2).padStart(5, '0')).join('');
  const byteAt = (index: number): number => Number.parseInt(bits.slice(8 * index, 8 * index + 8), 2);
  let crc = 0;
  for (const bit of bits.slice(0, 8 * SEED_BYTES)) {
    crc = ((crc << 1) & 0xffff) ^ (crc >> 15 === Number(bit) ? 0 : CRC16_POLYNOMIAL);
  }
  if (crc === byteAt(SEED_BYTES) + 256 * byteAt(SEED_BYTES + 1)) return ['checksum-valid'];
  return shapeOf(value) === 'random' ? ['checksum-failed'] : undefined;
}

export const headerlessKeyRules: readonly Rule[] = [
  {
    ...KEY_RULE,
    id: 'der-private-key',
    title: 'Private key without its header',
    // How base64 begins a sequence of each size that keys have.
    anchors: ['MII', 'MIG', 'MIH', 'MHcCAQ', 'MHQCAQ', 'MC4CAQ', 'MEECAQ', 'MEcCAQ'],
    pattern: /(?<![A-Za-z0-9+/])M(?:II[A-J]|I[GH]|H[cQ]C|C4C|E[Ec]C)[A-Za-z0-9+/]{16}/,
    extract: readDerKey,
    reference: 'https://www.rfc-editor.org/rfc/rfc5958',
    examples: ['key = "MC4CAQAwBQYDK2VwBCIEI{base64:43}"'],
    nearMisses: ['key = "MCowBQYDK2VwAyEA{base64:43}="', 'starts with MC4CAQAwBQYDK2VwBCIEI{base64:12}...'],
  },
  {
    ...KEY_RULE,
    id: 'jwk-private-key',
    title: 'Private JSON Web Key',
    anchors: ['kty'],
    pattern: /kty\\?["']?\s{0,4}:\s{0,4}\\?["'](?:RSA|EC|OKP|oct)\\?["']/,
    extract: readJwk,
    reference: 'https://www.rfc-editor.org/rfc/rfc7518#section-6',
    examples: ['{"kty":"OKP","crv":"Ed25519","d":"{urlsafe:43}"}', '{ k: "{urlsafe:43}", kty: "oct" }'],
    nearMisses: ['{"kty":"OKP","crv":"Ed25519","x":"{urlsafe:43}"}'],
  },
  {
    ...KEY_RULE,
    id: 'xml-private-key',
    title: 'RSA private key in XML',
    anchors: ['</Exponent>'],
    pattern: /<\/Exponent>\s{0,40}<P>([\w+/]{40,700}={0,2})<\/P>[\w\s+/=<>]{1,4000}?<\/D>/,
    extract: readXmlKey,
    reference: 'https://learn.microsoft.com/dotnet/api/system.security.cryptography.rsa.toxmlstring',
    examples: ['<Exponent>AQAB</Exponent><P>{base64:88}</P><Q>{base64:88}</Q><D>{base64:172}</D></RSAKeyValue>'],
    nearMisses: ['<Modulus>{base64:172}</Modulus><Exponent>AQAB</Exponent></RSAKeyValue>'],
  },
  {
    ...KEY_RULE,
    id: 'nkey-seed',
    title: 'NKey seed',
    anchors: ['SUA', 'SAA', 'SOA'],
    pattern: /(?<![A-Z\d])S[UAO]A[A-P][A-Z2-7]{54}(?![A-Za-z\d])/,
    validate: checkSeed,
    reference: 'https://github.com/nats-io/nkeys',
    examples: ['SUAB{base32:54}'],
    nearMisses: ['UAB{base32:53}', 'SUAB{base32:70}'],
  },
];
