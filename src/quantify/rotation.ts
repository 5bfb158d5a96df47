/** Orders an audit's findings by what to rotate first, and gives the audit its verdict. */
import type { AuditFinding, AuditLocation } from '../domain/audit.js';
import { hasFact } from '../domain/facts.js';
import type { Verdict } from '../domain/report.js';
import { sortFindings } from './verdict.js';

/** By code unit, and so the same in every locale. */
export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Where someone still has to act on it. */
export const unwaivedLocations = ({ locations }: Pick<AuditFinding, 'locations'>): AuditLocation[] =>
  locations.filter(({ waived }) => !waived);

export const repositoriesOf = (locations: readonly AuditLocation[]): string[] => [
  ...new Set(locations.map(({ repository }) => repository)),
];

/** Higher comes first. A value that is known to be live, or has a known format, is surer than a password. */
function exposureOf(finding: AuditFinding): number[] {
  const locations = unwaivedLocations(finding);
  return [
    Number(hasFact(finding.facts, 'verified')),
    Number(locations.some(({ inHead }) => inHead)),
    repositoriesOf(locations).length,
    Number(finding.kind === 'private-key' || finding.kind === 'provider'),
  ];
}

/** The worst status first. Among equals, `exposure` puts the most exposed first, and `status` the most suspicious. */
export function rankForRotation(findings: readonly AuditFinding[], by: 'exposure' | 'status'): AuditFinding[] {
  const ranked = findings
    .map((finding) => ({
      finding,
      weights: [...(by === 'exposure' ? exposureOf(finding) : []), finding.suspicion],
      name: `${finding.locations[0]?.repository}\0${finding.locations[0]?.path}\0${finding.fingerprint}`,
    }))
    .sort(
      (a, b) =>
        b.weights.map((weight, index) => weight - (a.weights[index] ?? 0)).find(Boolean) ?? compareText(a.name, b.name),
    );
  return sortFindings(ranked.map(({ finding }) => finding));
}

export function worstVerdict(repositories: readonly { readonly verdict: Verdict }[], complete: boolean): Verdict {
  const verdicts = new Set(repositories.map(({ verdict }) => verdict));
  if (verdicts.has('BLOCK')) return 'BLOCK';
  return verdicts.has('WARN') || !complete ? 'WARN' : 'PASS';
}
