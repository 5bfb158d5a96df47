/** Packs findings into the JSON that the page's application reads. */
import type { AuditFinding } from '../../domain/audit.js';
import { type Finding, isOpen, type Report } from '../../domain/report.js';
import { gateOf } from '../../quantify/verdict.js';
import { plainLine } from '../escape.js';
import { nextStep } from '../wording.js';
import type { Change, FindingRow, Frame, Judgement, PageData, Standing } from './page-data.js';

/** Past these, a finding keeps one line of each further file, so that a search still finds it there. */
const MAX_LINES = 50;
const ROWS_PER_PIECE = 500;
const CLOSED = { MERGED: 'other-half', WAIVED: 'waived', REJECTED: 'rejected' } as const;
const OPEN = { BLOCK: 'blocking', WARN: 'to-check', PASS: 'test-data' } as const;

export interface Listing {
  readonly frame: Frame;
  readonly findings: readonly (Finding | AuditFinding)[];
  readonly scope: Report['scope'];
  /** By fingerprint. */
  readonly changes: ReadonlyMap<string | undefined, Change>;
}

export function hardGatesFirst(findings: Listing['findings']): Listing['findings'] {
  const rank = (finding: Finding | AuditFinding): number => Number(finding.hardGate && isOpen(finding));
  return findings.toSorted((a, b) => rank(b) - rank(a));
}

function standingOf(finding: Pick<Finding, 'status' | 'severity' | 'hardGate'>): Standing {
  const { status } = finding;
  return status === 'CONFIRMED' || status === 'UNCERTAIN' ? OPEN[gateOf(finding)] : CLOSED[status];
}

/** No string in it hides or reorders text, ends the script element or opens a comment there. */
function jsonOf(value: unknown): string {
  const json = JSON.stringify(value, (_, part) => (typeof part === 'string' ? plainLine(part) : part));
  return json.replace(/<(?=[/!])/g, '\\u003c');
}

class Table {
  readonly rows: unknown[] = [];
  readonly #indexes = new Map<string, number>();
  readonly #known = new Map<object, number>();

  /** For objects that many findings share, which then need not be serialised again. */
  readonly indexOfShared = (value: object): number => {
    const index = this.#known.get(value) ?? this.indexOf(value);
    this.#known.set(value, index);
    return index;
  };

  readonly indexOf = (value: unknown): number => {
    const key = typeof value === 'string' ? value : JSON.stringify(value);
    const index = this.#indexes.get(key) ?? this.rows.push(value) - 1;
    this.#indexes.set(key, index);
    return index;
  };
}

function judgementOf(finding: Finding | AuditFinding, { scope, changes }: Listing): Judgement {
  const { status, severity, hardGate, kind, title, ruleId, sources, reason, revokeUrl, waivedBy, mergedInto } = finding;
  return {
    standing: standingOf(finding),
    nextStep: isOpen(finding) ? nextStep(finding, { scope }) : undefined,
    change: changes.get(finding.fingerprint),
    ...{ status, severity, hardGate, kind, title, ruleId, sources, reason, revokeUrl, waivedBy, mergedInto },
  };
}

function locationsOf({ locations }: Finding | AuditFinding, files: Table): [file: number, line: number][] {
  const seen = new Set<number>();
  return locations.flatMap(({ line, column: _, inHead, ...version }, at) => {
    const file = files.indexOf({ inHead: inHead || undefined, ...version });
    if (at >= MAX_LINES && seen.has(file)) return [];
    seen.add(file);
    return [[file, line]];
  });
}

/** Rows are made a piece at a time, so that a large scan never holds them all. */
function* member<Item>(
  name: keyof PageData,
  items: readonly Item[],
  rowOf = (item: Item): unknown => item,
): Generator<string> {
  yield `,\n"${name}":[`;
  for (let at = 0; at < items.length; at += ROWS_PER_PIECE) {
    yield (at === 0 ? '' : ',\n') + jsonOf(items.slice(at, at + ROWS_PER_PIECE).map(rowOf)).slice(1, -1);
  }
  yield ']';
}

/** A `PageData`, in pieces. The findings come first, and fill the tables that follow them. */
export function* renderData(listing: Listing): Generator<string> {
  const [judgements, contexts, reviews, files] = [new Table(), new Table(), new Table(), new Table()];
  const [facts, ballots, moves] = [new Table(), new Table(), new Table()];
  const rowOf = (finding: Finding | AuditFinding): FindingRow => [
    finding.id,
    finding.fingerprint,
    finding.preview,
    finding.name ?? '',
    judgements.indexOf(judgementOf(finding, listing)),
    contexts.indexOf(finding.context),
    reviews.indexOf([
      finding.facts.map(facts.indexOfShared),
      finding.ballots.map(ballots.indexOfShared),
      finding.moves.map(moves.indexOf),
    ]),
    finding.locations.length,
    locationsOf(finding, files),
  ];
  yield `{"frame":${jsonOf(listing.frame)}`;
  yield* member('findings', listing.findings, rowOf);
  yield* member('contexts', contexts.rows, (context) => String(context).replaceAll('\t', '    ').split('\n'));
  for (const [name, { rows }] of Object.entries({ judgements, reviews, facts, ballots, moves, files }))
    yield* member(name as keyof PageData, rows);
  yield '}';
}
