/** SARIF 2.1.0 within GitHub code scanning's limits. It holds no time, key or absolute path, so equal scans give equal bytes. */
import { hasFact } from '../../domain/facts.js';
import type { Report } from '../../domain/report.js';
import type { Severity } from '../../domain/review.js';
import { plainJson, plainLine } from '../escape.js';
import { runWarnings } from '../run-wording.js';
import { count } from '../wording.js';
import { type Alert, alertsOf, type CiOptions } from './alerts.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;
const MAX_DESCRIPTION = 1024;

const LEVELS: Readonly<Record<Severity, string>> = { P0: 'error', P1: 'warning', P2: 'warning', P3: 'note' };
/** By default GitHub fails a pull request from 7.0 up, so only what blocks here is rated that high. */
const SECURITY_SEVERITIES: Readonly<Record<Severity, string>> = { P0: '9.5', P1: '6.5', P2: '5.0', P3: '2.0' };
const SECRET_HELP =
  'Move the value into the environment or a secret store, and rotate it if it was ever shared. ' +
  'If it is meant to be there, run `secretscan waive ID --reason TEXT`.';

/** In a message, brackets make a link and braces a placeholder. */
const messageOf = (text: string): { text: string } => ({
  text: plainLine(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

function ruleOf({ ruleId, title, severity, remedy, finding }: Alert): object {
  const name = plainLine(title).slice(0, MAX_DESCRIPTION / 2);
  return {
    id: ruleId,
    shortDescription: { text: name },
    fullDescription: { text: `${name}: anyone who can read the repository or its history can read it.` },
    help: { text: finding ? SECRET_HELP : remedy },
    properties: {
      tags: ['security', finding?.kind === 'pii' ? 'external/cwe/cwe-359' : 'external/cwe/cwe-798'],
      'security-severity': SECURITY_SEVERITIES[severity],
    },
  };
}

/** A report has a value's length but not its end, which is elsewhere if the value is encoded or spans lines. */
function widthOf({ finding, member }: Alert): number {
  if (!finding || member !== undefined || finding.kind === 'private-key' || hasFact(finding.facts, 'decoded')) return 1;
  return finding.length;
}

function resultOf(alert: Alert, ruleIndex: number): object {
  const { ruleId, severity, message, remedy, path, line, column, commit, key, finding } = alert;
  const uri = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
  const region = { startLine: line, startColumn: column, endLine: line, endColumn: column + widthOf(alert) };
  return {
    ruleId,
    ruleIndex,
    level: LEVELS[severity],
    message: messageOf(`${message} ${remedy}`),
    locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } }],
    // Left out, this would be filled in on upload with a hash of the line, and so of the secret.
    partialFingerprints: { primaryLocationLineHash: `${key.slice(0, 16)}:1` },
    properties: { id: finding?.id, status: finding?.status, severity, commit, member: alert.member },
  };
}

export function renderSarif(report: Report, options: CiOptions): string {
  const all = alertsOf(report, options);
  const alerts = all.slice(0, MAX_RESULTS);
  // GitHub rates a rule, not a result, so each rule takes its worst one.
  const worst = new Map<string, Alert>();
  for (const alert of alerts) {
    if (alert.severity < (worst.get(alert.ruleId)?.severity ?? 'P9')) worst.set(alert.ruleId, alert);
  }
  const ruleIds = [...worst.keys()].sort();
  const cut = all.length - alerts.length;
  const warnings = [...runWarnings(report), ...(cut > 0 ? [`${count(cut, 'more result')} in state.json.`] : [])];
  const run = {
    tool: {
      driver: {
        name: 'secretscan',
        semanticVersion: report.version,
        rules: ruleIds.map((id) => ruleOf(worst.get(id) as Alert)),
      },
    },
    invocations: [
      {
        executionSuccessful: true,
        toolExecutionNotifications: warnings.map((warning) => ({ level: 'warning', message: messageOf(warning) })),
      },
    ],
    columnKind: 'unicodeCodePoints',
    results: alerts.map((alert) => resultOf(alert, ruleIds.indexOf(alert.ruleId))),
    properties: { verdict: report.verdict, score: report.score, complete: report.complete },
  };
  return `${plainJson({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, 2)}\n`;
}
