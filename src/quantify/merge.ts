/** Counts the two halves of one credential once. */
import { masked } from '../domain/masked.js';
import { type Finding, isOpen } from '../domain/report.js';

const MAX_LINES_APART = 5;

function areNeighbours({ locations: [a] }: Finding, { locations: [b] }: Finding): boolean {
  return a !== undefined && a.path === b?.path && a.member === b.member && Math.abs(a.line - b.line) <= MAX_LINES_APART;
}

/** A rule knows its partner. A lens may connect others, but only different kinds of value that stand together. */
function otherHalf(finding: Finding, byId: ReadonlyMap<string, Finding>): Finding | undefined {
  const connected = finding.moves.filter(({ kind }) => kind === 'CONNECT').map(({ target }) => byId.get(target ?? ''));
  return (
    byId.get(finding.partner ?? '') ??
    connected.find((other) => other && other.ruleId !== finding.ruleId && areNeighbours(finding, other))
  );
}

const rank = ({ status, severity }: Finding): string => `${status === 'CONFIRMED' ? 0 : 1}${severity}`;

/** The half that stays is at least as bad as the one merged into it, so merging never improves a verdict. */
export function mergeHalves(findings: readonly Finding[]): Finding[] {
  const open = new Map(findings.filter(isOpen).map((finding) => [finding.id, finding]));
  const mergedInto = new Map<string, string>();
  const paired = new Set<string>();
  for (const finding of open.values()) {
    const other = otherHalf(finding, open);
    if (!other || paired.has(finding.id) || paired.has(other.id)) continue;
    const [kept, merged] = rank(other) < rank(finding) || other.hardGate ? [other, finding] : [finding, other];
    if (merged.hardGate || rank(merged) < rank(kept)) continue;
    paired.add(kept.id).add(merged.id);
    mergedInto.set(merged.id, kept.id);
  }
  const reason = masked`It is the other half of a credential that is already counted.`;
  return findings.map((finding) =>
    mergedInto.has(finding.id)
      ? { ...finding, status: 'MERGED', reason, mergedInto: mergedInto.get(finding.id) }
      : finding,
  );
}
