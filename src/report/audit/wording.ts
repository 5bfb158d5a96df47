/** What the terminal and the summary say of an audit. It is plain text, which each format escapes. */
import type { Audit, AuditFinding, AuditLocation } from '../../domain/audit.js';
import { repositoriesOf, unwaivedLocations } from '../../quantify/rotation.js';
import { gateOf, isGating, isTestData } from '../../quantify/verdict.js';
import { count, describeLocation, listFirst } from '../wording.js';

export const countRepositories = (amount: number): string =>
  amount === 1 ? '1 repository' : count(amount, 'repositorie');

function listAmounts(amounts: Readonly<Record<string, number>>): string {
  return Object.entries(amounts)
    .flatMap(([name, amount]) => (amount > 0 ? `${amount} ${name}` : []))
    .join(', ');
}

export function describeRepositories({ repositories, shard }: Audit): string {
  const details = listAmounts({
    unchanged: repositories.filter(({ unchanged }) => unchanged).length,
    failed: repositories.filter(({ error }) => error !== undefined).length,
  });
  const part = shard ? ` in shard ${shard.index}/${shard.count}` : '';
  return `Audited ${countRepositories(repositories.length)}${part}${details && ` (${details})`}.`;
}

export function describeFindings({ findings }: Audit): string {
  const amounts = listAmounts({
    blocking: findings.filter((finding) => gateOf(finding) === 'BLOCK').length,
    'to check': findings.filter((finding) => gateOf(finding) === 'WARN').length,
    'probably test data': findings.filter(isTestData).length,
    waived: findings.filter(({ status }) => status === 'WAIVED').length,
  });
  return amounts ? `Secrets: ${amounts}.` : 'No secrets found.';
}

/** Empty for a first audit. */
export function describeChanges({ comparedWith, findings, fixed }: Audit): string {
  if (comparedWith === undefined) return '';
  const added = findings.filter((finding) => finding.new);
  const passing = added.filter((finding) => !isGating(finding)).length;
  const news = `${added.length} new${passing > 0 ? ` (${passing} probably test data)` : ''}`;
  return `Since the audit of ${comparedWith.slice(0, 16).replace('T', ' ')} UTC: ${news}, ${fixed.length} fixed.`;
}

/** Where to look first: in HEAD if it is there. */
export function describePlace(finding: Pick<AuditFinding, 'locations'>): string {
  const locations = unwaivedLocations(finding);
  const first = locations.find(({ inHead }) => inHead) ?? locations[0];
  if (!first) return '';
  const others = repositoriesOf(locations).length - 1;
  const place = describeLocation({ ...first, inHead: first.inHead || undefined });
  return `${first.repository}: ${place}${others > 0 ? `, and in ${countRepositories(others)} more` : ''}`;
}

/** Who first committed it, and on which day. */
export function describeOrigin(finding: AuditFinding): string {
  const timeOf = ({ date = '' }: AuditLocation): number => Date.parse(date);
  const [first] = unwaivedLocations(finding)
    .filter(({ date }) => date)
    .sort((a, b) => timeOf(a) - timeOf(b));
  return first ? `${first.date?.slice(0, 10)} by ${first.author?.replace(/ <.*/, '')}` : '';
}

export const teamsOf = (finding: AuditFinding): string[] => [
  ...new Set(unwaivedLocations(finding).flatMap(({ team }) => team ?? [])),
];

/** Each failure and each gap, with the repository's name. */
export function describeGaps({ repositories }: Audit): string[] {
  return repositories.flatMap(({ name, error, gaps }) => (error ? [error] : gaps).map((text) => `${name}: ${text}`));
}

/** A repository can block by these alone. */
export function describeFailedChecks({ repositories }: Audit): string[] {
  return repositories.flatMap(({ name, checks = [] }) =>
    checks.filter(({ status }) => status === 'FAIL').map(({ paths }) => `${name}: ${listFirst(paths, 3)}`),
  );
}
