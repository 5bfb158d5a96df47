/** The page of an audit of many repositories. */
import type { Audit, AuditFinding, AuditRepository, FixedFinding } from '../../domain/audit.js';
import { masked } from '../../domain/masked.js';
import type { PanelMember } from '../../domain/report.js';
import { repositoriesOf, unwaivedLocations } from '../../quantify/rotation.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { commitUrl } from '../audit/links.js';
import { countRepositories } from '../audit/wording.js';
import { count, describeLocation, listFirst, shortCommit } from '../wording.js';
import { byFingerprint, type ChangedSecret, changeSection, NEW } from './changes.js';
import { hardGatesFirst } from './data.js';
import { renderPage } from './document.js';
import { badge, html, link, type Markup, notice, type Row, section } from './markup.js';
import { needALook, timeOf } from './sections.js';

const MAX_REPOSITORIES = 2000;
const MAX_NAMED = 5;
const VERDICT_ORDER = ['BLOCK', 'WARN', 'PASS'];

const holdersOf = (finding: AuditFinding): string[] => repositoriesOf(unwaivedLocations(finding));

function headlineOf({ findings, verdict, complete }: Audit): string {
  const blocking = findings.filter((finding) => gateOf(finding) === 'BLOCK');
  const doubts = findings.filter((finding) => gateOf(finding) === 'WARN').length;
  const toCheck = needALook(doubts, blocking.length > 0);
  if (blocking.length > 0) {
    const holders = new Set(blocking.flatMap(holdersOf));
    const rotate = `${count(blocking.length, 'secret')} in ${countRepositories(holders.size)} must be rotated.`;
    return doubts > 0 ? `${rotate} ${toCheck}` : rotate;
  }
  if (doubts > 0) return toCheck;
  if (!complete) return 'The audit is incomplete, so it cannot pass.';
  return verdict === 'PASS' ? 'No secret needs attention.' : 'Some repositories need attention.';
}

function changedSecrets({ findings, fixed }: Audit): ChangedSecret[] {
  const whereOf = ({ locations: [first] }: FixedFinding): string =>
    first ? `${first.repository}: ${describeLocation({ ...first, inHead: undefined })}` : '';
  const gone = { word: 'Fixed', reason: 'No repository that held it has it now.' } as const;
  return [
    ...fixed.map((secret) => ({ change: gone, secret, where: whereOf(secret) })),
    ...findings
      .filter((finding) => finding.new)
      .map((secret) => ({ change: NEW, secret, where: whereOf(secret), fingerprint: secret.fingerprint })),
  ];
}

const sensitiveFilesOf = ({ checks = [] }: AuditRepository): string[] =>
  checks.flatMap(({ status, paths }) => (status === 'FAIL' ? paths : []));

function notesOf(repository: AuditRepository): string[] {
  const { error, gaps, unchanged, policies = [] } = repository;
  const files = sensitiveFilesOf(repository);
  return [
    ...(error ? [`Not audited: ${error}`] : gaps),
    ...(files.length > 0 ? [`Sensitive files: ${listFirst(files, MAX_NAMED)}`] : []),
    ...policies.filter(({ status }) => status === 'VIOLATED').map(({ policy }) => `Policy violated: ${policy}`),
    ...(unchanged ? ['Unchanged since the last audit'] : []),
  ];
}

function repositorySection({ repositories, findings }: Audit): Markup {
  const open = new Map<string, number>();
  for (const name of findings.filter(isGating).flatMap(holdersOf)) {
    open.set(name, (open.get(name) ?? 0) + 1);
  }
  const rowOf = (repository: AuditRepository): Row => {
    const { name, verdict, head } = repository;
    const amount = open.get(name);
    const address = `#${new URLSearchParams({ view: 'findings', status: 'blocking,to-check', repository: name })}`;
    return [
      badge(verdict),
      name,
      amount ? link(count(amount, 'secret'), address) : repository.error ? '' : 'None',
      head ? link(html`<code>${shortCommit(head)}</code>`, commitUrl(repository, head)) : '',
      notesOf(repository).map((note) => html`<div>${note}</div>`),
    ];
  };
  const rank = ({ verdict }: AuditRepository): number => VERDICT_ORDER.indexOf(verdict);
  const rows = repositories
    .toSorted((a, b) => rank(a) - rank(b) || (open.get(b.name) ?? 0) - (open.get(a.name) ?? 0))
    .map(rowOf);
  return section('Repositories', ['Verdict', 'Name', 'Open', 'Commit', 'Notes'], rows, [], MAX_REPOSITORIES);
}

function noticesOf({ gaps, repositories }: Audit): Markup[] {
  const names = repositories.filter((repository) => sensitiveFilesOf(repository).length > 0).map(({ name }) => name);
  const files = `Files of a kind that holds secrets are in ${listFirst(names, MAX_NAMED)}. Repositories lists them.`;
  return [
    ...(names.length > 0 ? [notice('BLOCK', files)] : []),
    ...gaps.map((gap) => notice('WARN', `Incomplete. ${gap}`)),
  ];
}

export function renderAuditHtml(audit: Audit, panel: readonly PanelMember[]): Generator<string> {
  const { verdict, repositories, findings, keyId, startedAt, comparedWith, shard } = audit;
  const changed = changedSecrets(audit);
  return renderPage({
    verdict,
    name: `Audit of ${countRepositories(repositories.length)}`,
    headline: headlineOf(audit),
    about: [
      html`Scanned all history`,
      ...(shard ? [html`Shard ${shard.index} of ${shard.count}`] : []),
      timeOf(startedAt),
      ...(comparedWith ? [html`Compared with ${timeOf(comparedWith)}`] : []),
      html`secretscan ${audit.version}`,
    ],
    notices: noticesOf(audit),
    views: [
      { id: 'changes', title: 'Changes', content: comparedWith ? changeSection('Since last audit', changed) : html`` },
      { id: 'repositories', title: 'Repositories', content: repositorySection(audit) },
    ],
    listing: {
      frame: {
        isAudit: true,
        subject: '/audit',
        keyId,
        startedAt,
        panel,
        pages: repositories.map(({ name, web }) => [name, web]),
        prefix: masked``,
        waiveFlags: '',
      },
      findings: hardGatesFirst(findings),
      scope: { kind: 'history', within: masked``, target: masked`.` },
      changes: byFingerprint(changed),
    },
  });
}
