/** Makes one audit of the results of repositories, or of shards. The order and grouping of the parts change nothing. */
import { AUDIT_SCHEMA_VERSION, type Audit, type AuditFinding, type AuditRepository } from '../domain/audit.js';
import { groupBy } from '../domain/collections.js';
import { joinMasked, type Masked, masked } from '../domain/masked.js';
import { compareText, rankForRotation, worstVerdict } from '../quantify/rotation.js';
import { VERSION } from '../system/package.js';

export type AuditPart = Pick<Audit, 'repositories' | 'findings'>;

export interface Circumstances extends Pick<Audit, 'keyId' | 'shard'> {
  readonly startedAt: Date;
  /** Besides those of the repositories. */
  readonly gaps?: readonly Masked[];
}

const NAMES_IN_A_GAP = 5;

/** `alike` have one fingerprint. */
function mergeFindings(alike: readonly AuditFinding[]): AuditFinding {
  const [worst] = rankForRotation(alike, 'status') as [AuditFinding];
  const first = worst.locations[0]?.repository;
  const locations = alike
    .flatMap((finding) => finding.locations)
    .sort(
      (a, b) =>
        Number(b.repository === first) - Number(a.repository === first) || compareText(a.repository, b.repository),
    );
  const sources = [...new Set(alike.flatMap((finding) => finding.sources))].sort();
  return { ...worst, new: undefined, sources, locations, inHead: alike.some(({ inHead }) => inHead) };
}

function gapNaming(words: Masked, repositories: readonly AuditRepository[]): Masked[] {
  if (repositories.length === 0) return [];
  const names = repositories.slice(0, NAMES_IN_A_GAP).map(({ name }) => name);
  const more = repositories.length - names.length;
  return [masked`${words}: ${joinMasked(names, ', ')}${more > 0 ? masked` and ${more} more` : masked``}.`];
}

export function combine(parts: readonly AuditPart[], { startedAt, keyId, shard, gaps = [] }: Circumstances): Audit {
  const repositories = parts.flatMap((part) => part.repositories).sort((a, b) => compareText(a.name, b.name));
  const byValue = groupBy(
    parts.flatMap((part) => part.findings),
    ({ fingerprint }) => fingerprint,
  );
  const failed = repositories.filter(({ error }) => error !== undefined);
  const partial = repositories.filter(({ error, complete }) => error === undefined && !complete);
  const allGaps = [
    ...gaps,
    ...gapNaming(masked`Could not be audited`, failed),
    ...gapNaming(masked`Read only in part`, partial),
  ];
  const complete = allGaps.length === 0;
  return {
    schemaVersion: AUDIT_SCHEMA_VERSION,
    version: VERSION,
    startedAt: startedAt.toISOString(),
    durationMs: Date.now() - startedAt.getTime(),
    verdict: worstVerdict(repositories, complete),
    complete,
    gaps: allGaps,
    keyId,
    shard,
    repositories,
    fixed: [],
    findings: rankForRotation([...byValue.values()].map(mergeFindings), 'exposure'),
  };
}
