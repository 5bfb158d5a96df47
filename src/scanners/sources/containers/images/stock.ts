/** Recognises the files of a base system, which hold test keys and dictionaries that are nobody's secret. */
import { createHash } from 'node:crypto';
import type { Inventory, Note } from '../container.js';

/** Those of dpkg, also as distroless images keep it, apk and rpm. */
const PACKAGE_DATABASE =
  /(?:^|\/)(?:var\/lib\/dpkg\/(?:status|(?:info|status\.d)\/[^/]+\.md5sums)|lib\/apk\/db\/installed|rpm\/(?:rpmdb\.sqlite|Packages(?:\.db)?))$/;
const DIGEST = /(?<![0-9a-f])(?:[0-9a-f]{32}){1,2}(?![0-9a-f])|(?<=^Z:Q1)[\w+/]{27}=/gm;
const SYSTEM_FOLDER = /(?:^|\/)(?:usr|lib(?:32|64)?|s?bin|etc|opt|var)\//;
/** A smaller file is kept, and hashed only if it had a match. */
const MAX_KEPT_BYTES = 32 * 1024 * 1024;

/**
 * Python and Node as their official images install them, which no package database lists. Each pattern's group is the
 * runtime's folder, and the file beside it must be there too.
 */
const RUNTIMES: readonly (readonly [files: RegExp, marker: string])[] = [
  [/^(.*lib\/python\d\.\d+\/)(?!(?:site|dist)-packages\/(?!(?:pip|setuptools|wheel|pkg_resources)[/-]))/, 'os.py'],
  [/^(.*?)(?:bin\/node$|include\/node\/|lib\/node_modules\/(?:npm|corepack)\/|share\/doc\/node\/)/, 'bin/node'],
  [/^(.*opt\/yarn-v[\d.]+\/)/, 'bin/yarn.js'],
];
/** What package managers keep for themselves. A digest beside the path `/etc/pam.d/passwd` is no password. */
const BOOKKEEPING =
  /(?:^|\/)(?:var\/lib\/(?:dpkg|apt\/lists|ucf|rpm)\/|lib\/apk\/db\/|var\/cache\/debconf\/templates\.dat)/;
const PYTHON_TESTS = /lib\/python\d\.\d+\/(?:test|idlelib\/idle_test|(?:ctypes|distutils|lib2to3|unittest)\/tests?)\//;
/** What people edit in a runtime's folders. */
const RUNTIME_SETTINGS = /(?:npmrc|yarnrc|\.env|\.conf|\.cfg|\.ini|customize\.py)$/;

export const isPackageDatabase = (name: string): boolean => PACKAGE_DATABASE.test(name);
export const mayBeStock = (name: string): boolean => SYSTEM_FOLDER.test(name);
export const digestsListedIn = (database: Buffer | undefined): string[] =>
  database?.toString('latin1').match(DIGEST) ?? [];

/** Hashes a file as dpkg, apk and rpm each do. */
export class Digester {
  readonly #kept: Buffer[] = [];
  readonly #keeps: boolean;
  #hashes: ReturnType<typeof createHash>[] | undefined;

  constructor(size: number) {
    this.#keeps = size <= MAX_KEPT_BYTES;
  }

  async *watch(pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const piece of pieces) {
      if (this.#keeps) this.#kept.push(piece);
      else this.#update(piece);
      yield piece;
    }
  }

  finish(): string[] {
    for (const piece of this.#kept) this.#update(piece);
    return (this.#hashes ?? []).map((hash, index) => hash.digest(index === 1 ? 'base64' : 'hex'));
  }

  #update(piece: Buffer): void {
    this.#hashes ??= ['md5', 'sha1', 'sha256'].map((name) => createHash(name));
    for (const hash of this.#hashes) hash.update(piece);
  }
}

export function markOwned(notes: readonly Note[], { digests }: Inventory): void {
  for (const note of notes) if (note.digests?.some((digest) => digests.has(digest))) note.origin = 'stock';
}

/** `notes` are those of one file system, whose paths are at `level` in their trails. */
export function markStock(notes: readonly Note[], level: number, inventory: Inventory): void {
  for (const note of notes) {
    const path = note.trail[level] ?? '';
    const isRuntime = RUNTIMES.some(([files, marker]) => {
      const folder = files.exec(path)?.[1];
      return folder !== undefined && inventory.names.has(folder + marker);
    });
    if ((isRuntime && !RUNTIME_SETTINGS.test(path)) || BOOKKEEPING.test(path))
      note.origin ??= PYTHON_TESTS.test(path) ? 'stock' : 'runtime';
  }
  markOwned(notes, inventory);
}
