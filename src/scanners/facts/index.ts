/** Computes the facts of one hit at one path. */

import { benignFacts, type Fact, type FactId, fact, settlingFact } from '../../domain/facts.js';
import { joinMasked, masked } from '../../domain/masked.js';
import type { Hit } from '../engine/hit.js';
import { isTestOrDocs, pathFacts } from '../text/path-class.js';
import { type Shape, shapeOf } from '../text/shape.js';
import { genericSuspicion, judgeGeneric } from './generic.js';
import type { Scorers } from './scorer/index.js';
import { valueFact } from './value/index.js';

export interface Assessment {
  readonly facts: readonly Fact[];
  /** From 0 to 1. Of a value's occurrences, the most suspicious one is reviewed. */
  readonly suspicion: number;
}

const ENCODING_NAMES = { base64: masked`base64`, hex: masked`hex`, percent: masked`percent`, escapes: masked`escapes` };
const TOKEN_SHAPE_FACTS: Readonly<Record<Shape, FactId>> = {
  filler: 'placeholder',
  words: 'not-a-token',
  weak: 'low-entropy',
  random: 'random-body',
};

function formatFacts({ rule, value, match, facts }: Hit): FactId[] {
  if (rule.kind !== 'provider') return [];
  const shape = facts.includes('checksum-valid') ? 'random' : shapeOf(match.body ?? value);
  return ['provider-format', TOKEN_SHAPE_FACTS[shape]];
}

/** `path` is empty for text that comes from no file. Cross-validation passes `scorers` in place of the shipped ones. */
export function assess(hit: Hit, path: string, scorers?: Scorers): Assessment {
  const generic = hit.rule.kind === 'generic' ? judgeGeneric(hit, path, scorers) : undefined;
  const proved = valueFact(hit, path) ?? [];
  const facts = [
    ...[...new Set([proved, hit.facts, formatFacts(hit)].flat())].map((id) =>
      fact(id === 'checksum-failed' && isTestOrDocs(path) ? 'checksum-failed-in-fixture' : id),
    ),
    ...(generic?.facts ?? []),
    ...pathFacts(path).map((id) => fact(id)),
  ];
  if (hit.encodings.length > 0) {
    const names = hit.encodings.map((encoding) => ENCODING_NAMES[encoding]);
    facts.push(fact('decoded', joinMasked(names, ', ')));
  }
  if (settlingFact(facts)) return { facts, suspicion: 0 };
  if (generic) return { facts, suspicion: genericSuspicion(facts, generic.probability) };
  const benign = benignFacts(facts).length;
  return { facts, suspicion: 1 / (1 + benign / 4) };
}
