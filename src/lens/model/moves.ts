/** One lens's turn in the discourse. It sees the same cards again, with all that has been said about each. */
import * as z from 'zod';
import { type Masked, masked } from '../../domain/masked.js';
import { MOVE_KINDS, type Move, SEVERITIES } from '../../domain/review.js';
import type { Lens } from '../../domain/spec.js';
import { backsChallenge } from '../evidence.js';
import type { Dispute, Turn } from '../reviewer.js';
import type { Question } from './batched-client.js';
import { cardOf } from './cards.js';
import {
  argumentOf,
  type Briefing,
  CARDS_PER_CALL,
  checkGrounds,
  confidenceSchema,
  type Grounds,
  groundsShape,
  NO_EVIDENCE,
  personaPrompt,
  SCALES,
} from './persona.js';
import { type Data, word } from './prompt.js';

type Answer = Grounds & { readonly move: Move['kind'] } & Required<Pick<Move, 'target' | 'severity' | 'confidence'>>;

const NO_TARGET = 'none';

const task = (lens: Masked, round: number): Masked => masked`The panel has voted, and this is round ${round} of its \
debate. You are "${lens}". With each card come the opening "ballots", the "moves" so far and the "votes" as they stand. \
Make one "move" for each card:
- CHALLENGE: the vote of the lens that you name as "target" is wrong, and your vote becomes its opposite. Challenging \
CONFIRMED_SECRET clears the candidate; challenging FALSE_POSITIVE raises it. This counts only with evidence.
- AGREE: the lens that you name as "target" is right, and your vote becomes the same as its own.
- CONNECT: this card and the card whose id you name as "target" are two halves of one credential. Your vote stays.
- SURFACE: a remark, with "target" set to "none". Your vote stays.
Change your vote for evidence that you had missed, never for the number of votes against you.

Where "mustChallenge" is true, every lens raised the candidate and you alone speak for the developer whom that will \
stop. Look for the best case that it is harmless. If the card bears that case out, CHALLENGE. If not, AGREE and say \
what you looked for: a challenge that you do not believe could publish a live credential.`;

const INSIST = masked`Nobody has challenged anything in this round. Reviewers who think alike miss the same things, so \
read each card once more, find the weakest ballot, and CHALLENGE it if the card contradicts it. If none is wrong, say so.`;

function recordOf({ ballots, moves, votes, mustChallenge }: Dispute): Record<string, Data> {
  return {
    ballots: ballots
      .filter(({ abstained }) => !abstained)
      .map(({ lens, vote, severity, confidence, evidence, reason }) => ({
        lens: word(lens),
        vote: word(`${vote} ${severity}, ${confidence}`),
        evidence,
        reason,
      })),
    moves: moves.map(({ lens, kind, target = '', evidence, reason }) => ({
      lens: word(lens),
      move: word(`${kind} ${target}`.trim()),
      evidence,
      reason,
    })),
    votes: Object.fromEntries([...votes].map(([lens, vote]) => [lens, word(vote)])),
    mustChallenge,
  };
}

/** What `checkMoves` would turn into a remark is asked again first. A lens that agrees with itself just holds its vote. */
function flawOf(answer: Answer, lens: string, { secret, votes }: Dispute): string | undefined {
  const { move, target } = answer;
  if (move === 'SURFACE' || move === 'CONNECT' || (move === 'AGREE' && target === lens)) return undefined;
  if (target === lens || !votes.has(target)) return 'an AGREE or CHALLENGE was not aimed at another lens that voted';
  return move === 'AGREE' || backsChallenge(secret, votes.get(target), argumentOf(answer).evidence)
    ? undefined
    : NO_EVIDENCE;
}

export function moveQuestion(
  lens: Lens,
  disputes: readonly Dispute[],
  turn: Turn,
  briefing: Briefing,
): Question<Answer> {
  const { masker, notes } = briefing;
  const byId = new Map(disputes.map((dispute) => [dispute.secret.id, dispute]));
  return {
    task: `round${turn.round}${turn.insist ? '-again' : ''}-${lens.id}`,
    instructions: personaPrompt(lens, briefing, task(word(lens.id), turn.round), turn.insist && INSIST, SCALES),
    background: { notes },
    items: new Map(disputes.map((it) => [it.secret.id, { ...cardOf(it.secret, masker), ...recordOf(it) }])),
    batchSize: CARDS_PER_CALL,
    schema(id, batch) {
      const { secret, votes } = byId.get(id) as Dispute;
      const targets = [...votes.keys()].filter((other) => other !== lens.id);
      return z.object({
        ...groundsShape(secret),
        move: z.enum(MOVE_KINDS),
        target: z.string().meta({ enum: [...targets, ...(batch.length > 1 ? batch : []), NO_TARGET] }),
        severity: z.enum(SEVERITIES),
        confidence: confidenceSchema,
      });
    },
    check(given, id) {
      const dispute = byId.get(id) as Dispute;
      const isKnown = given.move === 'CONNECT' ? byId.has(given.target) : dispute.votes.has(given.target);
      const target = isKnown && given.move !== 'SURFACE' ? given.target : NO_TARGET;
      const answer = { ...given, ...checkGrounds(given, dispute.secret, briefing), target };
      return { answer, flaw: flawOf(answer, lens.id, dispute) };
    },
  };
}

export function moveOf({ id: lens }: Lens, { round }: Turn, answer: Answer): Move {
  const { move: kind, confidence } = answer;
  const target = answer.target === NO_TARGET ? undefined : answer.target;
  const severity = kind === 'CHALLENGE' ? answer.severity : undefined;
  return { kind, round, lens, target, severity, confidence, ...argumentOf(answer) };
}
