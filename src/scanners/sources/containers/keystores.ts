/** Finds the private keys in binary key files, and writes each as PEM, which the rule for private keys then reads. */
import * as asn1 from 'asn1js';
import { MAX_HELD_BYTES } from '../../../domain/limits.js';
import type { Reader } from './container.js';

interface Key {
  readonly label: 'PRIVATE KEY' | 'ENCRYPTED PRIVATE KEY';
  readonly bytes: Buffer;
}

const [PRIVATE_KEY_ENTRY, CERTIFICATE_ENTRY, SECRET_KEY_ENTRY] = [1, 2, 3];
/** Room for a few thousand certificates. */
const MAX_NODES = 500_000;
const DATE_BYTES = 8;
/** A secret key is a serialised Java object, which does not say how long it is. This much tells it from others. */
const SECRET_KEY_BYTES = 2048;

/** JKS and JCEKS encrypt each key, but not the list of entries. */
function* keysOfJks(store: Buffer): Generator<Key> {
  const hasCertificateTypes = store.readUInt32BE(4) >= 2;
  let at = 8;
  const take = (length: number): Buffer => {
    if (at + length > store.length) throw new RangeError('the store ends early');
    at += length;
    return store.subarray(at - length, at);
  };
  const number = (): number => take(4).readUInt32BE();
  const skipText = (): unknown => take(take(2).readUInt16BE());
  const skipCertificate = (): unknown => [hasCertificateTypes && skipText(), take(number())];
  for (let entries = number(); entries > 0; entries--) {
    const kind = number();
    skipText();
    take(DATE_BYTES);
    if (kind === CERTIFICATE_ENTRY) skipCertificate();
    else if (kind === PRIVATE_KEY_ENTRY) {
      yield { label: 'ENCRYPTED PRIVATE KEY', bytes: take(number()) };
      for (let chain = number(); chain > 0; chain--) skipCertificate();
    } else if (kind === SECRET_KEY_ENTRY) {
      yield { label: 'ENCRYPTED PRIVATE KEY', bytes: store.subarray(at, at + SECRET_KEY_BYTES) };
      return;
    } else throw new RangeError('an entry has an unknown kind');
  }
}

type Node = asn1.AsnType;
const PKCS7_DATA = '1.2.840.113549.1.7.1';
/** A key, an encrypted key, and a secret key. */
const KEY_BAGS = /^1\.2\.840\.113549\.1\.12\.10\.1\.[125]$/;
/** The schemes of PKCS #5 and PKCS #12 that encrypt with a password. */
const PASSWORD_SCHEMES = /^1\.2\.840\.113549\.1\.(?:5|12\.1)\./;

const partsOf = (node: Node | undefined): Node[] => (node instanceof asn1.Constructed ? node.valueBlock.value : []);
const oidOf = (node: Node | undefined): string => (node instanceof asn1.ObjectIdentifier ? node.getValue() : '');

function parse(bytes: ArrayBuffer | Uint8Array): Node {
  const { offset, result } = asn1.fromBER(bytes, { maxNodes: MAX_NODES });
  if (offset < 0) throw new RangeError('it is not BER');
  return result;
}

/** The items of a PKCS #7 content. Encrypted content, where tools put the certificates, gives none. */
function itemsOf(content: Node | undefined): Node[] {
  const [type, wrapper] = partsOf(content);
  const [data] = partsOf(wrapper);
  return oidOf(type) === PKCS7_DATA && data instanceof asn1.OctetString ? partsOf(parse(data.getValue())) : [];
}

function keysOfDer(file: Buffer): Key[] | undefined {
  const root = parse(file);
  const [first, second, third, ...more] = partsOf(root);
  const bytes = Buffer.from(root.valueBeforeDecodeView);
  if (!(first instanceof asn1.Integer)) {
    const isKey = PASSWORD_SCHEMES.test(oidOf(partsOf(first)[0])) && second instanceof asn1.OctetString;
    return isKey ? [{ label: 'ENCRYPTED PRIVATE KEY', bytes }] : undefined;
  }
  if (oidOf(partsOf(second)[0]) === PKCS7_DATA) {
    return itemsOf(second)
      .flatMap(itemsOf)
      .map(partsOf)
      .filter(([type]) => KEY_BAGS.test(oidOf(type)))
      .map(([, bag]) => ({
        label: 'ENCRYPTED PRIVATE KEY',
        bytes: Buffer.from(partsOf(bag)[0]?.valueBeforeDecodeView ?? []),
      }));
  }
  const isPkcs8 = oidOf(partsOf(second)[0]) !== '' && third instanceof asn1.OctetString;
  // RSA has nine numbers and DSA six. Parameters and public keys have fewer.
  const isNumbers = more.length >= 3 && [second, third, ...more.slice(0, 3)].every((it) => it instanceof asn1.Integer);
  const isElliptic = first.valueBlock.valueDec === 1 && second instanceof asn1.OctetString;
  return first.valueBlock.valueDec <= 1 && (isPkcs8 || isNumbers || isElliptic)
    ? [{ label: 'PRIVATE KEY', bytes }]
    : undefined;
}

/** Throws where the file is damaged. Gives nothing for DER that is neither a key nor a store. */
export function keysOf(file: Buffer): Iterable<Key> | undefined {
  return file[0] === 0x30 ? keysOfDer(file) : keysOfJks(file);
}

export function holdsOnlyCertificates(file: Buffer): boolean {
  try {
    const keys = keysOf(file);
    return keys !== undefined && [...keys].length === 0;
  } catch {
    return false;
  }
}

/** One key to a line, so that a location's line is the key's number in its store. */
function* asPem(keys: Iterable<Key>): Generator<string> {
  for (const { label, bytes } of keys) {
    yield `-----BEGIN ${label}----- ${bytes.toString('base64').replace(/.{64}/g, '$& ')} -----END ${label}-----\n`;
  }
}

export const readKeystore: Reader = async ({ bytes, text, skip }) => {
  const file = await bytes.peekAll(MAX_HELD_BYTES);
  if (file) await text(undefined, '', asPem(keysOf(file) ?? []));
  else skip('too-large-to-open');
};
