/** The second question about a value with no format: does it open anything? */
import { type Fact, type FactId, fact } from '../../domain/facts.js';
import { isTestOrDocs } from '../text/path-class.js';
import { ANSWERS, type Answer, leastAnswer, mostAnswer } from './access-limits.js';
import type { Evidence } from './scorer/evidence.js';
import type { Scorers } from './scorer/index.js';
import { scoredFact } from './scorer/model.js';
import { situate, situationFacts } from './surroundings/index.js';
import { type Excerpt, passageOf } from './surroundings/passage.js';
import { headingsOf, isDevelopmentFile, isSeed } from './surroundings/sections.js';

/** The answer, and what a reviewer should know of the surroundings. */
export function accessOf(evidence: Evidence, excerpt: Excerpt, scorers: Scorers): Fact[] {
  const situation = situate(evidence, passageOf(excerpt, evidence.path));
  const facts = situationFacts(situation).map((id) => fact(id));
  const [least, most] = [leastAnswer(situation, facts), mostAnswer(situation, facts)];
  if (most === 'opens-unlikely') return [...facts, fact(most)];
  if (least === 'opens-likely') return [fact(most), ...facts];
  const model = scorers.access();
  const score = model.score(situation);
  const scored = [model.weights.raiseFrom, model.weights.blockFrom].filter((from) => score.probability >= from).length;
  const level = Math.min(ANSWERS.indexOf(most), Math.max(ANSWERS.indexOf(least), scored));
  const id = ANSWERS[level] as Answer;
  const answer = level === scored ? scoredFact(id, score) : fact(id);
  return id === 'opens-unlikely' ? [...facts, answer] : [answer, ...facts];
}

/** Code compares a wrong user's password with such a hash, so that signing in always takes as long. */
const DECOY = /dummy|fake|decoy|timing/i;

export function hashFact(path: string, excerpt: Excerpt | undefined): FactId {
  if (!excerpt) return isTestOrDocs(path) ? 'hash-in-fixture' : 'password-hash';
  const passage = passageOf(excerpt, path);
  const headings = headingsOf(passage);
  const isMadeUp =
    isSeed(path, headings) || isDevelopmentFile(path) || DECOY.test([passage.before, ...headings].join());
  return isMadeUp ? 'hash-in-fixture' : 'password-hash';
}
