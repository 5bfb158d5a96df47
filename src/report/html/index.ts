/** The page of one scan. */
import { masked, partOf } from '../../domain/masked.js';
import type { Finding, Report } from '../../domain/report.js';
import { gateOf } from '../../quantify/verdict.js';
import { commitUrl } from '../audit/links.js';
import { runWarnings } from '../run-wording.js';
import { failingFileWords, outFlag } from '../waive-command.js';
import { count, describeScan, shortCommit } from '../wording.js';
import { changesOf, sinceLastRound } from './changes.js';
import { hardGatesFirst } from './data.js';
import { renderPage } from './document.js';
import { html, link, type Markup, notice } from './markup.js';
import type { Frame } from './page-data.js';
import { details, failedCheck, needALook, timeOf } from './sections.js';

const BLOCKED: Partial<Record<Report['scope']['kind'], string>> = {
  staged: 'this commit',
  push: 'this push',
  range: 'these commits',
};

function headlineOf({ findings, checks, verdict, complete, scope }: Report): string {
  const gated = (gate: string): number => findings.filter((finding) => gateOf(finding) === gate).length;
  const [secrets, doubts] = [gated('BLOCK'), gated('WARN')];
  const files = checks.flatMap(({ status, paths }) => (status === 'FAIL' ? paths : [])).length;
  const toCheck = needALook(doubts, secrets > 0);
  if (secrets + files > 0) {
    const what = [secrets > 0 && count(secrets, 'secret'), files > 0 && count(files, 'sensitive file')].filter(Boolean);
    const blocks = `${what.join(' and ')} block${secrets + files === 1 ? 's' : ''} ${BLOCKED[scope.kind] ?? 'publishing'}.`;
    return doubts > 0 ? `${blocks} ${toCheck}` : blocks;
  }
  if (doubts > 0) return `Nothing blocks, but ${toCheck}`;
  if (!complete) return 'The scan is incomplete, so it cannot pass.';
  return verdict === 'PASS' ? 'No secret needs attention.' : 'The scan needs attention.';
}

function nameOf({ repository, scope }: Report): string {
  if (!repository) return scope.within.split('/').findLast(Boolean) ?? scope.target;
  const name = repository.web?.url.split('/').slice(3).join('/') ?? repository.name;
  return scope.within === '' ? name : `${name}: ${scope.within}`;
}

function aboutOf(report: Report): Markup[] {
  const { web, head } = report.repository ?? {};
  return [
    html`${describeScan(report).slice(0, -1)}`,
    ...(head ? [html`HEAD is ${link(html`<code>${shortCommit(head)}</code>`, commitUrl({ web }, head))}`] : []),
    timeOf(report.startedAt),
    html`Score ${report.score}/100`,
  ];
}

function frameOf(report: Report, out: string | undefined): Frame {
  const { repository, scope, keyId = '', startedAt, reviewer } = report;
  const files = failingFileWords(report);
  return {
    isAudit: false,
    subject: repository?.name ?? scope.within,
    keyId,
    startedAt,
    panel: reviewer.panel ?? [],
    pages: [['', repository?.web]],
    prefix: partOf(scope.within, /^.*\//s) ?? masked``,
    head: scope.kind === 'tree' ? repository?.head : undefined,
    waiveFlags: outFlag(out),
    fileCommand: files.length > 0 ? `secretscan waive ${files.join(' ')} --reason "..."${outFlag(out)}` : undefined,
  };
}

/** Among those that block, a value with a known format is surer than a password. */
const isSure = (finding: Finding): boolean => finding.kind !== 'generic' && gateOf(finding) === 'BLOCK';

/** `out` is the report's folder, masked, if `waive` has to be told of it. */
export function renderHtml(report: Report, out?: string): Generator<string> {
  const { verdict, findings, checks, scope } = report;
  return renderPage({
    verdict,
    name: nameOf(report),
    headline: headlineOf(report),
    about: aboutOf(report),
    notices: [
      ...checks.filter(({ status }) => status === 'FAIL').map(failedCheck),
      ...runWarnings(report).map((warning) => notice('WARN', warning)),
    ],
    views: [
      { id: 'changes', title: 'Changes', content: sinceLastRound(report) },
      { id: 'details', title: 'Scan details', content: details(report) },
    ],
    listing: {
      frame: frameOf(report, out),
      findings: hardGatesFirst(findings.toSorted((a, b) => Number(isSure(b)) - Number(isSure(a)))),
      scope,
      changes: changesOf(report),
    },
  });
}
