/** The facts of a value that has no provider's format, where name, syntax and shape are all there is to go on. */
import { type Fact, type FactId, FIXTURE, fact, hasFact } from '../../domain/facts.js';
import { inDocComment } from '../engine/doc-comment.js';
import type { Hit } from '../engine/hit.js';
import { pathFacts } from '../text/path-class.js';
import { passwordShapeOf, type Shape, shapeOf } from '../text/shape.js';
import { accessOf, hashFact } from './access.js';
import { harmlessUse, mitigation } from './harmless-use.js';
import { isBeyondDoubt } from './overrule.js';
import { type Evidence, gatherEvidence, type Lines, linesAround } from './scorer/evidence.js';
import { loadScorers, type Scorers } from './scorer/index.js';
import { scoredFact } from './scorer/model.js';
import { standInFact } from './stand-ins.js';
import { type Excerpt, excerptOf } from './surroundings/passage.js';

export interface Judged {
  readonly facts: readonly Fact[];
  /** That it is a credential. */
  readonly probability: number;
}

/** Gives the text beyond the nearest lines, where there is any to judge by. */
type ReadFurther = () => Excerpt | undefined;

const SHAPE_FACTS: Readonly<Record<Shape, FactId>> = {
  filler: 'low-entropy',
  weak: 'low-entropy',
  words: 'dictionary-words',
  random: 'random-body',
};
/** For what the scorer does not judge, or is overruled on. */
const PRESUMED = 0.7;
const HASH_PREFIX = /^\$\$?(?:2[abxy]|[156]|argon2\w{1,2}|pbkdf2[\w-]*)\$.{20}|^\{S?SHA\d*\}.{12}/;

/** An encoded password is as weak as its text. A login with no password has its key in place of the user. */
function shapeFact({ shape, encodedText }: Evidence): Fact {
  const password = encodedText?.replace(/:$/, '').replace(/^[^:]*:/, '');
  return fact(SHAPE_FACTS[password ? passwordShapeOf(password) : shape]);
}

const HOST_FACTS = { local: 'local-host', remote: 'remote-host', bare: undefined } as const;
const KEY_HEADER = /^(?:[A-Z][A-Za-z]*-)+Key$/;
const SHIPPED = loadScorers();

function score(evidence: Evidence, readFurther: ReadFurther, scorers: Scorers): Judged {
  const facts = [shapeFact(evidence)];
  const harmless = harmlessUse(evidence);
  if (harmless) return { facts: [...facts, fact(harmless)], probability: 0 };
  if (evidence.name.strong) facts.unshift(fact('credential-name'));
  for (const id of [evidence.host && HOST_FACTS[evidence.host], mitigation(evidence)]) if (id) facts.push(fact(id));

  const model = scorers.credential();
  const { raiseFrom, settleBelow } = model.weights;
  const scored = model.score(evidence);
  const { probability } = scored;
  const [isLikely, isPlain] = [probability >= raiseFrom, isBeyondDoubt(evidence)];
  const isNamed = evidence.name.strong || KEY_HEADER.test(evidence.match.name ?? '');
  // The first scorer learned mostly from fixtures, so under a credential's name the second has its say regardless.
  const excerpt = isLikely || isPlain || isNamed ? readFurther() : undefined;
  const access = excerpt ? accessOf(evidence, excerpt, scorers) : [];
  const isJunk = probability < settleBelow && evidence.shape !== 'random';
  const isSure = isPlain || hasFact(access, 'opens-likely') || (hasFact(access, 'opens-maybe') && !isJunk);
  if (isLikely || isSure) {
    facts.push(isLikely ? scoredFact('scored-likely', scored) : fact('credential-literal'), ...access);
    return { facts, probability: isSure ? Math.max(PRESUMED, probability) : probability };
  }
  return { facts: [...facts, scoredFact(isJunk ? 'scored-junk' : 'scored-unlikely', scored)], probability };
}

function judge(hit: Hit, path: string, lines: Lines, readFurther: ReadFurther, scorers: Scorers): Judged {
  const { form } = hit.match;
  if (form === 'hash' || (form && HASH_PREFIX.test(hit.value))) {
    return { facts: [fact(hashFact(path, readFurther()))], probability: PRESUMED };
  }
  // A repository's own rule says what it wants raised, however that looks.
  const standIn = hit.facts.includes('custom-rule') ? undefined : standInFact(hit.value);
  if (standIn) return { facts: [fact(standIn)], probability: 0 };
  // Only our generic rules give a form, and the scorers were trained on nothing else.
  if (form === undefined) return { facts: [fact(SHAPE_FACTS[shapeOf(hit.value)])], probability: PRESUMED };
  return score(gatherEvidence(hit, path, lines), readFurther, scorers);
}

const MAX_REMEMBERED = 4096;
const remembered = new Map<string, Judged>();
/** The keys of lines whose judgement depends on text further off. */
const readsFurther = new Set<string>();

/** In a fixture the place answers the second question, and text that comes from no file has no surroundings. */
export const hasSurroundings = (path: string): boolean =>
  path !== '' && !pathFacts(path).some((id) => FIXTURE.includes(id));

/** A history holds the same lines thousands of times, so they are judged once. */
function recall(hit: Hit, path: string, lines: Lines, scorers: Scorers | undefined): Judged {
  const readFurther: ReadFurther = () => (hasSurroundings(path) ? excerptOf(hit) : undefined);
  if (scorers || hit.match.form === undefined) return judge(hit, path, lines, readFurther, scorers ?? SHIPPED);
  const { form, name, quoted } = hit.match;
  const near = [path, form, name, quoted, hit.encodings.length, hit.value, ...lines].join('\0');
  const keyOf = (): string => (readsFurther.has(near) ? [near, ...(readFurther() ?? [])].join('\0') : near);
  let judged = remembered.get(keyOf());
  if (judged === undefined) {
    if (remembered.size >= MAX_REMEMBERED) for (const memory of [remembered, readsFurther]) memory.clear();
    const noteAndRead: ReadFurther = () => {
      readsFurther.add(near);
      return readFurther();
    };
    judged = judge(hit, path, lines, noteAndRead, SHIPPED);
    remembered.set(keyOf(), judged);
  }
  return judged;
}

export function judgeGeneric(hit: Hit, path: string, scorers?: Scorers): Judged {
  const lines = linesAround(hit);
  const judged = recall(hit, path, lines, scorers);
  return inDocComment(hit, path, lines[0]) ? { ...judged, facts: [...judged.facts, fact('doc-comment')] } : judged;
}

/** Whether the facts of a generic value speak against raising it. */
export function isDoubted(facts: readonly Fact[]): boolean {
  return hasFact(facts, 'scored-unlikely', 'scored-junk', 'harmless-name', 'hash-in-fixture');
}

function mayBlock(facts: readonly Fact[]): boolean {
  if (hasFact(facts, 'local-host', 'doc-comment', 'public-by-design', 'opens-maybe')) return false;
  return (
    hasFact(facts, 'opens-likely') ||
    (hasFact(facts, 'credential-name', 'path-production') && hasFact(facts, 'random-body'))
  );
}

/** A band for each outcome, so that a value's worst occurrence leads: doubted, opening nothing, raised, blocking. */
export function genericSuspicion(facts: readonly Fact[], probability: number): number {
  if (isDoubted(facts)) return 0.2 * probability;
  if (hasFact(facts, ...FIXTURE, 'opens-unlikely')) return 0.2 + 0.1 * probability;
  return mayBlock(facts) ? 0.6 + 0.4 * probability : 0.3 + 0.3 * probability;
}
