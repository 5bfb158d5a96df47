/** What a context is made of. */

export type ContextPart =
  /** Text of the file that is known to be safe: a name, punctuation, white space or a word of a closed list. */
  | { readonly kind: 'shown'; readonly text: string }
  /** Our own words for text that is left out. */
  | { readonly kind: 'hidden'; readonly text: string };

/** Parts as one string, since a scan may hold them for many thousand hits. It is not masked yet. */
export type PackedParts = string;

export const shown = (text: string): ContextPart => ({ kind: 'shown', text });
export const hidden = (text: string): ContextPart => ({ kind: 'hidden', text });

const EDGE = '\0';

export function pack(parts: readonly ContextPart[]): PackedParts {
  return parts.map(({ kind, text }) => (kind === 'shown' ? text.replaceAll(EDGE, '') : EDGE + text + EDGE)).join('');
}

/** Neighbours that are shown come back as one part. */
export function unpack(packed: PackedParts): ContextPart[] {
  return packed.split(EDGE).map((text, index) => (index % 2 === 0 ? shown(text) : hidden(text)));
}
