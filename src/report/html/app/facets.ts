/** The properties by which findings are filtered, grouped and charted. */
import { isOpen } from '../../../domain/report.js';
import { SEVERITIES } from '../../../domain/review.js';
import { STANDINGS, type Standing } from '../page-data.js';
import type { ShownFile, ShownFinding, ShownLocation } from './findings.js';
import type { Marks } from './marks.js';
import { AGES, capitalised, STANDING_WORDS } from './words.js';

/** A finding that lies in several files can have several values. */
type Values = string | undefined | ReadonlySet<string | undefined>;

export interface Facet {
  readonly title: string;
  readonly of: (finding: ShownFinding, marks: Marks) => Values;
  /** Without one, the most common value comes first. */
  readonly order?: readonly string[];
  /** The property of a file that it stands for. */
  readonly field?: 'repository' | 'team' | 'folder' | 'author';
}

function ofFiles(title: string, field: NonNullable<Facet['field']>): Facet {
  const of = ({ locations }: ShownFinding): Values =>
    locations.length === 1 ? locations[0]?.file[field] : new Set(locations.map(({ file }) => file[field]));
  return { title, of, field };
}

/** The version in which it was first committed. */
export const oldestFile = ({ locations }: ShownFinding): ShownFile =>
  locations.reduce((a: ShownLocation, b) => (b.file.time < a.file.time ? b : a)).file;

function markOf({ fingerprint, judgement }: ShownFinding, marks: Marks): Values {
  return isOpen(judgement) ? capitalised(marks.get(fingerprint)?.decision ?? 'not marked') : undefined;
}

const TABLE = {
  status: { title: 'Status', of: ({ judgement }) => judgement.standing, order: STANDINGS },
  rule: { title: 'Rule', of: ({ judgement }) => judgement.title },
  repository: ofFiles('Repository', 'repository'),
  team: ofFiles('Team', 'team'),
  folder: ofFiles('Folder', 'folder'),
  author: ofFiles('Author', 'author'),
  age: { title: 'Age', of: (finding) => oldestFile(finding).age, order: AGES },
  severity: { title: 'Severity', of: ({ judgement }) => judgement.severity, order: SEVERITIES },
  reason: { title: 'Reason', of: ({ judgement }) => judgement.gist },
  change: { title: 'Change', of: ({ judgement }) => judgement.change?.word },
  mark: { title: 'Mark', of: markOf, order: ['Not marked', 'Harmless', 'Rotated'] },
} satisfies Record<string, Facet>;

export type FacetId = keyof typeof TABLE;
export const FACETS: Readonly<Record<FacetId, Facet>> = TABLE;
export const FACET_IDS = Object.keys(TABLE) as FacetId[];

export const labelOf = (facet: FacetId, value: string): string =>
  (facet === 'status' && STANDING_WORDS[value as Standing]?.name) || value;

export function hasValue(facet: FacetId, finding: ShownFinding, marks: Marks, wanted: readonly string[]): boolean {
  const values = FACETS[facet].of(finding, marks);
  return typeof values === 'object' ? wanted.some((one) => values.has(one)) : wanted.includes(values as string);
}

export interface Group {
  /** Absent for the findings that have none. They come last. */
  readonly value: string | undefined;
  readonly findings: readonly ShownFinding[];
}

/** A finding is in the group of each value that it has. */
export function groupsOf(facet: FacetId, findings: readonly ShownFinding[], marks: Marks): Group[] {
  const { of, order } = FACETS[facet];
  const groups = new Map<string | undefined, ShownFinding[]>();
  const add = (value: string | undefined, finding: ShownFinding): unknown =>
    groups.get(value)?.push(finding) ?? groups.set(value, [finding]);
  for (const finding of findings) {
    const values = of(finding, marks);
    if (typeof values === 'object') for (const value of values) add(value, finding);
    else add(values, finding);
  }
  const rank = ({ value, findings }: Group): number =>
    value === undefined ? Number.MAX_SAFE_INTEGER : (order?.indexOf(value) ?? -findings.length);
  return Array.from(groups, ([value, findings]) => ({ value, findings })).sort((a, b) => rank(a) - rank(b));
}
