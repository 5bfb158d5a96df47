/** Makes git objects in memory and stores them all at once, so that a long branch does not take a process for each. */
import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import type { GitContext } from './context.js';
import { gitFields } from './run.js';

const PACK_TYPES = { commit: 1, tree: 2, blob: 3 };
const PACK_VERSION = 2;

/** The type, then the size with its low bits first. The top bit of each byte says that another follows. */
function entryHeader(type: number, size: number): Buffer {
  const bytes = [(type << 4) | (size % 16)];
  for (let rest = Math.floor(size / 16); rest > 0; rest >>>= 7) bytes.push(rest & 0x7f);
  return Buffer.from(bytes.map((byte, at) => (at < bytes.length - 1 ? byte | 0x80 : byte)));
}

export class NewObjects {
  readonly #algorithm: string;
  readonly #entries = new Map<string, Buffer>();

  /** Any id of the repository's tells which hash it uses. */
  constructor(anyId: string) {
    this.#algorithm = anyId.length === 40 ? 'sha1' : 'sha256';
  }

  /** Returns the object's id. */
  add(type: keyof typeof PACK_TYPES, content: Buffer): string {
    const oid = createHash(this.#algorithm).update(`${type} ${content.length}\0`).update(content).digest('hex');
    this.#entries.set(oid, Buffer.concat([entryHeader(PACK_TYPES[type], content.length), deflateSync(content)]));
    return oid;
  }

  /** No ref changes, so until one does, git regards them as garbage. */
  async store(git: GitContext): Promise<void> {
    const header = Buffer.alloc(12, 'PACK');
    header.writeUInt32BE(PACK_VERSION, 4);
    header.writeUInt32BE(this.#entries.size, 8);
    const pack = Buffer.concat([header, ...this.#entries.values()]);
    const input = Buffer.concat([pack, createHash(this.#algorithm).update(pack).digest()]);
    await gitFields(git, ['unpack-objects', '-q'], '\n', { input });
  }
}
