/** Finds in the notes a statement that a secret from an earlier round was rotated. */
import * as z from 'zod';
import { type Masked, masked, partOf } from '../../domain/masked.js';
import type { Secret } from '../../domain/secret.js';
import { briefOf } from './cards.js';
import { type Briefing, MAX_REASON_LENGTH } from './persona.js';
import { prose, type Question } from './question.js';

const SECRETS_PER_CALL = 30;
/** A statement names a secret and says what was done, which one short word cannot. */
const MIN_QUOTE_LENGTH = 10;

const INSTRUCTIONS = masked`Each item is a secret that an earlier scan found, and "background" holds a developer's \
notes. For each secret, decide whether the notes state that this very secret has been rotated or revoked. They may \
name it by its id, its provider or its file. If so, copy that statement exactly as "quote" and set "rotated" to true. \
Otherwise "quote" is "" and "rotated" is false. A plan, a request, a doubt or a denial is no such statement; nor is \
deleting the value, which revokes nothing; nor is a statement that could as well be about another secret. A wrong \
"true" leaves a live credential unwatched.`;

/** People wrap their lines, and a model unwraps them. */
function findQuote(notes: Masked, quote: string): Masked | undefined {
  const words = quote.trim().split(/\s+/);
  const pattern = words.map((it) =>
    it.replace(/[^\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`),
  );
  const isSized = quote.trim().length >= MIN_QUOTE_LENGTH && quote.length <= notes.length;
  return isSized ? partOf(notes, new RegExp(pattern.join('\\s+'), 'u')) : undefined;
}

export function rotationQuestion(
  notes: Masked,
  earlier: readonly Secret[],
  { masker }: Briefing,
): Question<{ quote: string; rotated: boolean }, { quote: Masked; rotated: boolean }> {
  return {
    task: 'notes',
    instructions: INSTRUCTIONS,
    background: { notes },
    items: new Map(earlier.map((secret) => [secret.id, briefOf(secret, masker)])),
    batchSize: SECRETS_PER_CALL,
    schema: () => z.object({ quote: prose(MAX_REASON_LENGTH), rotated: z.boolean() }),
    check(given) {
      const quote = given.rotated ? findQuote(notes, given.quote) : undefined;
      const flaw = given.rotated && quote === undefined ? 'a quote was not in the notes' : undefined;
      return { answer: { quote: quote ?? masked``, rotated: quote !== undefined }, flaw };
    },
  };
}
