/** `--prior`: sets this round's findings against the secrets that were open in an earlier one. */

import type { RepositoryConfig } from '../config/repository-config.js';
import { type Masked, type Masker, masked } from '../domain/masked.js';
import { type EarlierSecret, type Finding, isOpen, type PriorResult } from '../domain/report.js';
import type { Secret } from '../domain/secret.js';
import { isExpired } from '../domain/waiver.js';
import type { Reviewer } from '../lens/reviewer.js';
import { carryForward, outcomeIfSeen, outcomeIfUnseen, type PriorOutcome } from '../quantify/prior.js';
import { createRecogniser } from '../quantify/prior-match.js';
import type { State } from '../report/state/read.js';
import type { Target } from '../system/git/target.js';
import type { Search } from './find-secrets.js';
import { findMissingSecrets } from './missing-secrets.js';
import type { SuppressionResult } from './suppressions.js';

export interface ThisRound {
  readonly target: Target;
  readonly search: Search;
  readonly config: RepositoryConfig;
  readonly suppressed: SuppressionResult;
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly reviewer: Reviewer;
  readonly notes: Masked | undefined;
  readonly onNotice: (notice: string) => void;
}

/** What was open then, and what that round itself could not account for. */
function openSecretsOf({ findings, prior, scope, round, keyId }: State, masker: Masker): EarlierSecret[] {
  const seenBy = { kind: scope.kind, within: scope.within, includeIgnored: scope.includeIgnored, round, keyId };
  const open = [
    ...findings.filter(isOpen).map((finding) => ({ ...finding, seenBy })),
    ...prior.filter(({ status }) => status === 'UNKNOWN'),
  ];
  return open.map((secret) => ({
    id: secret.id,
    fingerprint: secret.fingerprint,
    ruleId: masker.maskName(secret.ruleId),
    title: masker.maskName(secret.title),
    kind: secret.kind,
    label: secret.label,
    sources: secret.sources.map((name) => masker.maskName(name)),
    preview: masker.maskName(secret.preview),
    severity: secret.severity,
    locations: secret.locations.map(({ member, ...location }) => ({
      ...location,
      path: masker.maskName(location.path),
      ...(member !== undefined && { member: masker.maskName(member) }),
    })),
    seenBy: { ...secret.seenBy, within: masker.maskName(secret.seenBy.within) },
  }));
}

async function rotationsIn(
  { notes, reviewer, onNotice }: ThisRound,
  earlier: readonly EarlierSecret[],
): Promise<Map<string, Masked>> {
  if (notes === undefined || earlier.length === 0) return new Map();
  if (!reviewer.findRotations)
    onNotice("only a model reads --notes for rotations; without one, use 'secretscan waive ID --rotated'");
  const secrets = earlier.map(
    (secret): Secret => ({ ...secret, length: 0, hardGate: false, facts: [], context: masked``, suspicion: 1 }),
  );
  const rotations = (await reviewer.findRotations?.(notes, secrets)) ?? [];
  return new Map(rotations.map(({ id, quote }) => [id, quote]));
}

export async function compareRounds(
  state: State,
  now: ThisRound,
): Promise<{ findings: Finding[]; prior: PriorResult[] }> {
  const { search, config, suppressed } = now;
  const earlier = openSecretsOf(state, search.masker);
  if (search.keyId !== undefined && earlier.some(({ seenBy }) => seenBy.keyId !== search.keyId)) {
    now.onNotice(
      'the earlier round had another key, so secrets are matched by their looks; share SECRETSCAN_KEY to match exactly',
    );
  }
  const recognise = createRecogniser(now.findings, search.keyId, ({ status }) => status === 'REJECTED');
  const absenceOf = await findMissingSecrets(
    earlier.filter((secret) => !recognise(secret)),
    now.target,
    search,
    config,
  );
  const quotes = await rotationsIn(now, earlier);
  const rotatedIds = new Set(
    config.waivers.filter((waiver) => waiver.rotated && !isExpired(waiver)).map(({ id }) => id),
  );

  const findings = new Map(now.findings.map((finding) => [finding.id, finding]));
  const outcomeOf = (secret: EarlierSecret): PriorOutcome => {
    const quote = quotes.get(secret.id);
    const seen = findings.get(recognise(secret)?.id ?? '');
    if (seen) {
      const outcome = outcomeIfSeen(seen, { byWaiver: suppressed.waivers.get(seen.id)?.rotated === true, quote });
      findings.set(seen.id, carryForward(seen, secret, outcome));
      return outcome;
    }
    const absence = absenceOf(secret);
    const outcome = outcomeIfUnseen(secret, absence, { byWaiver: absence.isRotated, quote });
    // With the value gone everywhere, its waiver is known only by the id. That is enough to name the fix, not to make one.
    const isNamed = outcome.status === 'FIXED' && !outcome.inHistory && rotatedIds.has(secret.id);
    return isNamed ? outcomeIfUnseen(secret, absence, { byWaiver: true, quote }) : outcome;
  };
  const prior = earlier.map((secret) => ({ ...secret, ...outcomeOf(secret) }));
  return { findings: [...findings.values()], prior };
}
