import type { Span } from '../../domain/spans.js';

/** Shorter values are ordinary syllables. They are hidden by offset where they are found, and nowhere else. */
const MIN_LENGTH = 4;
const LONG_KEY = 8;
/** Encoded forms of longer values are token-like runs, which are hidden anyway. */
const MAX_ENCODED_LENGTH = 32;
const FILTER_BITS = 19;
const WORD_CHARACTER = /[A-Za-z0-9]/;

function encodedForms(value: string): string[] {
  if (value.length > MAX_ENCODED_LENGTH) return [];
  const bytes = Buffer.from(value);
  const base64 = bytes.toString('base64').replace(/=+$/, '');
  return [base64, bytes.toString('hex'), encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)];
}

/** Of the `MIN_LENGTH` characters before `end`. */
function slotAt(text: string, end: number): number {
  let gram = 0;
  for (let at = end - MIN_LENGTH; at < end; at++) gram = (gram << 8) ^ text.charCodeAt(at);
  return Math.imul(gram, 0x2f0b4a87) >>> (32 - FILTER_BITS);
}

/** Finds any of many values in a text, in time that does not depend on how many there are. */
export class KnownValues {
  /** By their last characters, since a provider's tokens all begin alike. */
  readonly #byEnding = new Map<string, string | Set<string>>();
  /** Says at most offsets that no value ends there, without making a string to look up. */
  readonly #mayEnd = new Uint8Array(2 ** FILTER_BITS);

  add(value: string): void {
    if (value.length < MIN_LENGTH) return;
    for (const form of [value, ...encodedForms(value)]) {
      const ending = form.slice(form.length < LONG_KEY ? -MIN_LENGTH : -LONG_KEY);
      const known = this.#byEnding.get(ending) ?? form;
      if (typeof known !== 'string') known.add(form);
      else this.#byEnding.set(ending, known === form ? form : new Set([known, form]));
      this.#mayEnd[slotAt(form, form.length)] = 1;
    }
  }

  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    for (let end = MIN_LENGTH; end <= text.length; end++) {
      if (this.#mayEnd[slotAt(text, end)] === 0) continue;
      if (!WORD_CHARACTER.test(text[end] ?? '')) this.#look(text, end, MIN_LENGTH, spans);
      if (end >= LONG_KEY) this.#look(text, end, LONG_KEY, spans);
    }
    return spans;
  }

  #look(text: string, end: number, keyLength: number, spans: Span[]): void {
    const known = this.#byEnding.get(text.slice(end - keyLength, end)) ?? [];
    for (const form of typeof known === 'string' ? [known] : known) {
      const start = end - form.length;
      const isPartOfWord = form.length < LONG_KEY && WORD_CHARACTER.test(text[start - 1] ?? '');
      if (start >= 0 && !isPartOfWord && text.startsWith(form, start)) spans.push({ start, end });
    }
  }
}
