/** The findings as the page's script reads them. Most facts and ballots repeat, so each distinct value is stored once. */
import { type Finding, isOpen, type PriorResult, type Report } from '../../domain/report.js';
import type { Ballot, Move } from '../../domain/review.js';
import { gateOf } from '../../quantify/verdict.js';
import { plainJson, plainLine } from '../escape.js';
import { describeLocation, headingOf, nextStep } from '../wording.js';

const MAX_PLACES = 50;
const PIECE_LENGTH = 2 ** 16;
const WAIVED_BY = { waiver: 'the waiver file', inline: 'an inline comment' };

const voteOf = ({ vote, severity, confidence, abstained }: Ballot): string =>
  `${vote} ${severity}, ${confidence} confidence${abstained ? ' (not counted: no evidence)' : ''}`;

function argumentOf(lens: string, says: string, { reason, evidence }: Ballot | Move): string[] {
  return [lens, says, reason, evidence.join(', ')].map(plainLine);
}

function viewOf(finding: Finding, report: Report, prior: PriorResult | undefined): Record<string, unknown> {
  const { id, status, severity, preview, ruleId, sources, reason, locations, context, facts } = finding;
  const places = locations.slice(0, MAX_PLACES).map(describeLocation);
  return {
    id,
    status,
    severity,
    gate: gateOf(finding),
    title: plainLine(headingOf(finding)),
    preview: plainLine(preview),
    rule: plainLine(`${ruleId}, found by ${sources.join(', ')}`),
    reason: plainLine(finding.hardGate && isOpen(finding) ? `Hard gate. ${reason}` : reason),
    waivedBy: finding.waivedBy ? WAIVED_BY[finding.waivedBy] : '',
    prior: prior ? plainLine(`${prior.status}. ${prior.reason}`) : '',
    next: isOpen(finding) ? plainLine(nextStep(finding, report)) : '',
    places: places.map(plainLine),
    placeCount: locations.length,
    paths: [...new Set(locations.map(({ path }) => plainLine(path)))],
    context: context.replaceAll('\t', '    ').split('\n').map(plainLine).join('\n'),
    facts: facts.map(({ kind, text }) => [kind, plainLine(text)]),
    votes: finding.ballots.map((ballot) => argumentOf(ballot.lens, voteOf(ballot), ballot)),
    debate: finding.moves.map((move) => [
      String(move.round),
      ...argumentOf(move.lens, `${move.kind} ${move.target ?? ''}`.trim(), move),
    ]),
  };
}

/** Gives `{ values, fields, rows }` in pieces. A row holds, for each field, an index into the values. */
export function* renderData(findings: readonly Finding[], report: Report): Generator<string> {
  const prior = new Map(report.prior.map((result) => [result.finding, result]));
  const indexes = new Map<string, number>();
  const rows: number[][] = [];
  let fields: string[] = [];
  let piece = '{"values":[';
  const indexOf = (value: unknown): number => {
    const json = JSON.stringify(value);
    if (!indexes.has(json)) {
      // No `<`, so that nothing can end the script element or open a comment in it.
      piece += `${indexes.size === 0 ? '' : ',\n'}${plainJson(value).replaceAll('<', '\\u003c')}`;
      indexes.set(json, indexes.size);
    }
    return indexes.get(json) as number;
  };
  for (const finding of findings) {
    const view = viewOf(finding, report, prior.get(finding.id));
    fields = Object.keys(view);
    rows.push(Object.values(view).map(indexOf));
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}],\n"fields":${JSON.stringify(fields)},\n"rows":${JSON.stringify(rows)}}`;
}
