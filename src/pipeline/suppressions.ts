/** Sets aside the secrets and files that a waiver or an allow comment covers, before any lens is asked about it. */

import { resolve } from 'node:path';
import { type Masker, masked } from '../domain/masked.js';
import type { Finding, Suppressions, WaiverNote } from '../domain/report.js';
import { isExpired, type Waiver } from '../domain/waiver.js';
import { isProvenHarmless, waivedFinding } from '../quantify/disposition.js';
import { listFirst } from '../report/wording.js';
import { allowedAlreadyIn } from '../scanners/lookup/earlier-allows.js';
import type { FoundSecret } from '../scanners/mask/secrets.js';
import type { Source } from '../scanners/sources/scope/listing.js';
import type { Target } from '../system/git/target.js';
import { rulesOf, type Search } from './find-secrets.js';
import type { Inputs } from './inputs.js';

export interface SuppressionResult {
  /** Each is WAIVED. */
  readonly findings: readonly Finding[];
  /** By secret id. */
  readonly waivers: ReadonlyMap<string, Waiver>;
  readonly files: ReadonlySet<Source>;
  readonly suppressions: Suppressions;
}

interface Applied {
  readonly secrets: ReadonlyMap<string, Waiver>;
  readonly files: ReadonlySet<Source>;
  readonly stale: readonly Waiver[];
  readonly expired: readonly Waiver[];
}

/** About a second's work. */
const MANY_SLOW_DIGESTS = 40;
const MAX_NAMED = 5;

async function applyWaivers(
  target: Target,
  search: Search,
  waivers: readonly Waiver[],
  onNotice: (notice: string) => void,
): Promise<Applied> {
  const mayFindStale = search.extent.kind === 'tree' || search.extent.kind === 'history';
  const isClean = search.found.length + search.sensitiveFiles.length === 0;
  if (waivers.length === 0 || (isClean && !mayFindStale))
    return { secrets: new Map(), files: new Set(), stale: [], expired: [] };
  const { matchSearch, staleAmong } = await import('./waiver-matches.js');
  const matches = await matchSearch(waivers, target, search);
  if (matches.singles > MANY_SLOW_DIGESTS && search.extent.kind === 'tree') {
    onNotice(
      `${matches.singles} values were checked one by one against waivers; 'secretscan waive --prune' speeds that up`,
    );
  }
  if (matches.strayed?.length) {
    const paths = listFirst([...new Set(matches.strayed)], MAX_NAMED);
    onNotice(`a waived value also lies where its waiver does not hold, so it is raised: ${paths}`);
  }
  const expired = waivers.filter((waiver) => isExpired(waiver) && matches.subjects.has(waiver));
  return { ...matches, stale: staleAmong(waivers, matches, target, search), expired };
}

export function noteOf({ rule, path, reason, expires }: Waiver, masker: Masker): WaiverNote {
  return { ruleId: masker.maskName(rule), path: masker.maskName(path), reason: masker.text(reason), expires };
}

export async function applySuppressions(
  { target, config, options, onNotice }: Inputs,
  search: Search,
): Promise<SuppressionResult> {
  const { masker, found } = search;
  const { strict, settings, trusted } = config;
  const { secrets, files, stale, expired } = await applyWaivers(target, search, config.waivers, onNotice);
  // A baseline gives a thousand waivers one reason, which is masked once.
  const reasons = new Map(
    [...new Set([...secrets.values()].map(({ reason }) => reason))].map((text) => [text, masker.text(text)]),
  );
  const waived = found.flatMap(({ secret }): Finding[] => {
    const waiver = secrets.get(secret.id);
    if (!waiver) return [];
    const reason = masked`${waiver.rotated ? masked`Waived as rotated` : masked`Waived`}: ${reasons.get(waiver.reason) ?? masked``}`;
    return [waivedFinding(secret, 'waiver', reason)];
  });

  const isMarked = ({ allowedInline, secret }: FoundSecret): boolean =>
    allowedInline && !strict && !isProvenHarmless(secret) && !secrets.has(secret.id);
  const marked = found.filter(isMarked);
  let allowed = marked.filter(({ secret }) => !secret.hardGate);
  if (trusted && allowed.length > 0)
    allowed = await allowedAlreadyIn(trusted.commit, allowed, target, rulesOf(settings, target));
  const reason = masked`An inline comment allows it.`;
  return {
    findings: [...waived, ...allowed.map(({ secret }) => waivedFinding(secret, 'inline', reason))],
    waivers: secrets,
    files,
    suppressions: {
      strict,
      settingsFrom: trusted && masker.maskName(trusted.name),
      settingsFile: options.settings === undefined ? undefined : masker.maskName(resolve(options.settings)),
      waivedSecrets: waived.length,
      waivedFiles: files.size,
      inlineAllows: allowed.length,
      refusedAllows: marked.length - allowed.length,
      allowlisted: search.allowlisted || undefined,
      excludedFiles: search.excludedFiles,
      disabledRules: settings.disabledRules.map((id) => masker.maskName(id)),
      staleWaivers: stale.map((waiver) => noteOf(waiver, masker)),
      expiredWaivers: expired.map((waiver) => noteOf(waiver, masker)),
    },
  };
}
