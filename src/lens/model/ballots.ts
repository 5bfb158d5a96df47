/** The opening vote. A lens sees the cards and nothing of the other lenses. */
import * as z from 'zod';
import { masked } from '../../domain/masked.js';
import { type Ballot, SEVERITIES, VOTES } from '../../domain/review.js';
import type { Lens } from '../../domain/spec.js';
import { checkBallot, type SecretUnderReview } from '../evidence.js';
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

type Answer = Grounds & Pick<Ballot, 'vote' | 'severity' | 'label' | 'confidence'>;

const TASK = masked`Each item is a card. Cast one ballot for each, judging each on its own. "vote":
- CONFIRMED_SECRET: a real credential or real personal data, which must not be published.
- FALSE_POSITIVE: safe to publish. This counts only with evidence; that nothing proves it live is not evidence.
- NEEDS_HUMAN_REVIEW: the card does not answer your question. This weighs nothing either way.`;

export function ballotQuestion(
  lens: Lens,
  secrets: readonly SecretUnderReview[],
  briefing: Briefing,
): Question<Answer> {
  const { spec, masker, notes } = briefing;
  const byId = new Map(secrets.map((secret) => [secret.id, secret]));
  const labels = spec.labels.map((label) => masker.maskName(label));
  const labelling = masked`"label" is the kind of secret: ${masker.maskName(labels.join(', '))}.`;
  return {
    task: `vote-${lens.id}`,
    instructions: personaPrompt(lens, briefing, TASK, masked`${SCALES}\n${labelling}`),
    background: { notes },
    items: new Map(secrets.map((secret) => [secret.id, cardOf(secret, masker)])),
    batchSize: CARDS_PER_CALL,
    schema: (id) =>
      z.object({
        ...groundsShape(byId.get(id) as SecretUnderReview),
        vote: z.enum(VOTES),
        severity: z.enum(SEVERITIES),
        label: z.enum(labels),
        confidence: confidenceSchema,
      }),
    check(given, id) {
      const secret = byId.get(id) as SecretUnderReview;
      const answer = { ...given, ...checkGrounds(given, secret, briefing) };
      return { answer, flaw: checkBallot(secret, ballotOf(lens, answer)).abstained && NO_EVIDENCE };
    },
  };
}

export function ballotOf({ id: lens }: Lens, answer: Answer): Ballot {
  const { vote, confidence, severity, label } = answer;
  return { lens, by: 'model', vote, confidence, severity, label, ...argumentOf(answer) };
}
