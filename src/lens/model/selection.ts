/** Which optional lenses a scan deserves. */
import * as z from 'zod';
import { joinMasked, masked, word } from '../../domain/masked.js';
import type { Secret } from '../../domain/secret.js';
import type { Lens } from '../../domain/spec.js';
import { MAX_OPTIONAL_LENSES, MIN_OPTIONAL_LENSES } from '../panel.js';
import { briefOf } from './cards.js';
import type { Briefing } from './persona.js';
import { paragraphs } from './prompt.js';
import type { Question } from './question.js';

export const PANEL = 'panel';
const MAX_KINDS = 30;

/** It is shown kinds of candidate and no paths, so that most edits keep the panel, and with it the cached ballots. */
export function selectionQuestion(
  optional: readonly Lens[],
  secrets: readonly Secret[],
  { masker }: Briefing,
): Question<{ lenses: string[] }> {
  const kinds = secrets.map((secret) => {
    const places = secret.facts.filter(({ id }) => id.startsWith('path-')).map(({ id }) => word(id));
    return masked`${briefOf(secret, masker).what} (${joinMasked([word(secret.label), ...places], ', ')})`;
  });
  const choices = optional.map(
    ({ id, title, signal }) =>
      masked`- ${masker.maskName(id)} (${masker.maskName(title)}). Suits: ${masker.maskName(signal)}`,
  );
  return {
    task: 'select',
    instructions: paragraphs(
      masked`You choose the panel that will review what a secret scanner found. The item lists the kinds of candidate. \
As "lenses", name from ${MIN_OPTIONAL_LENSES} to ${MAX_OPTIONAL_LENSES} different lenses, the most useful first. Each \
one costs calls, so go past ${MIN_OPTIONAL_LENSES} only for a kind that the others would not cover.`,
      joinMasked(choices, '\n'),
    ),
    background: { isHistoryScan: secrets.some(({ inHead }) => inHead !== undefined) },
    items: new Map([[PANEL, [...new Set(kinds)].slice(0, MAX_KINDS).sort()]]),
    batchSize: 1,
    schema: () =>
      z.object({
        lenses: z.array(z.enum(optional.map(({ id }) => id))).min(1),
      }),
    check: ({ lenses }) => ({ answer: { lenses: [...new Set(lenses)] } }),
  };
}
