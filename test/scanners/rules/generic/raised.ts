import { settlingFact } from '../../../../src/domain/facts.js';
import { severityOf } from '../../../../src/quantify/severity.js';
import { Engine } from '../../../../src/scanners/engine/engine.js';
import { resolveOverlaps } from '../../../../src/scanners/engine/overlaps.js';
import { isDoubted } from '../../../../src/scanners/facts/generic.js';
import { assess } from '../../../../src/scanners/facts/index.js';
import { BUILTIN_RULES } from '../../../../src/scanners/rules/index.js';

const engine = new Engine(BUILTIN_RULES);

export function candidates(text, path = '') {
  const bytes = Buffer.from(text);
  return resolveOverlaps(engine.match(bytes, path)).map(({ hit }) => ({
    rule: hit.rule.id,
    kind: hit.rule.kind,
    value: hit.value,
    span: bytes.toString('utf8', hit.start, hit.end),
    ...assess(hit, path),
  }));
}

/** The candidates that neither a fact settles nor the scorer doubts. */
export function raised(text, path = '') {
  return candidates(text, path)
    .filter(({ facts }) => !settlingFact(facts) && !isDoubted(facts))
    .map((found) => ({ ...found, severity: severityOf({ ...found, ruleId: found.rule }) }));
}
