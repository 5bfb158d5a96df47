/** Which findings an address asks for, and in which order. */
import { STANDINGS } from '../page-data.js';
import type { Address } from './address.js';
import { FACET_IDS, FACETS, type FacetId, hasValue, oldestFile } from './facets.js';
import type { ShownFinding, ShownLocation } from './findings.js';
import type { Marks } from './marks.js';

interface Sort {
  readonly title: string;
  readonly keyOf?: (finding: ShownFinding) => string | number;
  readonly needsDates?: true;
}

export const SORTS: Readonly<Record<string, Sort>> = {
  '': { title: 'Most urgent' },
  path: { title: 'Path', keyOf: ({ locations }) => locations[0]?.file.searchText ?? '' },
  name: { title: 'Name', keyOf: ({ name, judgement }) => (name || judgement.title).toLowerCase() },
  locations: { title: 'Most copies', keyOf: ({ locationCount }) => -locationCount },
  newest: { title: 'Newest', keyOf: (finding) => -oldestFile(finding).time || Infinity, needsDates: true },
  oldest: { title: 'Oldest', keyOf: (finding) => oldestFile(finding).time || Infinity, needsDates: true },
};

export function sorted(findings: readonly ShownFinding[], sort = ''): readonly ShownFinding[] {
  const keyOf = SORTS[sort]?.keyOf;
  if (!keyOf) return findings;
  return findings
    .map((finding) => ({ finding, key: keyOf(finding) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ finding }) => finding);
}

/** Rejected findings are left out at first, unless there is nothing else. */
export function statusesOf({ status }: Address, findings: readonly ShownFinding[]): readonly string[] {
  if (status) return status.split(',');
  const isAllRejected = findings.every(({ judgement }) => judgement.standing === 'rejected');
  return STANDINGS.filter((standing) => standing !== 'rejected' || isAllRejected);
}

interface Word {
  readonly text: string;
  /** Of `path:line`, as the terminal prints it. */
  readonly path?: string;
  readonly line: number;
}

function wordsOf(search = ''): Word[] {
  return (search.toLowerCase().match(/\S+/g) ?? []).map((text) => {
    const [, path, line] = /^(.+):(\d+)$/.exec(text) ?? [];
    return { text, path, line: Number(line) };
  });
}

const isAt = ({ file, line }: ShownLocation, word: Word): boolean =>
  file.searchText.includes(word.text) || (line === word.line && file.searchText.includes(word.path ?? ''));

function hasWord({ name, preview, judgement, locations }: ShownFinding, word: Word): boolean {
  return (
    judgement.searchText.includes(word.text) ||
    locations.some((location) => isAt(location, word)) ||
    name.toLowerCase().includes(word.text) ||
    preview.toLowerCase().includes(word.text)
  );
}

export interface Result {
  readonly matching: readonly ShownFinding[];
  /** Those that all other filters let through. A filter counts its choices among them. */
  readonly without: (facet: FacetId) => readonly ShownFinding[];
}

export function filter(findings: readonly ShownFinding[], address: Address, marks: Marks): Result {
  const id = address.q?.trim().toLowerCase();
  const named = findings.filter((finding) => finding.id === id);
  // Someone who pastes an id wants that finding, whatever else is set.
  if (named.length > 0) return { matching: named, without: () => named };
  const words = wordsOf(address.q);
  const found = findings.filter((finding) => words.every((word) => hasWord(finding, word)));
  const filters = FACET_IDS.filter((facet) => facet === 'status' || address[facet]).map((facet) => ({
    facet,
    wanted: facet === 'status' ? statusesOf(address, findings) : [address[facet] as string],
  }));
  const passing = (spared?: FacetId): ShownFinding[] =>
    found.filter((one) =>
      filters.every(({ facet, wanted }) => facet === spared || hasValue(facet, one, marks, wanted)),
    );
  const matching = passing();
  return { matching, without: (facet) => (filters.some((one) => one.facet === facet) ? passing(facet) : matching) };
}

/** The location that the search and the filters mean, which need not be a finding's first. */
export function locationMeant({ locations }: ShownFinding, address: Address): ShownLocation {
  const words = wordsOf(address.q);
  const filtered = locations.filter(({ file }) =>
    FACET_IDS.every((facet) => {
      const { field } = FACETS[facet];
      return !field || !address[facet] || file[field] === address[facet];
    }),
  );
  const searched = filtered.find((location) => words.some((word) => isAt(location, word)));
  return searched ?? filtered[0] ?? (locations[0] as ShownLocation);
}
