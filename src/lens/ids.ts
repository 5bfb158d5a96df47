import { joinMasked, type Masked, type Masker } from '../domain/masked.js';

const ID_LIKE = /(?<![\w+/=%-])[0-9a-f]{10}(?![\w+/=%-])/g;

/** A finding's id looks like a token, but people and models must be able to name one. */
export function maskKeepingIds(text: string, ids: ReadonlySet<string>, masker: Masker): Masked {
  const parts: Masked[] = [];
  let at = 0;
  for (const { 0: id, index } of text.matchAll(ID_LIKE)) {
    if (!ids.has(id)) continue;
    parts.push(masker.text(text.slice(at, index)), masker.maskName(id));
    at = index + id.length;
  }
  return joinMasked([...parts, masker.text(text.slice(at))], '');
}
