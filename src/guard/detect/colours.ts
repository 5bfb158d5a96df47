/** A terminal's colour codes can stand between a name and its value, or in the middle of either. */
import { convertSpans, type Span } from './spans.js';

/** As the byte itself, or as JSON and source code spell it. */
const COLOUR = /(?:\x1b|\\(?:u001[bB]|x1[bB]|033|e))\[[\d;]{0,40}[mK]/g;

/** What `detect` finds in the text without its colour codes, at its offsets in the text with them. */
export function detectWithoutColours(text: string, detect: (plain: string) => Span[]): Span[] {
  const codes = [...text.matchAll(COLOUR)];
  if (codes.length === 0) return [];
  let [next, removed] = [0, 0];
  // A span's last character is moved in place of its end, which would take in the codes that follow it.
  const spans = detect(text.replace(COLOUR, '')).map((span) => ({ ...span, end: span.end - 1 }));
  return convertSpans(spans, (offset) => {
    for (let code = codes[next]; code && code.index - removed <= offset; code = codes[++next])
      removed += code[0].length;
    return offset + removed;
  }).map((span) => ({ ...span, end: span.end + 1 }));
}
