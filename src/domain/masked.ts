/**
 * The masking boundary as a type. Text that came from a repository, a user or a model reaches a report or a prompt
 * only as `Masked`, and only the masker turns such text into it.
 */
declare const brand: unique symbol;

export type Masked = string & { readonly [brand]: true };

/** Builds masked text from our own literals. It accepts no plain string, so a raw value cannot be spliced in. */
export function masked(literals: TemplateStringsArray, ...parts: readonly (Masked | number)[]): Masked {
  return String.raw({ raw: literals }, ...parts) as Masked;
}

export function joinMasked(
  parts: readonly Masked[],
  separator: '' | ' ' | ', ' | '; ' | '\n' | ',\n' | '\n\n',
): Masked {
  return parts.join(separator) as Masked;
}

/** One of a closed set of our own words, such as a fact's id or a vote. A plain `string` does not fit. */
export function word<Word extends string>(text: string extends Word ? never : Word): Masked {
  return text as string as Masked;
}

/** Text must be masked first: a cut can leave a part of a value that the masker no longer knows. */
export function crop(text: Masked, length: number): Masked {
  return (text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text) as Masked;
}

export const linesOf = (text: Masked): Masked[] => text.split('\n') as Masked[];

/** The first part of `text` that is `sought`, or that it matches. */
export function partOf(text: Masked, sought: string | RegExp): Masked | undefined {
  if (typeof sought !== 'string') return sought.exec(text)?.[0] as Masked | undefined;
  return text.includes(sought) ? (sought as Masked) : undefined;
}

/** What a prompt can carry. A plain string does not fit, so neither does a raw value. */
export type MaskedData =
  Masked | number | boolean | undefined | readonly MaskedData[] | { readonly [key: string]: MaskedData };

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON in which each character that the global pattern `unsafe` matches is written as an escape. */
export function asJson(data: MaskedData, unsafe: RegExp): Masked {
  return JSON.stringify(data).replace(unsafe, (character) => character.split('').map(escapeUnit).join('')) as Masked;
}

/** With a capital letter and a full stop. */
export function asSentence(text: Masked): Masked {
  return `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.?$/, '.')}` as Masked;
}

/** What layers above the scanners know of the masker. */
export interface Masker {
  /**
   * Hides known values, their encoded forms, whatever a rule matches and every token-like run. `raw` may be an answer
   * to `shown`. What it repeats of that is safe, even if it is someone's password too, as the word `admin` may be.
   */
  text(raw: string, shown?: Masked): Masked;
  /** Hides only what is known or matched as a credential, so that a hashed file name stays usable. */
  maskName(raw: string): Masked;
}
