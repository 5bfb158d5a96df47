/** Reads a finding's file again after the scan. What it returns is raw, and so stays inside `src/scanners`. */
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ObjectReader } from '../../system/git/objects.js';

/** Resolves to nothing if the object is missing or larger than `maxBytes`. */
export async function readObject(reader: ObjectReader, name: string, maxBytes: number): Promise<Buffer | undefined> {
  // The reader takes a name to a line.
  if (name.includes('\n')) return undefined;
  const pieces: Buffer[] = [];
  const header = await reader.read(name, (piece, _isLast, { size }) => {
    if (size <= maxBytes) pieces.push(Buffer.from(piece));
  });
  return header && header.size <= maxBytes ? Buffer.concat(pieces) : undefined;
}

/** Like the scan, it follows no link. */
export function readOnDisk(folder: string, path: string, maxBytes: number): Buffer | undefined {
  try {
    const stats = lstatSync(join(folder, path));
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(join(folder, path)) : undefined;
  } catch {
    return undefined;
  }
}
