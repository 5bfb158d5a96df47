/** Removes the waivers that no longer do anything. It looks for itself, since a report may be out of date. */

import { loadRepositoryConfig } from '../../config/repository-config.js';
import { updateWaivers, waiverFileOf } from '../../config/waiver-store.js';
import { SecretscanError } from '../../domain/errors.js';
import type { WaiverNote } from '../../domain/report.js';
import { BUILTIN_SCANNER } from '../../domain/scanner-run.js';
import { isExpired, type Waiver } from '../../domain/waiver.js';
import { findSecretsInScope } from '../../pipeline/find-secrets.js';
import { noteOf } from '../../pipeline/suppressions.js';
import { matchSearch, staleAmong } from '../../pipeline/waiver-matches.js';
import { type Bound, inBatches } from '../../scanners/lookup/waivers/bind.js';
import { openTarget } from '../../system/git/target.js';
import type { WaiveOptions } from './index.js';

export interface Pruned {
  readonly removed: readonly WaiverNote[];
  readonly kept: number;
  readonly waiverPath: string;
}

export async function pruneWaivers(options: WaiveOptions): Promise<Pruned> {
  const given = await openTarget(options.target ?? '.');
  const waiverPath = waiverFileOf(given);
  const target = await openTarget(given.repository?.workTree ?? given.folder);
  const { settings, waivers } = await loadRepositoryConfig(target, { settings: options.settings });
  const removed: WaiverNote[] = [];
  /** By digest: what takes its place, if anything does. */
  const changes = new Map<string, Waiver | undefined>();
  for (const kind of ['tree', 'history'] as const) {
    const own = waivers.filter(({ history }) => kind === (history ? 'history' : 'tree'));
    if (own.length === 0) continue;
    const scanners = [...new Set([BUILTIN_SCANNER, ...own.flatMap(({ scanner }) => scanner ?? [])])];
    const result = await findSecretsInScope(target, settings, { ...options, scope: { kind }, scanners });
    if (result.gaps.length > 0)
      throw new SecretscanError('io', `cannot tell which waivers are stale. ${result.gaps[0]}`);
    const matches = await matchSearch(own, target, result);
    const useless = new Set([...staleAmong(own, matches, target, result), ...own.filter(isExpired)]);
    for (const waiver of useless) {
      changes.set(waiver.digest, undefined);
      removed.push(noteOf(waiver, result.masker));
    }
    const bound = [...matches.subjects].flatMap(([waiver, subject]): Bound[] =>
      subject && !useless.has(waiver) ? [[waiver, subject]] : [],
    );
    for (const waiver of await inBatches(bound)) changes.set(waiver.digest, waiver);
  }
  const read = new Set(waivers.map((waiver) => JSON.stringify(waiver)));
  // An entry that another run wrote meanwhile is left as it is.
  const isChanged = (waiver: Waiver): boolean => changes.has(waiver.digest) && read.has(JSON.stringify(waiver));
  if (waivers.length > 0) {
    await updateWaivers(waiverPath, (current) => [
      ...new Set(current.flatMap((waiver) => (isChanged(waiver) ? (changes.get(waiver.digest) ?? []) : waiver))),
    ]);
  }
  return { removed, kept: waivers.length - removed.length, waiverPath };
}
