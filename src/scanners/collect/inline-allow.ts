import type { Span } from '../../domain/spans.js';

const ON_THE_LINE =
  /(?:secretscan|gitleaks|betterleaks):allow|trufflehog:ignore|pragma: ?(?:allow|white)list[ -]secret/;
const ON_THE_LINE_ABOVE = /pragma: ?allowlist[ -]nextline[ -]secret/;
/** Bounded, so that one comment does not excuse a whole minified file. */
const REACH_BYTES = 500;

/** Whether a comment marks the value at `span` as allowed. */
export function isAllowedInline(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - REACH_BYTES), start).split('\n');
  const [after = ''] = text.slice(end, end + REACH_BYTES).split('\n', 1);
  return (
    ON_THE_LINE.test(after) || ON_THE_LINE.test(before.at(-1) ?? '') || ON_THE_LINE_ABOVE.test(before.at(-2) ?? '')
  );
}
