/** `--format csv`: a row for each location of each finding that was not rejected, and for each file that fails a check. */
import { stringify } from 'csv-stringify/sync';
import type { Audit, AuditFinding, AuditLocation } from '../domain/audit.js';
import type { CheckResult, Finding, Report } from '../domain/report.js';
import type { Location } from '../domain/secret.js';
import { FAILED_CHECK_SEVERITY, gateOf, sortFindings } from '../quantify/verdict.js';
import { locationUrl } from './audit/links.js';
import { plainLine } from './escape.js';

type Row = Readonly<Record<string, unknown>>;

const WHAT = ['id', 'result', 'status', 'severity', 'ruleId', 'title', 'name', 'preview'];
const WHERE = ['path', 'member', 'line', 'commit', 'author', 'date', 'inHead'];
const SCAN_COLUMNS = [...WHAT, ...WHERE, 'reason'];
const AUDIT_COLUMNS = [...WHAT, 'new', 'repository', 'team', ...WHERE, 'url', 'reason'];

/** A spreadsheet runs a cell that begins with `=`, `+`, `-` or `@`, and some trim spaces or split at `;` first. */
const asText = (text: string): string => plainLine(text).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

function render(rows: readonly Row[], columns: readonly string[], header = false): string {
  const cast = { string: asText, boolean: String };
  return stringify([...rows], { columns: [...columns], header, cast, quoted_match: /;/ });
}

function rowOf(finding: Finding | AuditFinding, location: Location | AuditLocation): Row {
  const inHead = finding.inHead === undefined ? undefined : location.inHead === true;
  return { ...finding, result: gateOf(finding), ...location, inHead };
}

function checkRows(checks: readonly CheckResult[] = [], repository?: string): Row[] {
  const failed = { result: 'BLOCK', status: 'FAIL', severity: FAILED_CHECK_SEVERITY, repository };
  return checks
    .filter(({ status }) => status === 'FAIL')
    .flatMap(({ id, detail, paths }) => paths.map((path) => ({ ...failed, ruleId: id, path, reason: detail })));
}

export function* renderScanCsv({ findings, checks }: Report): Generator<string> {
  yield render([], SCAN_COLUMNS, true);
  for (const finding of sortFindings(findings.filter(({ status }) => status !== 'REJECTED'))) {
    const rows = finding.locations.map((location) => rowOf(finding, location));
    yield render(rows, SCAN_COLUMNS);
  }
  yield render(checkRows(checks), SCAN_COLUMNS);
}

export function* renderAuditCsv({ findings, repositories }: Audit): Generator<string> {
  const byName = new Map(repositories.map((repository) => [repository.name, repository]));
  yield render([], AUDIT_COLUMNS, true);
  for (const finding of findings) {
    const rows = finding.locations.map((location) => ({
      ...rowOf(finding, location),
      ...(location.waived && finding.status !== 'WAIVED' && { result: 'PASS', status: 'WAIVED', reason: '' }),
      new: finding.new === true,
      url: locationUrl(byName.get(location.repository) ?? {}, location),
    }));
    yield render(rows, AUDIT_COLUMNS);
  }
  const failedChecks = repositories.flatMap(({ checks, name }) => checkRows(checks, name));
  yield render(failedChecks, AUDIT_COLUMNS);
}
