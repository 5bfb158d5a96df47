/** Records a person's decision on what the last scan raised. */

import { loadRepositoryConfig } from '../../config/repository-config.js';
import { updateWaivers, waiverFileOf } from '../../config/waiver-store.js';
import { SecretscanError } from '../../domain/errors.js';
import type { WaiverNote } from '../../domain/report.js';
import { NO_SETTINGS } from '../../domain/settings.js';
import { dayOf } from '../../domain/waiver.js';
import type { SearchOptions } from '../../pipeline/find-secrets.js';
import { noteOf } from '../../pipeline/suppressions.js';
import { type Bound, bind, inBatches, saltFor } from '../../scanners/lookup/waivers/bind.js';
import { locate } from './locate.js';
import { chooseFromReport, targetOfReport } from './report.js';

export interface WaiveOptions extends Pick<SearchOptions, 'onNotice' | 'onProgress'> {
  /** Ids of findings, and paths that fail `tracked_sensitive_files`. None means all that the report raised. */
  readonly names: readonly string[];
  readonly reason: string;
  readonly rotated?: boolean;
  /** YYYY-MM-DD. */
  readonly expires?: string;
  readonly out?: string;
  readonly target?: string;
}

export interface Waived {
  readonly waivers: readonly WaiverNote[];
  readonly reportPath: string;
  readonly waiverPath: string;
}

const MANY_GUESSABLE_VALUES = 100;

export async function waive(options: WaiveOptions): Promise<Waived> {
  const { rotated, expires, onNotice, onProgress } = options;
  const chosen = await chooseFromReport(options.names, options.out, options.target);
  const target = await targetOfReport(chosen.state, options.target);
  const paths = { reportPath: chosen.state.path, waiverPath: waiverFileOf(target) };
  const { settings, waivers: existing } = await loadRepositoryConfig(target, {});
  if (chosen.secrets.length + chosen.files.length === 0) return { waivers: [], ...paths };
  const live = chosen.secrets.find((one) => rotated && 'facts' in one && one.facts.some(({ id }) => id === 'verified'));
  if (live)
    throw new SecretscanError(
      'usage',
      `${live.id} was verified as live, so it is not rotated; rotate it and scan again, or waive it without --rotated`,
    );

  const reportSettings = chosen.state.suppressions.strict ? NO_SETTINGS : settings;
  const { located, masker } = await locate(chosen, target, reportSettings, { onNotice, onProgress });
  const slow = located.filter(({ subject }) => !subject.isUnguessable).length;
  if (slow > MANY_GUESSABLE_VALUES) onNotice?.(`hashing ${slow} guessable values, which is slow on purpose`);
  const decision = { reason: masker.text(options.reason), created: dayOf(new Date()), expires, rotated };
  const salt = saltFor(existing);
  const bound = located.map(async ({ subject, about }): Promise<Bound> => {
    const path = (target.repository?.prefix ?? '') + about.path;
    return [{ ...about, path, ...decision, ...(await bind(salt, subject)) }, subject];
  });
  const added = await inBatches(await Promise.all(bound));
  await updateWaivers(paths.waiverPath, (waivers) => {
    const byDigest = new Map(waivers.map((waiver) => [waiver.digest, waiver]));
    for (const waiver of added) {
      // A new decision on an old value stays in its batch, whose other members would otherwise lose it.
      const old = byDigest.get(waiver.digest);
      byDigest.set(waiver.digest, old?.batch ? { ...waiver, id: old.id, batch: old.batch } : waiver);
    }
    return [...byDigest.values()];
  });
  return { waivers: added.map((waiver) => noteOf(waiver, masker)), ...paths };
}
