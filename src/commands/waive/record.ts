/** Writes waivers for subjects that have been found. */
import { updateWaivers, waiverFileOf } from '../../config/waiver-store.js';
import type { Masker } from '../../domain/masked.js';
import { isMessage } from '../../domain/paths.js';
import type { WaiverNote } from '../../domain/report.js';
import { dayOf, isExpired, isLimited, type Waiver, type WaiverPlaces } from '../../domain/waiver.js';
import { noteOf } from '../../pipeline/suppressions.js';
import { type Bound, bind, inBatches, saltFor } from '../../scanners/lookup/waivers/bind.js';
import { isFixturePath, joinPlaces } from '../../scanners/lookup/waivers/places.js';
import type { Target } from '../../system/git/target.js';
import type { Decided } from './locate.js';

export interface Written extends WaiverNote {
  /** It holds only in fixtures, or at some paths. */
  readonly isLimited: boolean;
}

export interface Recording {
  readonly target: Target;
  readonly existing: readonly Waiver[];
  readonly masker: Masker;
  readonly onNotice?: ((notice: string) => void) | undefined;
}

const MANY_GUESSABLE_VALUES = 100;

/** A revoked value is harmless anywhere. One that was accepted as a fixture is not harmless in production code. */
function placesOf({ decision: { rotated, within }, paths }: Decided, prefix: string): WaiverPlaces {
  if (rotated) return { within: undefined };
  if (within) return { within };
  const files = paths.filter((path) => !isMessage(path));
  return { fixture: (files.length > 0 && files.every((path) => isFixturePath(prefix + path))) || undefined };
}

/** A new decision on an old value stays in its batch, whose other members would otherwise lose it. */
function renew(old: Waiver | undefined, waiver: Waiver): Waiver {
  const places = old && !isExpired(old) && !old.rotated ? joinPlaces(old, waiver) : {};
  return { ...waiver, ...places, ...(old?.batch && { id: old.id, batch: old.batch }) };
}

export async function recordWaivers(
  decided: readonly Decided[],
  { target, existing, masker, onNotice }: Recording,
): Promise<Written[]> {
  if (decided.length === 0) return [];
  const slow = decided.filter(({ subject }) => !subject.isUnguessable).length;
  if (slow > MANY_GUESSABLE_VALUES) onNotice?.(`hashing ${slow} guessable values, which is slow on purpose`);
  const prefix = target.repository?.prefix ?? '';
  const [salt, created] = [saltFor(existing), dayOf(new Date())];
  const reasons = new Map(
    [...new Set(decided.map(({ decision }) => decision.reason))].map((it) => [it, masker.text(it)]),
  );
  const bound = decided.map(async (one): Promise<Bound> => {
    const { subject, about, decision } = one;
    const within = decision.within?.map((glob) => masker.maskName(glob));
    const said = { ...decision, reason: `${reasons.get(decision.reason)}`, created };
    const places = placesOf({ ...one, decision: { ...decision, within } }, prefix);
    return [{ ...about, path: prefix + about.path, ...said, ...places, ...(await bind(salt, subject)) }, subject];
  });
  const distinct = new Map<string, Bound>();
  for (const [waiver, subject] of await Promise.all(bound))
    distinct.set(waiver.digest, [renew(distinct.get(waiver.digest)?.[0], waiver), subject]);
  let added = await inBatches([...distinct.values()]);
  await updateWaivers(waiverFileOf(target), (waivers) => {
    const byDigest = new Map(waivers.map((waiver) => [waiver.digest, waiver]));
    added = added.map((waiver) => renew(byDigest.get(waiver.digest), waiver));
    for (const waiver of added) byDigest.set(waiver.digest, waiver);
    return [...byDigest.values()];
  });
  return added.map((waiver) => ({ ...noteOf(waiver, masker), isLimited: isLimited(waiver) }));
}
