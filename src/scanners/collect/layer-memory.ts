/** A layer stores a whole file again when only its owner or mode changes, so an image often holds one several times. */
import { hash } from 'node:crypto';
import type { LeafJob, LeafResult } from './leaf-search.js';

/** Layers are named by their digests. */
const DIGEST = /[0-9a-f]{64}/;
const MAX_REMEMBERED = 100_000;

/** The results of the leaves in one outermost file's layers. */
export class LayerMemory {
  readonly #results = new Map<string, Promise<LeafResult>>();

  /** The same for the same content at the same path in any layer. Nothing for a leaf that lies in none. */
  keyOf({ kind, paths, bytes }: LeafJob): string | undefined {
    if (!paths.every((path) => DIGEST.test(path))) return undefined;
    const parts = [kind, hash('sha256', bytes), ...paths.map((path) => path.replace(DIGEST, ''))];
    return hash('sha256', parts.join('\0'), 'binary');
  }

  get(key: string | undefined): Promise<LeafResult> | undefined {
    return key === undefined ? undefined : this.#results.get(key);
  }

  set(key: string | undefined, result: Promise<LeafResult>): void {
    if (key !== undefined && this.#results.size < MAX_REMEMBERED) this.#results.set(key, result);
  }
}
