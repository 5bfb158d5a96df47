import type { Report } from '../../domain/report.js';
import { plainJson } from '../escape.js';

/** `state.json`, with a finding to a line and in pieces, so that a report of any size can be written and grepped. */
export function* renderState({ findings, ...rest }: Report): Generator<string> {
  let piece = `${plainJson(rest, 2).slice(0, -'\n}'.length)},\n  "findings": [`;
  for (const [index, finding] of findings.entries()) {
    piece += `${index === 0 ? '' : ','}\n    ${plainJson(finding)}`;
    if (piece.length < 2 ** 16) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}${findings.length === 0 ? '' : '\n  '}]\n}\n`;
}
