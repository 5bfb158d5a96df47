/** Says what is new and what is fixed since the previous audit. */
import type { Audit, AuditFinding } from '../domain/audit.js';
import { isOpen } from '../domain/report.js';
import { repositoriesOf, unwaivedLocations } from '../quantify/rotation.js';

/** Silence fixes nothing: each repository that held the value must have been read in full, and no longer hold it. */
export function compareAudits(audit: Audit, previous: Audit): Audit {
  const wasOpen = new Map(previous.findings.filter(isOpen).map((finding) => [finding.fingerprint, finding]));
  const current = new Map(audit.findings.map((finding) => [finding.fingerprint, finding]));
  const readInFull = new Set<string>(audit.repositories.filter(({ complete }) => complete).map(({ name }) => name));
  const isFixed = (earlier: AuditFinding): boolean => {
    const now = current.get(earlier.fingerprint);
    if (now && isOpen(now)) return false;
    const holding = repositoriesOf(now?.locations ?? []);
    return repositoriesOf(unwaivedLocations(earlier)).every((name) => readInFull.has(name) && !holding.includes(name));
  };
  const { repositories, fixed: _, findings, ...header } = audit;
  return {
    ...header,
    comparedWith: previous.startedAt,
    repositories,
    fixed: [...wasOpen.values()]
      .filter(isFixed)
      .map(({ id, fingerprint, ruleId, title, preview, severity, locations }) => {
        return { id, fingerprint, ruleId, title, preview, severity, locations };
      }),
    findings: findings.map((it) => (isOpen(it) && !wasOpen.has(it.fingerprint) ? { ...it, new: true } : it)),
  };
}
