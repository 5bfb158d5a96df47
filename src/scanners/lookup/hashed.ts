/** detect-secrets records a finding as the SHA-1 of what it matched, which may be more or less than our value. */
import { hash } from 'node:crypto';
import { decodeText } from '../../system/text.js';
import { decodeBytes } from '../engine/hit.js';
import { createUnhasher } from '../external/unhash.js';
import { reveal } from '../mask/secret-value.js';
import type { FoundSecret } from '../mask/secrets.js';
import type { Place } from '../sources/place.js';
import type { SourceReader } from '../sources/read/source-reader.js';
import { MAX_OBJECT_BYTES } from './excerpts.js';

export const isHashOf = (wanted: string, { value }: FoundSecret): boolean => hash('sha1', reveal(value)) === wanted;

/** Whether the line holds text with that hash which is part of the secret, or has the secret in it. */
export async function overlapsHashed(
  wanted: string,
  { secret, value }: FoundSecret,
  { place, line }: { readonly place: Place; readonly line: number },
  reader: SourceReader,
): Promise<boolean> {
  const bytes = await reader.readWhole(place, MAX_OBJECT_BYTES);
  const text = Buffer.from((bytes && decodeText(bytes).split('\n', line)[line - 1]) ?? '').toString('latin1');
  const span = createUnhasher(text)(wanted);
  if (!span) return false;
  const hashed = decodeBytes(text.slice(span.start, span.end));
  // Of a private key, it hashes the words of the header.
  return secret.kind === 'private-key' || reveal(value).includes(hashed) || hashed.includes(reveal(value));
}
