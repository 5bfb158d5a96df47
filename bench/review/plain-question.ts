/** The yardstick for the panel: one reviewer with every fact, asked one question, and simply believed. */
import * as z from 'zod';
import { type Masker, masked } from '../../src/domain/masked.js';
import type { SecretUnderReview } from '../../src/lens/evidence.js';
import { CARD_GUIDE, cardOf } from '../../src/lens/model/cards.js';
import { paragraphs } from '../../src/lens/model/prompt.js';
import { prose, type Question } from '../../src/lens/model/question.js';

const QUESTION = masked`Each item is a card from a secret scanner. Is it a real credential that opens something, so \
that it should stop a push? Give one sentence as "reason", then set "real".`;

export function plainQuestion(
  secrets: readonly SecretUnderReview[],
  masker: Masker,
  batchSize: number,
): Question<{ reason: string; real: boolean }> {
  return {
    task: 'plain',
    instructions: paragraphs(CARD_GUIDE, QUESTION),
    background: {},
    items: new Map(secrets.map((secret) => [secret.id, cardOf(secret, masker)])),
    batchSize,
    schema: () => z.object({ reason: prose(240), real: z.boolean() }),
    check: (answer) => ({ answer }),
  };
}
