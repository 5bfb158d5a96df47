/** Reads a finding's file again after the scan. What it returns is raw, and so stays inside `src/scanners`. */

import type { ObjectReader } from '../../system/git/objects.js';
import type { BlobPlace, ObjectPlace } from './place.js';

/** The whole object, with a commit's header. Resolves to nothing if it is missing or larger than `maxBytes`. */
export async function readObject(
  reader: ObjectReader,
  { oid }: BlobPlace | ObjectPlace,
  maxBytes: number,
): Promise<Buffer | undefined> {
  const pieces: Buffer[] = [];
  const header = await reader.read(oid, (piece, _isLast, { size }) => {
    if (size <= maxBytes) pieces.push(Buffer.from(piece));
  });
  return header && header.size <= maxBytes ? Buffer.concat(pieces) : undefined;
}
