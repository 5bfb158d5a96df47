/** How bad a raised secret is, from its facts. Whether to raise it is the lenses' question. */
import { type FactId, FIXTURE, hasFact } from '../domain/facts.js';
import type { Severity } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { DOUBTED, HARMLESS, WEAK } from './fact-groups.js';

type Has = (...ids: FactId[]) => boolean;

const mildWarning = (has: Has): Severity => (has('path-production', 'production-section', 'remote-host') ? 'P1' : 'P2');

/** For what the second scorer does not judge, such as another scanner's match. */
function unscoredSeverity(has: Has): Severity {
  if (!has('random-body')) return mildWarning(has);
  return has('credential-name', 'path-production') ? 'P0' : 'P1';
}

/** With no format to vouch for it, a value is as bad as it is likely to open something. */
function genericSeverity(has: Has): Severity {
  const isRandom = has('random-body');
  if (has('custom-rule')) return has(...FIXTURE) || (has('broad-rule') && !isRandom) ? 'P1' : 'P0';
  if (has(...FIXTURE)) return isRandom && has('remote-host') ? 'P2' : 'P3';
  if (has('opens-unlikely')) return 'P3';
  if (has('local-host', 'doc-comment')) return isRandom ? 'P2' : 'P3';
  if (has('opens-likely')) return 'P0';
  return has('opens-maybe') ? mildWarning(has) : unscoredSeverity(has);
}

/** A provider's key works wherever it lies. But projects sign their own JWTs, and an AWS key's id is no use alone. */
function tokenSeverity(has: Has, { ruleId }: Secret): Severity {
  if (has(...WEAK)) return has(...FIXTURE, 'local-host') ? 'P3' : 'P2';
  if (has(...FIXTURE) && ruleId === 'jwt') return 'P3';
  const isLoneId = ruleId === 'aws-access-key-id' && !has('partner-nearby');
  return has('path-vendored', 'local-host') || (has(...FIXTURE) && isLoneId) ? 'P1' : 'P0';
}

export function severityOf(secret: Secret): Severity {
  const has: Has = (...ids) => hasFact(secret.facts, ...ids);
  if (has(...HARMLESS, ...DOUBTED)) return has('broad-rule') ? 'P1' : 'P3';
  if (secret.kind === 'pii') return 'P1';
  const severity = secret.kind === 'generic' ? genericSeverity(has) : tokenSeverity(has, secret);
  return has('broad-rule') && severity !== 'P0' ? 'P1' : severity;
}
