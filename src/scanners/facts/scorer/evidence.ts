/** What the scorer's features are computed from, gathered once for each hit. */
import type { FactId } from '../../../domain/facts.js';
import type { Hit } from '../../engine/hit.js';
import { lineAfter, lineBefore } from '../../rules/generic/line.js';
import { type Name, readName } from '../../rules/generic/names.js';
import type { RuleMatch } from '../../rules/rule.js';
import { type Dialect, dialectOf, pathFacts } from '../../text/path-class.js';
import { passwordShapeOf, type Shape, textInBase64 } from '../../text/shape.js';
import { profileWords, type WordProfile } from '../../text/words.js';
import { type HostClass, ownHost } from '../surroundings/host.js';

/** More of a value tells nothing new about its shape. */
const SAMPLE_LENGTH = 128;
const NEIGHBOUR_LINES = 2;

export interface Evidence {
  readonly match: RuleMatch;
  readonly length: number;
  /** The start of the value. */
  readonly value: string;
  /** Lower case, with `_` for each break between words. */
  readonly valueWords: string;
  readonly shape: Shape;
  /** What it says, if it is the base64 of text. */
  readonly encodedText: string | undefined;
  readonly words: WordProfile;
  readonly name: Name;
  /** The value's own line, on either side of it. */
  readonly before: string;
  readonly after: string;
  /** That line without the value, and the lines around it, in lower case. */
  readonly nearby: string;
  readonly host: HostClass | undefined;
  readonly path: string;
  readonly place: readonly FactId[];
  readonly dialect: Dialect;
  readonly decoded: boolean;
}

/** Counts lines, not bytes, so that CRLF changes nothing. It stops at a line too long to be read whole. */
function neighbours(text: string, start: number, end: number): string {
  let lines = '';
  for (let at = start, count = 0; count < NEIGHBOUR_LINES && text[at - 1] === '\n'; count++) {
    at -= text[at - 2] === '\r' ? 2 : 1;
    const line = lineBefore(text, at);
    lines = `${line}\n${lines}`;
    at -= line.length;
  }
  for (let at = end, count = 0; count < NEIGHBOUR_LINES && /[\r\n]/.test(text[at] ?? ''); count++) {
    at += text[at] === '\r' ? 2 : 1;
    const line = lineAfter(text, at);
    lines += `${line}\n`;
    at += line.length;
  }
  return lines;
}

export type Lines = readonly [before: string, after: string, neighbours: string];

export function linesAround({ text, match: { start, end } }: Hit): Lines {
  const [before, after] = [lineBefore(text, start), lineAfter(text, end)];
  return [before, after, neighbours(text, start - before.length, end + after.length)];
}

export function gatherEvidence(hit: Hit, path: string, [before, after, others] = linesAround(hit)): Evidence {
  const { match } = hit;
  const value = hit.value.slice(0, SAMPLE_LENGTH);
  return {
    match,
    length: hit.value.length,
    value,
    valueWords: value
      .replace(/([a-z])(?=[A-Z][a-z])/g, '$1_')
      .replace(/[ .:-]/g, '_')
      .toLowerCase(),
    shape: passwordShapeOf(value),
    encodedText: textInBase64(value),
    words: profileWords(value),
    name: readName(match.name ?? 'secret'),
    before,
    after,
    nearby: `${before}\n${after}\n${others}`.toLowerCase(),
    host: ownHost(hit),
    path,
    place: pathFacts(path),
    dialect: dialectOf(path),
    decoded: hit.encodings.length > 0,
  };
}
