/** Reads the policies that code cannot check. Where code can, a model could only add mistakes. */
import * as z from 'zod';
import { crop, type Masked, masked, word } from '../../domain/masked.js';
import type { Secret } from '../../domain/secret.js';
import { briefOf } from './cards.js';
import { type Briefing, MAX_REASON_LENGTH } from './persona.js';
import { prose, type Question } from './question.js';

const MAX_FINDINGS = 50;
const POLICIES_PER_CALL = 30;

const INSTRUCTIONS = masked`You check a team's policies against the confirmed findings of a secret scan, which are in \
"background". Each item is one policy. As "violatedBy", list the ids of the findings that plainly go against it, and \
give one sentence as "reason". A policy forbids only what it names: a password is not a private key, and one \
provider's token is not another's. If no finding goes against it, or it is about something that findings cannot \
show, leave the list empty.`;

export function policyQuestion(
  policies: ReadonlyMap<string, Masked>,
  confirmed: readonly Secret[],
  { masker }: Briefing,
): Question<{ reason: string; violatedBy: string[] }, { reason: Masked; violatedBy: string[] }> {
  const shown = confirmed.slice(0, MAX_FINDINGS);
  const briefs = shown.map((it) => [it.id, { ...briefOf(it, masker), facts: it.facts.map(({ id }) => word(id)) }]);
  return {
    task: 'policies',
    instructions: INSTRUCTIONS,
    background: { findings: Object.fromEntries(briefs) },
    items: policies,
    batchSize: POLICIES_PER_CALL,
    schema: () =>
      z.object({
        reason: prose(MAX_REASON_LENGTH),
        violatedBy: z.array(z.enum(shown.map(({ id }) => id))),
      }),
    check: ({ reason, violatedBy }, _, mask) => ({
      answer: { reason: crop(mask(reason), MAX_REASON_LENGTH), violatedBy: [...new Set(violatedBy)] },
    }),
  };
}
