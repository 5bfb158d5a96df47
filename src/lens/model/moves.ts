/** One lens's turn in the discourse. It sees the same cards again, with all that has been said about each. */
import * as z from 'zod';
import { type Masked, type MaskedData, type Masker, masked, word } from '../../domain/masked.js';
import { MOVE_KINDS, type Move, SEVERITIES } from '../../domain/review.js';
import type { Lens } from '../../domain/spec.js';
import { faultOfMove } from '../evidence.js';
import type { Dispute, Turn } from '../reviewer.js';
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
} from './persona.js';
import { paragraphs } from './prompt.js';
import type { Question } from './question.js';

const NO_TARGET = 'none';
const OWN_VOTES = ['KEEP', 'CONFIRMED_SECRET', 'FALSE_POSITIVE'] as const;
const FLAWS = { target: 'an AGREE or CHALLENGE was not aimed at another lens that voted', evidence: NO_EVIDENCE };

interface Given extends Grounds, Required<Pick<Move, 'target' | 'severity' | 'confidence'>> {
  readonly move: Move['kind'];
  readonly myVote?: (typeof OWN_VOTES)[number];
}
type Answer = Grounds<Masked> & Given;

const TASK = masked`The panel has voted, and now debates. With each card come the opening "ballots", the "moves" so far \
and the "votes" as they stand. The card now also shows the facts that others cited. Make one "move" for each card:
- CHALLENGE: the lens that you name as "target" is wrong, and you show why. It gets to answer. This counts only with \
evidence. Your own vote stays if "myVote" is KEEP; name a vote there only if you have changed your own mind.
- AGREE: the lens that you name as "target" is right, and your vote becomes the same as its own.
- HOLD: your vote stands. If you were challenged, say why the challenge fails.
- CONNECT: this card and the card whose id you name as "target" are two halves of one credential. Your vote stays.
- SURFACE: a remark. Your vote stays.
For HOLD and SURFACE, "target" is "none". Change your vote for evidence that you had missed, never for the number of \
votes against you.

Where "mustChallenge" is true, every lens raised the candidate and you alone speak for the developer whom that will \
stop. Look for the best case that it is harmless. If the card bears that case out, CHALLENGE, with "myVote" set to \
FALSE_POSITIVE. If not, HOLD and say what you looked for: a challenge that you do not believe could publish a live \
credential.`;

const INSIST = masked`Nobody has challenged anything in this round. Reviewers who think alike miss the same things, so \
read each card once more, find the weakest ballot, and CHALLENGE it if the card contradicts it. If none is wrong, say so.`;

function debateCard(
  { secret, ballots, moves, votes, mustChallenge }: Dispute,
  { sees }: Lens,
  masker: Masker,
): MaskedData {
  const counted = ballots.filter(({ abstained }) => !abstained);
  const cited = [...counted, ...moves].flatMap(({ evidence }) => evidence);
  return {
    ...cardOf(secret, masker, sees, cited),
    ballots: counted.map(({ lens, vote, severity, confidence, evidence, reason }) => ({
      lens: masker.maskName(lens),
      vote: word(`${vote} ${severity}, ${confidence}` as const),
      evidence,
      reason,
    })),
    moves: moves.map(({ lens, kind, target, evidence, reason }) => ({
      lens: masker.maskName(lens),
      move: target ? masked`${word(kind)} ${masker.maskName(target)}` : word(kind),
      evidence,
      reason,
    })),
    votes: Object.fromEntries([...votes].map(([lens, { vote }]) => [lens, word(vote)])),
    mustChallenge,
  };
}

export function moveQuestion(
  lens: Lens,
  disputes: readonly Dispute[],
  turn: Turn,
  briefing: Briefing,
): Question<Given, Answer> {
  const { masker, notes } = briefing;
  const byId = new Map(disputes.map((dispute) => [dispute.secret.id, dispute]));
  const now = masked`In the record you are "${masker.maskName(lens.id)}", and this is round ${turn.round}.`;
  return {
    task: `round${turn.round}${turn.insist ? '-again' : ''}-${lens.id}`,
    instructions: personaPrompt(lens, briefing, TASK, paragraphs(now, turn.insist && INSIST)),
    background: { notes },
    items: new Map(disputes.map((it) => [it.secret.id, debateCard(it, lens, masker)])),
    batchSize: CARDS_PER_CALL,
    schema(batch) {
      const sent = batch.flatMap((id) => byId.get(id) ?? []);
      const others = new Set(sent.flatMap(({ votes }) => [...votes.keys()]).filter((other) => other !== lens.id));
      return z.object({
        ...groundsShape(sent.map(({ secret }) => secret)),
        move: z.enum(MOVE_KINDS),
        target: z.string().meta({ enum: [...others, ...(batch.length > 1 ? batch : []), NO_TARGET] }),
        myVote: z.enum(OWN_VOTES).optional(),
        severity: z.enum(SEVERITIES),
        confidence: confidenceSchema,
      });
    },
    check(given, id, mask) {
      const { secret, votes } = byId.get(id) as Dispute;
      // A lens that agrees with itself holds its vote.
      const move = given.move === 'AGREE' && given.target === lens.id ? 'HOLD' : given.move;
      const targets = move === 'CONNECT' ? byId : move === 'AGREE' || move === 'CHALLENGE' ? votes : undefined;
      const target = targets?.has(given.target) ? given.target : NO_TARGET;
      const answer = { ...given, ...checkGrounds(given, secret, mask), move, target };
      const fault = faultOfMove(moveOf(lens, turn, answer), secret, votes);
      return { answer, flaw: fault && FLAWS[fault] };
    },
  };
}

export function moveOf({ id: lens }: Lens, { round }: Turn, answer: Answer): Move {
  const { move: kind, confidence, myVote = 'KEEP', severity } = answer;
  const target = answer.target === NO_TARGET ? undefined : answer.target;
  const change = kind === 'CHALLENGE' && myVote !== 'KEEP' ? { vote: myVote, severity } : {};
  return { kind, round, lens, target, ...change, confidence, ...argumentOf(answer) };
}
