/** GitLab's secret detection report. */

import type { Report } from '../../domain/report.js';
import type { Severity } from '../../domain/review.js';
import { markdownText, plainJson, plainLine } from '../escape.js';
import { runWarnings } from '../run-wording.js';
import { type Alert, alertsOf, type CiOptions } from './alerts.js';

const SCHEMA_VERSION = '15.0.7';
const SEVERITIES: Readonly<Record<Severity, string>> = { P0: 'Critical', P1: 'High', P2: 'Medium', P3: 'Low' };
const MAX_NAME = 255;
const MAX_SOLUTION = 7000;
/** The schema requires a commit even of a file that is in none. */
const NO_COMMIT = '0000000';

/** GitLab takes no zone and no fraction. */
const timeOf = (milliseconds: number): string => new Date(milliseconds).toISOString().slice(0, 19);

function vulnerabilityOf(alert: Alert, head: string | undefined): object {
  const { key, ruleId, title, severity, message, remedy, path, line, commit } = alert;
  return {
    id: key.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
    name: plainLine(title).slice(0, MAX_NAME),
    description: markdownText(message),
    solution: markdownText(remedy).slice(0, MAX_SOLUTION),
    severity: SEVERITIES[severity],
    identifiers: [{ type: 'secretscan_rule_id', name: `secretscan rule ${ruleId}`, value: ruleId }],
    location: { file: path, start_line: line, end_line: line, commit: { sha: commit ?? head ?? NO_COMMIT } },
  };
}

export function renderGitlab(report: Report, options: CiOptions): string {
  const tool = { id: 'secretscan', name: 'secretscan', version: report.version, vendor: { name: 'secretscan' } };
  const startedAt = Date.parse(report.startedAt);
  const scan = {
    analyzer: tool,
    scanner: tool,
    type: 'secret_detection',
    status: 'success',
    start_time: timeOf(startedAt),
    end_time: timeOf(startedAt + report.durationMs),
    messages: runWarnings(report).map((warning) => ({ level: 'warn', value: plainLine(warning) })),
  };
  const vulnerabilities = alertsOf(report, options).map((alert) => vulnerabilityOf(alert, options.head));
  return `${plainJson({ version: SCHEMA_VERSION, scan, vulnerabilities }, 2)}\n`;
}
