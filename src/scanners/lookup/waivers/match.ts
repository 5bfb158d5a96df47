/** Finds the subject of each waiver, with as few slow digests as it can. */
import { groupBy } from '../../../domain/collections.js';
import type { Waiver } from '../../../domain/waiver.js';
import { reveal } from '../../mask/secret-value.js';
import { batchDigest, isSlow, quickDigest, saltOf, slowDigest } from './digest.js';
import type { Subject } from './subjects.js';

export interface Matches {
  readonly subjects: Map<Waiver, Subject>;
  /** How many values took a slow digest of their own. */
  readonly singles: number;
}

/** As many as Node's thread pool runs at once. */
const DIGESTS_AT_ONCE = 4;

/** A batch is proved if each of its values still has the id that it had when it was waived. */
async function provedByBatch(slow: readonly Waiver[], subjects: readonly Subject[]): Promise<[Waiver, Subject][]> {
  const byId = groupBy(subjects, ({ id }) => id);
  const batches = [...groupBy(slow, ({ batch }) => batch)].map(async ([batch, members]) => {
    const pairs = members.flatMap((waiver): [Waiver, Subject][] => {
      const subject = byId.get(waiver.id ?? '')?.[0];
      return subject ? [[waiver, subject]] : [];
    });
    if (pairs.length < members.length) return [];
    const values = pairs.map(([{ digest }, { value }]) => [digest, reveal(value)] as const);
    return (await batchDigest(saltOf(batch), values)) === batch ? pairs : [];
  });
  return (await Promise.all(batches)).flat();
}

export async function matchWaivers(waivers: readonly Waiver[], subjects: readonly Subject[]): Promise<Matches> {
  const matched = new Map<Waiver, Subject>();
  const byDigest = groupBy(waivers, ({ digest }) => digest);
  const record = (digest: string, subject: Subject): void => {
    for (const waiver of byDigest.get(digest) ?? []) matched.set(waiver, subject);
  };
  const quickSalts = new Set(waivers.filter(({ digest }) => !isSlow(digest)).map(({ digest }) => saltOf(digest)));
  for (const salt of quickSalts) {
    for (const subject of subjects) record(quickDigest(salt, reveal(subject.value)), subject);
  }
  const slow = waivers.filter(({ digest }) => isSlow(digest));
  for (const [{ digest }, subject] of await provedByBatch(slow, subjects)) record(digest, subject);

  // What is left has moved, or is gone. Values that kept their id are tried first, and the rest only while needed.
  const waiting = groupBy(slow, ({ length }) => String(length));
  const ids = new Set(slow.filter((waiver) => !matched.has(waiver)).map(({ id }) => id ?? ''));
  const keptId = ({ id }: Subject): boolean => id !== undefined && ids.has(id);
  const taken = new Set(matched.values());
  const free = subjects.filter((subject) => !taken.has(subject));
  const queue = [...free.filter(keptId), ...free.filter((subject) => !keptId(subject) && !subject.isDoubted)].values();
  let singles = 0;
  const work = async (): Promise<void> => {
    for (const subject of queue) {
      const value = reveal(subject.value);
      const possible = waiting.get(String(value.length))?.filter((waiver) => !matched.has(waiver)) ?? [];
      for (const salt of new Set(possible.map(({ digest }) => saltOf(digest)))) {
        singles++;
        record(await slowDigest(salt, value), subject);
      }
    }
  };
  await Promise.all(Array.from({ length: DIGESTS_AT_ONCE }, work));
  return { subjects: matched, singles };
}
