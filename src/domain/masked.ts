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

export function joinMasked(parts: readonly Masked[], separator: ' ' | ', ' | '; ' | '\n'): Masked {
  return parts.join(separator) as Masked;
}

/** What layers above the scanners know of the masker. */
export interface Masker {
  /** Hides known values, their encoded forms, whatever a rule matches and every token-like run. */
  text(raw: string): Masked;
  /** Hides only what is known or matched as a credential, so that a hashed file name stays usable. */
  maskName(raw: string): Masked;
}
