/** Records a person's decision on what the last scan raised. */

import { loadRepositoryConfig } from '../../config/repository-config.js';
import { waiverFileOf } from '../../config/waiver-store.js';
import { SecretscanError } from '../../domain/errors.js';
import type { SearchOptions } from '../../pipeline/find-secrets.js';
import { baseBranchOf } from '../../system/git/branches.js';
import { openTarget } from '../../system/git/target.js';
import type { Choice } from './choice.js';
import { locate, type Sought } from './locate.js';
import { recordWaivers, type Written } from './record.js';
import { targetOfReport } from './report.js';

export interface WaiveOptions extends Pick<SearchOptions, 'onNotice' | 'onProgress'> {
  readonly target?: string;
  /** A settings file. Default: the one that the report was made with. */
  readonly settings?: string;
}

export interface Waived {
  readonly waivers: readonly Written[];
  readonly waiverPath: string;
  /** A sentence for each mark whose secret was not found. */
  readonly unapplied?: readonly string[];
  /** Where CI would take waivers from, if that is not the branch that is checked out. */
  readonly base?: string | undefined;
}

function checkRotated({ secrets }: Choice): void {
  const live = secrets.find(({ decision, facts }) => decision.rotated && facts?.some(({ id }) => id === 'verified'));
  if (!live) return;
  throw new SecretscanError(
    'usage',
    `${live.id} was verified as live, so it is not rotated; rotate it and scan again, or waive it without --rotated`,
  );
}

function checkMissing({ state, isFromMarks }: Choice, sought: Sought): string[] {
  const { located, missing, hasOtherKey } = sought;
  if (missing.length === 0) return [];
  if (!isFromMarks)
    throw new SecretscanError(
      'usage',
      `${missing[0]} of ${state.path} is no longer here, so nothing was waived; scan again`,
    );
  const cause = hasOtherKey
    ? 'the report was made under another key; set SECRETSCAN_KEY to that key, or mark a report that was made here'
    : 'the value is not in this repository';
  if (located.length === 0) throw new SecretscanError('usage', `no mark was applied: ${cause}`);
  return missing.map((id) => `The mark on ${id} was not applied: ${cause}.`);
}

export async function waive(choice: Choice, options: WaiveOptions): Promise<Waived> {
  const { onNotice, onProgress } = options;
  const { strict, settingsFile, settingsFrom } = choice.state.suppressions;
  const hasReport = choice.secrets.some(({ locations }) => locations.length > 0) || !choice.isFromMarks;
  const target = await (hasReport ? targetOfReport(choice.state, options.target) : openTarget(options.target ?? '.'));
  const waiverPath = waiverFileOf(target);
  const file = options.settings ?? settingsFile;
  const config = await loadRepositoryConfig(target, { settings: file });
  if (choice.secrets.length + choice.files.size === 0) return { waivers: [], waiverPath };
  checkRotated(choice);
  const { settings } = strict ? await loadRepositoryConfig(target, { strict, settings: file }) : config;
  const sought = await locate(choice, target, settings, { onNotice, onProgress });
  const unapplied = checkMissing(choice, sought);
  const waivers = await recordWaivers(sought.located, {
    target,
    existing: config.waivers,
    masker: sought.masker,
    onNotice,
  });
  const base = settingsFrom ?? (target.repository && (await baseBranchOf(target)));
  return { waivers, waiverPath, unapplied, base: base && sought.masker.maskName(base) };
}
