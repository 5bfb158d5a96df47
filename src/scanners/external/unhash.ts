/** detect-secrets gives only the SHA-1 of what it matched, so the likely parts of the line are hashed until one fits. */
import { hash } from 'node:crypto';
import type { Span } from '../../domain/spans.js';

/** Most values are a whole literal or a whole word. */
const WHOLE_VALUES = [/(?<=")[^"]+(?=")/g, /(?<=')[^']+(?=')/g, /[\w+/=-]+/g, /[\w.-]+/g, /[A-Za-z\d]+/g];
/** Any stretch between two of these is tried, which is too slow for a line that has very many. */
const EDGE = /(?<![A-Za-z\d])|(?![A-Za-z\d])/g;
const MAX_EDGES = 200;

const sha1 = (latin1: string): string => hash('sha1', Buffer.from(latin1, 'latin1'));

function* candidates(line: string): Generator<Span> {
  for (const pattern of WHOLE_VALUES) {
    for (const { index, 0: text } of line.matchAll(pattern)) yield { start: index, end: index + text.length };
  }
  const edges = Array.from(line.matchAll(EDGE), ({ index }) => index);
  if (edges.length > MAX_EDGES) return;
  for (const [at, start] of edges.entries()) {
    for (const end of edges.slice(at + 1)) yield { start, end };
  }
}

/** Returns a search of one line that hashes no part twice, however many hashes it is asked for. */
export function createUnhasher(line: string): (wanted: string) => Span | undefined {
  const known = new Map<string, Span>();
  const remaining = candidates(line);
  return (wanted) => {
    while (!known.has(wanted)) {
      const { done, value: span } = remaining.next();
      if (done) break;
      const digest = sha1(line.slice(span.start, span.end));
      if (!known.has(digest)) known.set(digest, span);
    }
    return known.get(wanted);
  };
}
