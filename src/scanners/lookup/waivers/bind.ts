/** Binds waivers to their subjects. */
import type { Waiver } from '../../../domain/waiver.js';
import { reveal } from '../../mask/secret-value.js';
import { batchDigest, isSlow, newSalt, quickDigest, saltOf, slowDigest } from './digest.js';
import type { Subject } from './subjects.js';

/** A larger batch is proved sooner, but costs more once one of its values is gone and each must be proved alone. */
const BATCH_SIZE = 50;

export type Bound = readonly [Waiver, Subject];

/** Waivers share a salt, since a scan hashes each value once for each salt. Each entry repeats it, so that files merge. */
export function saltFor(existing: readonly Waiver[]): string {
  return existing[0] ? saltOf(existing[0].digest) : newSalt();
}

export async function bind(salt: string, subject: Subject): Promise<Pick<Waiver, 'digest' | 'id' | 'length'>> {
  const { id } = subject;
  const value = reveal(subject.value);
  if (subject.isUnguessable) return { digest: quickDigest(salt, value), id };
  return { digest: await slowDigest(salt, value), id, length: value.length };
}

const inSlices = (all: readonly Bound[]): Bound[][] =>
  Array.from({ length: Math.ceil(all.length / BATCH_SIZE) }, (_, at) =>
    all.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
  );

/** Puts the slow waivers in new batches, under their subjects' present ids. Neighbours share one: they change together. */
export async function inBatches(bound: readonly Bound[]): Promise<Waiver[]> {
  const uses = new Map<string | undefined, number>();
  for (const [, { id }] of bound) uses.set(id, (uses.get(id) ?? 0) + 1);
  const isBatchable = ([{ digest }, { id }]: Bound): boolean =>
    isSlow(digest) && id !== undefined && uses.get(id) === 1;
  const keyOf = ([{ path, digest }]: Bound): string => `${path}\0${digest}`;
  const slow = bound.filter(isBatchable).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  // No scan of the tree could prove a batch that has a value which only history holds.
  const groups = [slow.filter(([{ history }]) => history), slow.filter(([{ history }]) => !history)];
  const batches = groups.flatMap(inSlices).map(async (members) => {
    const values = members.map(([{ digest }, { value }]) => [digest, reveal(value)] as const);
    const batch =
      members.length > 1 ? await batchDigest(saltFor(members.map(([waiver]) => waiver)), values) : undefined;
    return members.map(([waiver, { id }]) => ({ ...waiver, id, batch }));
  });
  const others = bound.filter((pair) => !isBatchable(pair)).map(([waiver]) => ({ ...waiver, batch: undefined }));
  return [...others, ...(await Promise.all(batches)).flat()];
}
