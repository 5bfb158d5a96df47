import type { Span } from '../../domain/spans.js';

/** Shorter values are ordinary syllables. They are hidden by offset where they are found, and nowhere else. */
const MIN_LENGTH = 4;
const LONG_KEY = 8;
/** Encoded forms of longer values are token-like runs, which are hidden anyway. */
const MAX_ENCODED_LENGTH = 32;
const WORD_CHARACTER = /[A-Za-z0-9]/;

function encodedForms(value: string): string[] {
  if (value.length > MAX_ENCODED_LENGTH) return [];
  const bytes = Buffer.from(value);
  const base64 = bytes.toString('base64').replace(/=+$/, '');
  return [base64, bytes.toString('hex'), encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)];
}

/** Finds any of many values in a text, in time that does not depend on how many there are. */
export class KnownValues {
  /** By their last characters, since a provider's tokens all begin alike. */
  readonly #byEnding = new Map<string, Set<string>>();

  add(value: string): void {
    if (value.length < MIN_LENGTH) return;
    for (const form of [value, ...encodedForms(value)]) {
      const ending = form.slice(form.length < LONG_KEY ? -MIN_LENGTH : -LONG_KEY);
      this.#byEnding.set(ending, (this.#byEnding.get(ending) ?? new Set<string>()).add(form));
    }
  }

  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    const look = (end: number, keyLength: number): void => {
      for (const form of this.#byEnding.get(text.slice(end - keyLength, end)) ?? []) {
        const start = end - form.length;
        const isPartOfWord = form.length < LONG_KEY && WORD_CHARACTER.test(text[start - 1] ?? '');
        if (start >= 0 && !isPartOfWord && text.startsWith(form, start)) spans.push({ start, end });
      }
    };
    for (let end = MIN_LENGTH; end <= text.length && this.#byEnding.size > 0; end++) {
      if (!WORD_CHARACTER.test(text[end] ?? '')) look(end, MIN_LENGTH);
      if (end >= LONG_KEY) look(end, LONG_KEY);
    }
    return spans;
  }
}
