/** How bad a raised secret is, from its facts. Whether to raise it is the lenses' question. */
import { type FactId, FIXTURE, hasFact } from '../domain/facts.js';
import type { Severity } from '../domain/review.js';
import type { Secret } from '../domain/secret.js';
import { DOUBTED, HARMLESS, WEAK } from './fact-groups.js';

type Has = (...ids: FactId[]) => boolean;

/** With no format to vouch for it, a value blocks only when it is random, outside fixtures, and its name or its path says that it matters. */
function genericSeverity(has: Has): Severity {
  const isRandom = has('random-body');
  if (has('custom-rule')) return has(...FIXTURE) ? 'P1' : 'P0';
  if (has(...FIXTURE)) return isRandom && has('remote-host') ? 'P2' : 'P3';
  if (has('local-host', 'doc-comment', 'throwaway')) return isRandom ? 'P2' : 'P3';
  if (isRandom) return has('credential-name', 'path-production') ? 'P0' : 'P1';
  return has('path-production', 'remote-host') ? 'P1' : 'P2';
}

export function severityOf({ facts, kind }: Secret): Severity {
  const has: Has = (...ids) => hasFact(facts, ...ids);
  if (has(...HARMLESS, ...DOUBTED)) return 'P3';
  if (kind === 'pii') return 'P1';
  if (kind === 'generic') return genericSeverity(has);
  if (has(...FIXTURE, 'local-host')) return has(...WEAK) ? 'P3' : 'P1';
  return has(...WEAK) ? 'P2' : 'P0';
}
