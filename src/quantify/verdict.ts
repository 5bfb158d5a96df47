/** The verdict and the score, as pure functions of what the report records. */
import { type Finding, isOpen, type Report, type Verdict } from '../domain/report.js';
import type { Severity } from '../domain/review.js';

type Judged = Pick<Finding, 'status' | 'severity' | 'hardGate'>;

export interface VerdictInput extends Pick<Report, 'checks' | 'policies' | 'prior' | 'complete'> {
  readonly findings: readonly Judged[];
}

const FULL_SCORE = 100;
const PENALTIES: Readonly<Record<Severity, number>> = { P0: 25, P1: 12, P2: 5, P3: 1 };

/** What one finding alone would make the verdict. */
export function gateOf(finding: Judged): Verdict {
  if (!isOpen(finding)) return 'PASS';
  if (finding.hardGate || (finding.status === 'CONFIRMED' && finding.severity === 'P0')) return 'BLOCK';
  return finding.status === 'UNCERTAIN' || finding.severity !== 'P3' ? 'WARN' : 'PASS';
}

/** The severity that a CI host is told. It is P0 exactly when the finding blocks. */
export function alertSeverityOf(finding: Judged): Severity {
  if (gateOf(finding) === 'BLOCK') return 'P0';
  return finding.status === 'UNCERTAIN' ? 'P2' : finding.severity;
}

/** That of a file which fails a check, since any failed check blocks. */
export const FAILED_CHECK_SEVERITY: Severity = 'P0';

export const isGating = (finding: Judged): boolean => gateOf(finding) !== 'PASS';

/** Raised, but at a severity that lets the scan pass. */
export const isTestData = (finding: Judged): boolean => isOpen(finding) && !isGating(finding);

export function verdictOf({ findings, checks, policies, prior, complete }: VerdictInput): Verdict {
  const gates = new Set(findings.map(gateOf));
  if (gates.has('BLOCK') || checks.some(({ status }) => status === 'FAIL')) return 'BLOCK';
  const warns =
    gates.has('WARN') ||
    !complete ||
    policies.some(({ status }) => status === 'VIOLATED') ||
    prior.some(({ status }) => status === 'UNKNOWN');
  return warns ? 'WARN' : 'PASS';
}

export function scoreOf(findings: readonly Judged[]): number {
  const lost = findings.reduce(
    (sum, { status, severity }) => sum + (status === 'CONFIRMED' ? PENALTIES[severity] : 0),
    0,
  );
  return Math.max(0, FULL_SCORE - lost);
}

const STATUS_ORDER = ['CONFIRMED', 'UNCERTAIN', 'MERGED', 'WAIVED', 'REJECTED'];
const GATE_ORDER = ['BLOCK', 'WARN', 'PASS'];

/** What blocks comes first. The sort is stable, so equals stay in the order of the scan. */
export function sortFindings<Item extends Judged>(findings: readonly Item[]): Item[] {
  const keyOf = (finding: Judged): string =>
    `${GATE_ORDER.indexOf(gateOf(finding))}${STATUS_ORDER.indexOf(finding.status)}${finding.severity}`;
  return findings
    .map((finding) => ({ finding, key: keyOf(finding) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ finding }) => finding);
}
