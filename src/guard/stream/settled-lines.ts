/** Says which finished lines of a paused stream are safe to pass on: those that no secret may still grow out of. */
import type { Span } from '../detect/spans.js';

/** What opens a private key that takes several lines, and what closes it: PEM, PuTTY, and JWK. */
const BLOCKS = [
  { opener: /-{4,5} ?BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY/, closer: 'END ' },
  { opener: /Private-Lines: \d/, closer: 'Private-MAC' },
  { opener: /["'](?:[dkpq]|d[pq]|qi)["']: ?["'][\w-]{20}/, closer: '}' },
];
/** Encoders wrap at 60 columns or more. */
const MIN_WRAPPED_LINE = 60;
const BASE64_DIGIT = /[\w+/-]/;

function startOfOpenBlock(text: string): number {
  const starts = BLOCKS.map(({ opener, closer }) => {
    const from = text.lastIndexOf(closer) + 1;
    const found = text.slice(from).search(opener);
    return found < 0 ? text.length : from + found;
  });
  return Math.min(...starts);
}

/** Steps back over lines that end in a long run of base64, which the next line may continue. */
function startOfWrappedRun(text: string, lineStart: number): number {
  let start = lineStart;
  while (start > 0) {
    const end = start - (text[start - 2] === '\r' ? 2 : 1);
    let from = end;
    while (from > 0 && BASE64_DIGIT.test(text[from - 1] as string)) from--;
    if (end - from < MIN_WRAPPED_LINE) break;
    start = text.lastIndexOf('\n', from) + 1;
    if (text.slice(start, from).trim() !== '') break;
  }
  return start;
}

export function endOfSettledLines(text: string, spans: readonly Span[]): number {
  const lines = text.slice(0, text.lastIndexOf('\n') + 1);
  const end = Math.min(startOfWrappedRun(lines, lines.length), startOfOpenBlock(lines));
  return spans.find((span) => span.start < end && span.end > end)?.start ?? end;
}
