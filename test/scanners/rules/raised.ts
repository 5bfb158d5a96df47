import { settlingFact } from '../../../src/domain/facts.js';
import { Engine } from '../../../src/scanners/engine/engine.js';
import { resolveOverlaps } from '../../../src/scanners/engine/overlaps.js';
import { assess } from '../../../src/scanners/facts/index.js';
import { BUILTIN_RULES } from '../../../src/scanners/rules/index.js';

const engine = new Engine(BUILTIN_RULES);

/** The hits in a text that no fact settles. */
export function raisedHits(text, path = '') {
  return resolveOverlaps(engine.match(Buffer.from(text), path))
    .map(({ hit }) => hit)
    .filter((hit) => !settlingFact(assess(hit, path).facts));
}
