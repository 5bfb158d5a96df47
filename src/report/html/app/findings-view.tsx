/** The view in which the triage is done: filters, the list, the open finding, and the marks. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Mark } from '../../../domain/marks.js';
import { type Address, go, linkTo } from './address.js';
import { markedFindings } from './decisions.js';
import { ExportDialog, KeysDialog, ReasonDialog } from './dialogs.js';
import { FACET_IDS, groupsOf } from './facets.js';
import { ClearFilters, Filters } from './filters.js';
import { FindingPane } from './finding.js';
import { type Contents, isNamed, type ShownFinding } from './findings.js';
import { stopAt, useKeptFocus } from './focus.js';
import { step, useKeys } from './keys.js';
import { List } from './list.js';
import type { Decided, MarkStore } from './marks.js';
import { filter, sorted } from './query.js';
import { markable, SelectBox, useSelection } from './selection.js';
import { type Decide, TriageBar } from './triage.js';
import { number } from './words.js';

interface Props extends Contents {
  readonly address: Address;
  readonly store: MarkStore;
}

type Asked = 'export' | 'keys' | { readonly decision: Mark['decision']; readonly findings: readonly ShownFinding[] };

export function FindingsView({ frame, findings, address, store }: Props): JSX.Element {
  const { marks } = store;
  const query = linkTo({ ...address, finding: '', view: '' });
  const inOrder = useMemo(() => sorted(findings, address.sort), [findings, address.sort]);
  const result = useMemo(() => filter(inOrder, address, marks), [inOrder, query, marks]);
  const { matching } = result;
  const facet = FACET_IDS.find((id) => id === address.group);
  const groups = useMemo(() => facet && groupsOf(facet, matching, marks), [facet, matching, marks]);
  const listed = useMemo(
    () => (groups ? [...new Set(groups.flatMap((group) => group.findings))] : matching),
    [groups, matching],
  );
  const named = (name: string | undefined): ShownFinding | undefined =>
    name ? findings.find((finding) => isNamed(finding, name)) : undefined;
  const opened = useMemo(() => named(address.finding), [findings, address.finding]);
  const selection = useSelection(matching);
  const [asked, ask] = useState<Asked>();
  const onClose = (): void => ask(undefined);

  const mark = (some: readonly ShownFinding[], decided?: Decided): void => {
    store.set(some, decided);
    if (some.every(selection.has)) selection.clear();
    onClose();
  };
  const decide: Decide = (some, decision) => {
    const open = markable(some);
    if (open.length === 0) return;
    if (decision) ask({ decision, findings: open });
    else mark(open);
  };
  const atKeyboard = (): ShownFinding[] => {
    const stop = stopAt(document.activeElement);
    const finding = stop ? named(stop.dataset.stop) : opened;
    return finding ? [finding] : [];
  };
  const meant = (): readonly ShownFinding[] => (selection.findings.length > 0 ? selection.findings : atKeyboard());

  useKeptFocus();
  useKeys({
    j: () => step(1),
    k: () => step(-1),
    x: () => selection.toggle(atKeyboard()),
    a: () => selection.toggle(matching),
    h: () => decide(meant(), 'harmless'),
    r: () => decide(meant(), 'rotated'),
    u: () => decide(meant()),
    e: () => marks.size > 0 && ask('export'),
    '/': () => document.getElementById('search')?.focus(),
    '?': () => ask('keys'),
    Escape: () => (address.finding ? go({ finding: '', view: 'findings' }) : selection.clear()),
  });

  return (
    <div class="workspace" data-split={Boolean(address.finding)}>
      <Filters {...{ findings, address, result, marks }} />
      <section class="card list" aria-label="Findings">
        <header>
          <SelectBox findings={matching} selection={selection} label="Select all that match" />
          <h2>
            <span role="status">
              {number(matching.length)} of {number(findings.length)}
            </span>{' '}
            findings
          </h2>
          <ClearFilters address={address} />
          <button type="button" class="keys" onClick={() => ask('keys')}>
            Keys <kbd>?</kbd>
          </button>
        </header>
        <List key={query} findings={matching} {...{ facet, groups, address, marks, selection, opened }} />
      </section>
      {address.finding && <FindingPane finding={opened} {...{ frame, listed, address, marks, decide }} />}
      <TriageBar {...{ selection, decide }} marked={marks.size} isKept={store.isKept} onExport={() => ask('export')} />
      {asked === 'keys' && <KeysDialog onClose={onClose} />}
      {asked === 'export' && <ExportDialog {...{ frame, onClose }} marked={markedFindings(findings, marks)} />}
      {typeof asked === 'object' && (
        <ReasonDialog
          {...{ ...asked, marks, onClose }}
          onReason={(reason) => mark(asked.findings, { decision: asked.decision, reason })}
        />
      )}
    </div>
  );
}
