/** A bar for each value of a facet, coloured by status. Each bar is a link to its findings. */
import type { JSX } from 'preact';
import type { Standing } from '../page-data.js';
import { linkTo } from './address.js';
import { FACETS, type FacetId, type Group, groupsOf } from './facets.js';
import type { ShownFinding } from './findings.js';
import { number } from './words.js';

const MAX_BARS = 6;

interface Props {
  readonly title: string;
  readonly facet: FacetId;
  readonly findings: readonly ShownFinding[];
  /** The filter that lists these findings. */
  readonly status: string;
}

/** A folder with one real secret matters more than one with a hundred fixtures. */
function mostUrgentFirst(groups: readonly Group[]): Group[] {
  const amount = ({ findings }: Group, wanted: Standing): number =>
    findings.filter(({ judgement }) => judgement.standing === wanted).length;
  return groups
    .map((group) => ({ group, blocking: amount(group, 'blocking'), toCheck: amount(group, 'to-check') }))
    .sort((a, b) => b.blocking - a.blocking || b.toCheck - a.toCheck)
    .map(({ group }) => group);
}

export function Chart({ title, facet, findings, status }: Props): JSX.Element | null {
  const groups = groupsOf(facet, findings, new Map()).filter(({ value }) => value !== undefined);
  if (groups.length === 0) return null;
  const bars = (FACETS[facet].order ? groups : mostUrgentFirst(groups)).slice(0, MAX_BARS);
  const longest = Math.max(...bars.map((bar) => bar.findings.length));
  return (
    <section class="card chart" data-facet={facet}>
      <header>
        <h2>{title}</h2>
        {groups.length > MAX_BARS && (
          <a href={linkTo({ view: 'findings', status, group: facet })}>All {number(groups.length)}</a>
        )}
      </header>
      <ul>
        {bars.map(({ value, findings }) => (
          <li key={value}>
            <a href={linkTo({ view: 'findings', status, [facet]: value })}>
              <span>{value}</span> <b>{number(findings.length)}</b>
              <span class="bar">
                {groupsOf('status', findings, new Map()).map((part) => (
                  <i
                    key={part.value}
                    data-word={part.value}
                    style={{ width: `${(100 * part.findings.length) / longest}%` }}
                  />
                ))}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
