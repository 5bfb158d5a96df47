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

  readonly indexOf = (value: unknown): number => {
    const key = JSON.stringify(value);
    const index = this.#indexes.get(key) ?? this.rows.push(value) - 1;
    this.#indexes.set(key, index);
    return index;
  };
}

function judgementOf(finding: Finding | AuditFinding, { scope, changes }: Listing): Judgement {
  const { status, severity, hardGate, kind, title, ruleId, sources, reason, revokeUrl, waivedBy, mergedInto } = finding;
  return {
    ...{ status, severity, hardGate, kind, title, ruleId, sources, reason, revokeUrl, waivedBy, mergedInto },
    standing: standingOf(finding),
    nextStep: isOpen(finding) ? nextStep(finding, { scope }) : undefined,
    change: changes.get(finding.fingerprint),
  };
}

function locationsOf({ locations }: Finding | AuditFinding, files: Table): [file: number, line: number][] {
  const seen = new Set<number>();
  return locations.flatMap(({ line, column: _, ...version }, at) => {
    const file = files.indexOf({ ...version, inHead: version.inHead || undefined });
    if (at >= MAX_LINES && seen.has(file)) return [];
    seen.add(file);
    return [[file, line]];
  });
}

function pack(listing: Listing): Record<Exclude<keyof PageData, 'frame'>, readonly unknown[]> {
  const [judgements, contexts, reviews, files] = [new Table(), new Table(), new Table(), new Table()];
  const [facts, ballots, moves] = [new Table(), new Table(), new Table()];
  const findings = listing.findings.map(
    (finding): FindingRow => [
      finding.id,
      finding.fingerprint,
      finding.preview,
      finding.name ?? '',
      judgements.indexOf(judgementOf(finding, listing)),
      contexts.indexOf(finding.context.replaceAll('\t', '    ').split('\n')),
      reviews.indexOf([
        finding.facts.map(facts.indexOf),
        finding.ballots.map(ballots.indexOf),
        finding.moves.map(moves.indexOf),
      ]),
      finding.locations.length,
      locationsOf(finding, files),
    ],
  );
  return {
    findings,
    judgements: judgements.rows,
    contexts: contexts.rows,
    reviews: reviews.rows,
    facts: facts.rows,
    ballots: ballots.rows,
    moves: moves.rows,
    files: files.rows,
  };
}

/** A `PageData`, in pieces. */
export function* renderData(listing: Listing): Generator<string> {
  yield `{"frame":${jsonOf(listing.frame)}`;
  for (const [name, rows] of Object.entries(pack(listing))) {
    yield `,\n"${name}":[`;
    for (let at = 0; at < rows.length; at += ROWS_PER_PIECE) {
      yield (at === 0 ? '' : ',\n') + jsonOf(rows.slice(at, at + ROWS_PER_PIECE)).slice(1, -1);
    }
    yield ']';
  }
  yield '}';
}
