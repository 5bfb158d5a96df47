/** Carries other tools' files over into the settings and the waivers. Their own files are left as they are. */
import { existsSync, lstatSync } from 'node:fs';
import { readOtherTools } from '../../config/import/index.js';
import { withImported } from '../../config/import/settings-text.js';
import { loadRepositoryConfig } from '../../config/repository-config.js';
import { parseSettings } from '../../config/settings.js';
import { sourceOnDisk } from '../../config/settings-source.js';
import { SecretscanError } from '../../domain/errors.js';
import { type OtherToolFile, SETTINGS_FILE } from '../../domain/settings.js';
import type { SearchOptions } from '../../pipeline/find-secrets.js';
import { count, listFirst } from '../../report/wording.js';
import { ScanMasker } from '../../scanners/mask/scan-masker.js';
import { writeAtomically } from '../../system/atomic-write.js';
import { pathAtTop } from '../../system/git/repository-files.js';
import type { Target } from '../../system/git/target.js';
import { recordWaivers } from '../waive/record.js';
import { findIgnored } from './ignored.js';

const MAX_NAMED = 5;

/** `target` is the top of the repository. Resolves to sentences that say what was and was not carried over. */
export async function importOtherTools(
  target: Target,
  names: readonly OtherToolFile[],
  options: SearchOptions,
): Promise<{ lines: string[]; waivers: number }> {
  const path = pathAtTop(target, SETTINGS_FILE);
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new SecretscanError(
      'io',
      `${path} is a link; put a file there that extends what it leads to, then run init again`,
    );
  const { waivers: existing } = await loadRepositoryConfig(target, {});
  const imported = readOtherTools(target.folder, names);
  const content = withImported(existsSync(path) ? sourceOnDisk(path).text : undefined, imported, names);
  const settings = await parseSettings(sourceOnDisk(path, content));
  const { ignored, rules, allowlists, disabledRules, forbiddenPaths, left } = imported;
  const found = ignored.length > 0 ? await findIgnored(ignored, target, settings, options) : undefined;
  const { decided = [], unmatched = [], lost = [], masker = new ScanMasker() } = found ?? {};
  const waivers = await recordWaivers(decided, { target, existing, masker, onNotice: options.onNotice });
  // The settings come last, since they say that the import is done.
  writeAtomically({ path, content });

  const amounts = Object.entries({
    rule: rules.length + forbiddenPaths.length,
    allowlist: allowlists.length,
    'disabled rule': new Set(disabledRules).size,
    waiver: waivers.length,
  }).flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : []));
  const origins = (entries: typeof lost): string =>
    listFirst(
      entries.map(({ origin }) => origin),
      MAX_NAMED,
    );
  const lines = [
    `Imported ${names.join(' and ')}: ${amounts.join(', ') || 'nothing was needed'}.`,
    ...left.map((sentence) => `Not carried over: ${sentence}`),
    ...(lost.length > 0 ? [`Not carried over, since this clone lacks the commit: ${origins(lost)}.`] : []),
    ...(unmatched.length > 0 ? [`No waiver is needed, since we raise nothing there: ${origins(unmatched)}.`] : []),
  ];
  return { lines: lines.map((line) => masker.maskName(line)), waivers: waivers.length };
}
