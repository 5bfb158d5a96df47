/** The facts of a value that has no provider's format, where name, syntax and shape are all there is to go on. */
import { type Fact, type FactId, FIXTURE, fact, hasFact } from '../../domain/facts.js';
import { joinMasked, masked } from '../../domain/masked.js';
import { inDocComment } from '../engine/doc-comment.js';
import type { Hit } from '../engine/hit.js';
import { isTestOrDocs } from '../text/path-class.js';
import { passwordShapeOf, type Shape, shapeOf } from '../text/shape.js';
import { harmlessUse, mitigation } from './harmless-use.js';
import { isBeyondDoubt } from './overrule.js';
import { type Evidence, gatherEvidence, type Lines, linesAround } from './scorer/evidence.js';
import { shippedModel } from './scorer/index.js';
import type { Model } from './scorer/model.js';
import { standInFact } from './stand-ins.js';

export interface Judged {
  readonly facts: readonly Fact[];
  /** That it is a credential. */
  readonly probability: number;
}

const SHAPE_FACTS: Readonly<Record<Shape, FactId>> = {
  filler: 'low-entropy',
  weak: 'low-entropy',
  words: 'dictionary-words',
  random: 'random-body',
};
/** For what the scorer does not judge, or is overruled on. */
const PRESUMED = 0.7;
const HASH_PREFIX = /^\$(?:2[abxy]|[156]|argon2\w{1,2})\$.{20}|^\{S?SHA\d*\}.{12}/;

/** An encoded password is as weak as its text. */
function shapeFact({ shape, encodedText }: Evidence): Fact {
  const password = encodedText?.slice(encodedText.indexOf(':') + 1);
  return fact(SHAPE_FACTS[password ? passwordShapeOf(password) : shape]);
}

function score(evidence: Evidence, model: Model): Judged {
  const facts = [shapeFact(evidence)];
  const harmless = harmlessUse(evidence);
  if (harmless) return { facts: [...facts, fact(harmless)], probability: 0 };
  if (evidence.name.strong) facts.unshift(fact('credential-name'));
  for (const id of [evidence.host, mitigation(evidence)]) if (id) facts.push(fact(id));

  const { raiseFrom, settleBelow } = model.weights;
  const { probability, reasons } = model.score(evidence);
  const isSure = isBeyondDoubt(evidence);
  if (isSure && probability < raiseFrom)
    return { facts: [...facts, fact('credential-literal')], probability: PRESUMED };
  const isJunk = probability < settleBelow && evidence.shape !== 'random';
  const id = probability >= raiseFrom ? 'scored-likely' : isJunk ? 'scored-junk' : 'scored-unlikely';
  const percent = masked`${Math.round(probability * 100)}%`;
  facts.push(fact(id, reasons.length > 0 ? masked`${percent}, chiefly from ${joinMasked(reasons, ', ')}` : percent));
  return { facts, probability: isSure ? Math.max(PRESUMED, probability) : probability };
}

function judge(hit: Hit, path: string, lines: Lines, model: Model | undefined): Judged {
  const { form } = hit.match;
  if (form === 'hash' || (form && HASH_PREFIX.test(hit.value))) {
    return { facts: [fact(isTestOrDocs(path) ? 'hash-in-fixture' : 'password-hash')], probability: PRESUMED };
  }
  // A repository's own rule says what it wants raised, however that looks.
  const standIn = hit.facts.includes('custom-rule') ? undefined : standInFact(hit.value);
  if (standIn) return { facts: [fact(standIn)], probability: 0 };
  // Only our generic rules give a form, and the scorer was trained on nothing else.
  if (form === undefined) return { facts: [fact(SHAPE_FACTS[shapeOf(hit.value)])], probability: PRESUMED };
  return score(gatherEvidence(hit, path, lines), model ?? shippedModel());
}

const MAX_REMEMBERED = 4096;
const remembered = new Map<string, Judged>();

/** A history holds the same lines thousands of times, so they are judged once. */
function recall(hit: Hit, path: string, lines: Lines, model: Model | undefined): Judged {
  if (model || hit.match.form === undefined) return judge(hit, path, lines, model);
  const { form, name, quoted } = hit.match;
  const key = [path, form, name, quoted, hit.encodings.length, hit.value, ...lines].join('\0');
  let judged = remembered.get(key);
  if (judged === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    judged = judge(hit, path, lines, undefined);
    remembered.set(key, judged);
  }
  return judged;
}

export function judgeGeneric(hit: Hit, path: string, model?: Model): Judged {
  const lines = linesAround(hit);
  const judged = recall(hit, path, lines, model);
  return inDocComment(hit, path, lines[0]) ? { ...judged, facts: [...judged.facts, fact('doc-comment')] } : judged;
}

/** Whether the facts of a generic value speak against raising it. */
export function isDoubted(facts: readonly Fact[]): boolean {
  return hasFact(facts, 'scored-unlikely', 'scored-junk', 'harmless-name', 'hash-in-fixture');
}

/** A band for each outcome, so that a value's worst occurrence leads: doubted, in a fixture, raised, blocking. */
export function genericSuspicion(facts: readonly Fact[], probability: number): number {
  if (isDoubted(facts)) return 0.2 * probability;
  if (hasFact(facts, ...FIXTURE)) return 0.2 + 0.1 * probability;
  const mayBlock =
    hasFact(facts, 'credential-name', 'path-production') &&
    hasFact(facts, 'random-body') &&
    !hasFact(facts, 'local-host', 'doc-comment', 'public-by-design');
  return mayBlock ? 0.6 + 0.4 * probability : 0.3 + 0.3 * probability;
}
