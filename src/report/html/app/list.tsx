/** The findings as rows, which are drawn a hundred at a time. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { pinOf } from '../../../domain/marks.js';
import { isOpen } from '../../../domain/report.js';
import { type Address, linkTo } from './address.js';
import { FACETS, type FacetId, type Group, labelOf } from './facets.js';
import type { ShownFinding } from './findings.js';
import { stops } from './focus.js';
import type { Marks } from './marks.js';
import { Heading, StandingBadge, Tags, Where } from './parts.js';
import { locationMeant } from './query.js';
import { SelectBox, type Selection } from './selection.js';
import { number } from './words.js';

const PAGE_SIZE = 100;
/** With more, groups start closed, so that all of them are seen at a glance. */
const MAX_UNFOLDED = 20;

interface Shared {
  readonly address: Address;
  readonly marks: Marks;
  readonly selection: Selection;
  readonly opened: ShownFinding | undefined;
}

interface PagedProps<Item> {
  readonly items: readonly Item[];
  readonly draw: (item: Item) => JSX.Element;
  /** If it is on the next page, that page is drawn too. */
  readonly current?: Item;
}

function Paged<Item>({ items, draw, current }: PagedProps<Item>): JSX.Element {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const firstNew = useRef(-1);
  useLayoutEffect(() => {
    stops()[firstNew.current]?.focus();
    firstNew.current = -1;
  }, [limit]);
  useLayoutEffect(() => {
    if (items.slice(limit, limit + PAGE_SIZE).includes(current as Item)) setLimit(limit + PAGE_SIZE);
  }, [current]);
  const showMore = ({ currentTarget }: Event): void => {
    firstNew.current = stops().indexOf(currentTarget as HTMLElement);
    setLimit(limit + PAGE_SIZE);
  };
  const left = items.length - limit;
  return (
    <ul>
      {items.slice(0, limit).map(draw)}
      {left > 0 && (
        <li class="line">
          <button type="button" class="more" data-stop="more" onClick={showMore}>
            Show {Math.min(left, PAGE_SIZE)} more of {number(left)}
          </button>
        </li>
      )}
    </ul>
  );
}

interface RowProps extends Shared {
  readonly finding: ShownFinding;
  /** The filter that its group stands for. */
  readonly within: Address;
}

function Row({ finding, within, address, marks, selection, opened }: RowProps): JSX.Element {
  const { id, fingerprint, name, preview, judgement, locationCount } = finding;
  const pin = pinOf(fingerprint);
  const filters = { ...address, ...within };
  return (
    <li class="line">
      <SelectBox findings={[finding]} selection={selection} label={`Select ${name || judgement.title}, ${id}`} />
      <a class="row" href={linkTo({ ...address, finding: pin })} data-stop={pin} aria-current={finding === opened}>
        <StandingBadge finding={finding} />
        <span class="what">
          <Heading finding={finding} /> <Tags finding={finding} mark={marks.get(fingerprint)} />
        </span>
        <Where location={locationMeant(finding, filters)} others={locationCount - 1} within={filters.repository} />
        <code class="preview">{preview.replace(/^\*+ | ?\(len=\d+\)$/g, '')}</code>
        {!isOpen(judgement) && !filters.reason && <small class="why">{judgement.gist}</small>}
      </a>
    </li>
  );
}

function Rows({ findings, ...rest }: Omit<RowProps, 'finding'> & Pick<Group, 'findings'>): JSX.Element {
  return (
    <Paged
      items={findings}
      current={rest.opened}
      draw={(finding) => <Row key={finding.fingerprint} finding={finding} {...rest} />}
    />
  );
}

function GroupRows({
  facet,
  group,
  isSmall,
  ...shared
}: Shared & { facet: FacetId; group: Group; isSmall: boolean }): JSX.Element {
  const { value, findings } = group;
  const holdsOpened = findings.includes(shared.opened as ShownFinding);
  const [isUnfolded, setUnfolded] = useState(isSmall || holdsOpened);
  useLayoutEffect(() => setUnfolded((was) => was || holdsOpened), [holdsOpened]);
  const label = value === undefined ? `No ${FACETS[facet].title.toLowerCase()}` : labelOf(facet, value);
  return (
    <li class="group">
      <div class="line">
        <SelectBox findings={findings} selection={shared.selection} label={`Select all in ${label}`} />
        <button type="button" data-stop="group" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
          <span>{label}</span> <b>{number(findings.length)}</b>
        </button>
      </div>
      {isUnfolded && <Rows findings={findings} within={{ [facet]: value }} {...shared} />}
    </li>
  );
}

interface Props extends Shared, Pick<Group, 'findings'> {
  readonly facet: FacetId | undefined;
  readonly groups: readonly Group[] | undefined;
}

export function List({ findings, facet, groups, ...shared }: Props): JSX.Element {
  if (findings.length === 0) return <p class="empty">Nothing matches these filters.</p>;
  if (!facet || !groups) return <Rows findings={findings} within={{}} {...shared} />;
  const isSmall = findings.length <= MAX_UNFOLDED || groups.length === 1;
  return (
    <Paged
      items={groups}
      draw={(group) => <GroupRows key={group.value ?? ''} {...{ facet, group, isSmall }} {...shared} />}
    />
  );
}
