/** Finds what could be a credential although no rule matched it. Hiding too much here costs only some context. */

import type { Span } from '../../domain/spans.js';
import { wordiness } from './shape.js';

const RUN = /[\w+/=%-]{10,}/g;
const LONG_SEGMENT = /[A-Za-z0-9]{10,}/g;
const CLASS_CHANGE = /[a-z](?=[A-Z0-9])|[A-Z](?=[0-9]|[a-z](?![a-z]))|[0-9](?=[A-Za-z])/g;
const MIN_WORDINESS = 0.75;
/** Separators can cut a random run into pieces too short to judge, so a long run of both cases is judged whole. */
const MIN_MIXED_LENGTH = 16;
const MIN_MIXED_WORDINESS = 0.6;
const SHORT_FOLDER_NAME = 5;
/** Random letters and digits change class at about every other character, and camel case at every sixth. */
const MAX_CLASS_CHANGES = 0.3;

function isTokenLike(run: string): boolean {
  if ((run.match(CLASS_CHANGE)?.length ?? 0) > run.length * MAX_CLASS_CHANGES) return true;
  if (/(?:%[0-9A-Fa-f]{2}){3}/.test(run)) return true;
  if (run.length >= MIN_MIXED_LENGTH && /[A-Z]/.test(run) && /[a-z]/.test(run) && wordiness(run) < MIN_MIXED_WORDINESS)
    return true;
  return (run.match(LONG_SEGMENT) ?? []).some((segment) => wordiness(segment) < MIN_WORDINESS);
}

function spansOf(text: string, pattern: RegExp, accept: (found: string) => boolean): Span[] {
  return [...text.matchAll(pattern)]
    .filter(([found]) => accept(found))
    .map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

const isPlainName = (part: string): boolean =>
  /^[a-z_-]*$/.test(part) && (part.length <= SHORT_FOLDER_NAME || wordiness(part) >= MIN_WORDINESS);

/** Keeps a name that leads the run, as in `API_KEY=...`, and the plain names at both ends of a path. */
function narrow(text: string, { start, end }: Span): Span {
  const name = /^[A-Za-z_-]+=(?!=*$)/.exec(text.slice(start, end))?.[0] ?? '';
  const from = isTokenLike(name) ? start : start + name.length;
  const parts = text.slice(from, end).split('/');
  const [first, last] = [
    parts.findIndex((part) => !isPlainName(part)),
    parts.findLastIndex((part) => !isPlainName(part)),
  ];
  if (first < 0) return { start: from, end };
  const lengthOf = (kept: readonly string[]): number => kept.join('').length + kept.length;
  return { start: from + lengthOf(parts.slice(0, first)), end: end - lengthOf(parts.slice(last + 1)) };
}

export function tokenLikeSpans(text: string): Span[] {
  return spansOf(text, RUN, isTokenLike).map((span) => narrow(text, span));
}
