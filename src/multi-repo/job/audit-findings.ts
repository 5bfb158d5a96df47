/** One repository's findings, in the form in which an audit merges them. */
import type { AuditFinding, AuditLocation } from '../../domain/audit.js';
import type { Masked } from '../../domain/masked.js';
import { isFile } from '../../domain/paths.js';
import type { Finding } from '../../domain/report.js';
import type { Location } from '../../domain/secret.js';

/** Among a million values, two share 64 bits once in some 30 million audits. */
const ID_LENGTH = 16;

export function toAuditFindings(
  findings: readonly Finding[],
  repository: Masked,
  ownersOf: (path: string) => readonly Masked[],
): AuditFinding[] {
  const listed = findings.filter(({ status }) => status !== 'REJECTED');
  const ids = new Map<string | undefined, string>(listed.map((it) => [it.id, it.fingerprint.slice(0, ID_LENGTH)]));
  const locate = ({ id, status }: Finding, location: Location): AuditLocation => {
    const owners = isFile(location.path) ? ownersOf(location.path) : [];
    return {
      repository,
      ...location,
      inHead: location.inHead === true,
      team: owners[0],
      owners: owners.length > 1 ? owners : undefined,
      waived: status === 'WAIVED' || undefined,
      scanId: id,
    };
  };
  return listed.map((finding) => ({
    ...finding,
    id: ids.get(finding.id) as string,
    partner: ids.get(finding.partner),
    mergedInto: ids.get(finding.mergedInto),
    inHead: finding.inHead === true,
    locations: finding.locations.map((location) => locate(finding, location)),
  }));
}
