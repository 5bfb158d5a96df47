import type { Audit, AuditFinding } from '../../domain/audit.js';
import type { Finding, Report } from '../../domain/report.js';
import { plainJson } from '../escape.js';

/** Other programs read these. A field that is added to a finding is not written until it is listed here. */
const PUBLIC_FIELDS: readonly (keyof Finding | keyof AuditFinding)[] = [
  ...(['id', 'fingerprint', 'ruleId', 'title', 'kind', 'label', 'sources', 'name', 'preview', 'length'] as const),
  ...(['hardGate', 'facts', 'context', 'suspicion', 'locations', 'partner', 'revokeUrl', 'inHead'] as const),
  ...(['ballots', 'moves', 'status', 'severity', 'reason', 'mergedInto', 'waivedBy', 'new'] as const),
];

function publicPartOf(finding: Partial<Record<(typeof PUBLIC_FIELDS)[number], unknown>>): object {
  return Object.fromEntries(PUBLIC_FIELDS.map((field) => [field, finding[field]]));
}

/** `state.json` or `audit.json`, with a finding to a line and in pieces, so that a report of any size can be written and grepped. */
export function* renderState({ findings, ...rest }: Report | Audit): Generator<string> {
  let piece = `${plainJson(rest, 2).slice(0, -'\n}'.length)},\n  "findings": [`;
  for (const [index, finding] of findings.entries()) {
    piece += `${index === 0 ? '' : ','}\n    ${plainJson(publicPartOf(finding))}`;
    if (piece.length < 2 ** 16) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}${findings.length === 0 ? '' : '\n  '}]\n}\n`;
}
