/** The findings that the next mark applies to. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isOpen } from '../../../domain/report.js';
import type { ShownFinding } from './findings.js';

export interface Selection {
  /** One that a filter hides is not among them, so nothing is marked unseen. */
  readonly findings: readonly ShownFinding[];
  readonly has: (finding: ShownFinding) => boolean;
  /** Selects all of these, or none if all are selected. */
  readonly toggle: (findings: readonly ShownFinding[]) => void;
  readonly clear: () => void;
}

/** Only what is open can be waived. */
export const markable = (findings: readonly ShownFinding[]): ShownFinding[] =>
  findings.filter(({ judgement }) => isOpen(judgement));

export function useSelection(matching: readonly ShownFinding[]): Selection {
  const [chosen, setChosen] = useState<ReadonlySet<ShownFinding>>(new Set());
  const findings = useMemo(() => matching.filter((finding) => chosen.has(finding)), [matching, chosen]);
  const toggle: Selection['toggle'] = (some) =>
    setChosen((before) => {
      const open = markable(some);
      const after = new Set(before);
      const change = open.every((finding) => before.has(finding)) ? 'delete' : 'add';
      for (const finding of open) after[change](finding);
      return after;
    });
  return { findings, has: (finding) => chosen.has(finding), toggle, clear: () => setChosen(new Set()) };
}

interface Props {
  readonly findings: readonly ShownFinding[];
  readonly selection: Selection;
  readonly label: string;
}

export function SelectBox({ findings, selection, label }: Props): JSX.Element {
  const open = markable(findings);
  if (open.length === 0) return <span class="select" />;
  const isAll = open.every(selection.has);
  return (
    <label class="select">
      <input
        type="checkbox"
        aria-label={label}
        checked={isAll}
        indeterminate={!isAll && open.some(selection.has)}
        onChange={() => selection.toggle(open)}
      />
    </label>
  );
}
