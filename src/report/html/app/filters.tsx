/** The controls above the list. Each count says how many findings that choice would show. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Address, go, linkTo } from './address.js';
import { FACET_IDS, FACETS, type FacetId, groupsOf, labelOf } from './facets.js';
import type { ShownFinding } from './findings.js';
import { step } from './keys.js';
import type { Marks } from './marks.js';
import { type Result, SORTS, statusesOf } from './query.js';
import { number } from './words.js';

/** The search and the groups reach the rarer values. */
const MAX_CHOICES = 200;
const NO_STATUS = 'none';

interface Props {
  readonly findings: readonly ShownFinding[];
  readonly address: Address;
  readonly result: Result;
  readonly marks: Marks;
}

interface ChoiceProps {
  readonly part: keyof Address;
  readonly title: string;
  readonly value: string | undefined;
  readonly options: readonly (readonly [value: string, label: string])[];
}

function Choice({ part, title, value = '', options }: ChoiceProps): JSX.Element {
  return (
    <label class="choice" data-set={value !== ''}>
      <span>{title}</span>
      <select
        aria-label={title}
        value={value}
        onChange={(event) => go({ [part]: event.currentTarget.value, finding: '' })}
      >
        {options.map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

function FacetChoice({ facet, address, result, marks }: Props & { facet: FacetId }): JSX.Element {
  const value = address[facet];
  const options = useMemo(() => {
    const amounts = groupsOf(facet, result.without(facet), marks)
      .filter((group, at) => group.value !== undefined && (at < MAX_CHOICES || group.value === value))
      .map((group) => [group.value as string, group.findings.length] as const);
    if (value && !amounts.some(([one]) => one === value)) amounts.push([value, 0]);
    return amounts.map(([one, amount]) => [one, `${one} (${number(amount)})`] as const);
  }, [facet, value, result, marks]);
  return <Choice part={facet} title={FACETS[facet].title} value={value} options={[['', 'All'], ...options]} />;
}

function Statuses({ findings, address, result, marks }: Props): JSX.Element {
  const present = useMemo(() => groupsOf('status', findings, marks).map(({ value }) => value as string), [findings]);
  const groups = useMemo(() => groupsOf('status', result.without('status'), marks), [result, marks]);
  const chosen = statusesOf(address, findings);
  const toggle = (status: string): void => {
    const next = present.filter((one) => chosen.includes(one) !== (one === status));
    go({ status: next.join() || NO_STATUS, finding: '' });
  };
  return (
    <fieldset class="statuses" aria-label="Status">
      {present.map((status) => (
        <label key={status} class="chip" data-word={status}>
          <input type="checkbox" checked={chosen.includes(status)} onChange={() => toggle(status)} />
          {labelOf('status', status)}{' '}
          <b>{number(groups.find(({ value }) => value === status)?.findings.length ?? 0)}</b>
        </label>
      ))}
    </fieldset>
  );
}

export function Filters(props: Props): JSX.Element {
  const { findings, address, marks } = props;
  const [isUnfolded, setUnfolded] = useState(false);
  const known = useMemo(() => FACET_IDS.filter((id) => findings.some((one) => hasAny(id, one, marks))), [findings]);
  const set = FACET_IDS.filter((facet) => facet !== 'status' && address[facet]);
  // A reason is a sentence, too long to choose from a list. A chart or a group leads to it.
  const offered = FACET_IDS.filter(
    (id) => set.includes(id) || (known.includes(id) && id !== 'status' && id !== 'reason'),
  );
  const sorts = Object.entries(SORTS).filter(([, { needsDates }]) => !needsDates || known.includes('age'));
  return (
    <search class="filters" data-unfolded={isUnfolded}>
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search by name, path, rule or id"
        autocomplete="off"
        spellcheck={false}
        value={address.q ?? ''}
        onInput={({ currentTarget: { value } }) =>
          go({ q: value, finding: '' }, { replace: Boolean(address.q && value) })
        }
        onKeyDown={({ key }) => key === 'Enter' && setTimeout(step, 0, 1)}
      />
      <Statuses {...props} />
      <button type="button" class="unfold" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
        Filter, sort and group{set.length > 0 && ` (${set.length} set)`}
      </button>
      <div class="choices">
        {offered.map((facet) => (
          <FacetChoice key={facet} facet={facet} {...props} />
        ))}
        <span class="gap" />
        <Choice
          part="sort"
          title="Sort by"
          value={address.sort}
          options={sorts.map(([id, { title }]) => [id, title])}
        />
        <Choice
          part="group"
          title="Group by"
          value={address.group}
          options={[['', 'Nothing'], ...known.map((id) => [id, FACETS[id].title] as const)]}
        />
      </div>
    </search>
  );
}

function hasAny(facet: FacetId, finding: ShownFinding, marks: Marks): boolean {
  const values = FACETS[facet].of(finding, marks);
  return typeof values === 'object' ? [...values].some(Boolean) : values !== undefined;
}

export function ClearFilters({ address }: { address: Address }): JSX.Element | null {
  const { sort, group, q } = address;
  const isFiltered = q || FACET_IDS.some((facet) => address[facet]);
  return isFiltered ? <a href={linkTo({ view: 'findings', sort, group })}>Clear filters</a> : null;
}
