/** The opening vote. A lens sees the cards and nothing of the other lenses. */
import * as z from 'zod';
import { type Masked, masked } from '../../domain/masked.js';
import { type Ballot, SEVERITIES, VOTES } from '../../domain/review.js';
import type { Lens } from '../../domain/spec.js';
import { checkBallot, type SecretUnderReview } from '../evidence.js';
import type { Look } from '../reviewer.js';
import { cardOf, shortCardOf } from './cards.js';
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
import type { Question } from './question.js';

type Given = Grounds & Pick<Ballot, 'vote' | 'severity' | 'label' | 'confidence'>;
type Answer = Grounds<Masked> & Given;

const TASK = masked`Each item is a card. Cast one ballot for each, judging each on its own. "vote":
- CONFIRMED_SECRET: a real credential or real personal data, which must not be published.
- FALSE_POSITIVE: safe to publish, since it is no credential or opens nothing. This counts only with evidence; that nothing proves it live is not evidence.
- NEEDS_HUMAN_REVIEW: the card does not answer your question. This weighs nothing either way.`;

const LOOKS = {
  // The instructions are sent again with every call, and at ten cards they are over a third of its tokens.
  quick: { batchSize: 40, cardOf: shortCardOf, isTerse: true },
  close: { batchSize: CARDS_PER_CALL, cardOf, isTerse: false },
} satisfies Record<Look, unknown>;

export function ballotQuestion(
  lens: Lens,
  secrets: readonly SecretUnderReview[],
  briefing: Briefing,
  depth: Look,
): Question<Given, Answer> {
  const { spec, masker, notes } = briefing;
  const look = LOOKS[depth];
  const byId = new Map(secrets.map((secret) => [secret.id, secret]));
  const labels = spec.labels.map((label) => masker.maskName(label));
  const labelling = masked`"label" is the kind of secret: ${masker.maskName(labels.join(', '))}.`;
  return {
    task: `vote-${lens.id}`,
    instructions: personaPrompt(lens, briefing, masked`${TASK}\n${labelling}`),
    background: { notes },
    items: new Map(secrets.map((secret) => [secret.id, look.cardOf(secret, masker, lens.sees)])),
    batchSize: look.batchSize,
    schema: (batch) =>
      z.object({
        ...groundsShape(
          batch.flatMap((id) => byId.get(id) ?? []),
          look.isTerse,
        ),
        vote: z.enum(VOTES),
        severity: z.enum(SEVERITIES),
        label: z.enum(labels),
        confidence: confidenceSchema,
      }),
    check(given, id, mask) {
      const secret = byId.get(id) as SecretUnderReview;
      const answer = { ...given, ...checkGrounds(given, secret, mask) };
      return { answer, flaw: checkBallot(secret, ballotOf(lens, answer)).abstained && NO_EVIDENCE };
    },
  };
}

export function ballotOf({ id: lens }: Lens, answer: Answer): Ballot {
  const { vote, confidence, severity, label } = answer;
  return { lens, by: 'model', vote, confidence, severity, label, ...argumentOf(answer) };
}
