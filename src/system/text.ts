import { readFileSync, statSync } from 'node:fs';
import { describeCause, SecretscanError } from '../domain/errors.js';
import { MAX_CONFIG_BYTES } from '../domain/limits.js';

const BYTE_ORDER_MARKS = { fffe: 'utf-16le', feff: 'utf-16be', efbb: 'utf-8' } as Record<string, string | undefined>;

/** The encoding that a byte-order mark names. Without a mark nothing is guessed. */
export function markedEncoding(bytes: Buffer): string | undefined {
  return (bytes[0] ?? 0) < 0xef ? undefined : BYTE_ORDER_MARKS[bytes.toString('hex', 0, 2)];
}

export function decodeText(bytes: Buffer): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

/** Reads a file that a person wrote. `what` names it in an error, as in "the spec". */
export function readTextFile(path: string, what: string, maxBytes: number = MAX_CONFIG_BYTES): string {
  let cause: string;
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= maxBytes) return decodeText(readFileSync(path));
    cause = stats.isFile() ? `it is larger than the limit of ${maxBytes} bytes` : 'it is not a regular file';
  } catch (error) {
    cause = describeCause(error);
  }
  throw new SecretscanError('io', `cannot read ${what} ${path}: ${cause}`);
}

/** `JSON.parse` quotes its input when it fails, so its error is never passed on. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
