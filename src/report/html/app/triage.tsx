/** The buttons that mark findings, and the bar at the foot of the list. */
import type { JSX } from 'preact';
import type { Mark } from '../../../domain/marks.js';
import { count } from '../../wording.js';
import type { ShownFinding } from './findings.js';
import type { Selection } from './selection.js';
import { number } from './words.js';

/** Asks for a reason and marks them. Without a decision, it removes their marks. */
export type Decide = (findings: readonly ShownFinding[], decision?: Mark['decision']) => void;

interface ButtonsProps {
  readonly findings: readonly ShownFinding[];
  readonly decide: Decide;
  readonly canUnmark: boolean;
}

export function MarkButtons({ findings, decide, canUnmark }: ButtonsProps): JSX.Element {
  return (
    <>
      <button type="button" onClick={() => decide(findings, 'harmless')}>
        Mark harmless
      </button>
      <button type="button" onClick={() => decide(findings, 'rotated')}>
        Mark rotated
      </button>
      {canUnmark && (
        <button type="button" onClick={() => decide(findings)}>
          Unmark
        </button>
      )}
    </>
  );
}

interface BarProps {
  readonly selection: Selection;
  readonly decide: Decide;
  readonly marked: number;
  readonly isKept: boolean;
  readonly onExport: () => void;
}

export function TriageBar({ selection: { findings, clear }, decide, marked, isKept, onExport }: BarProps): JSX.Element {
  return (
    <section class="triage" aria-label="Triage" aria-live="polite" data-idle={findings.length + marked === 0}>
      {findings.length > 0 && (
        <div class="buttons">
          <b>{number(findings.length)} selected</b>
          <MarkButtons findings={findings} decide={decide} canUnmark={marked > 0} />
          <button type="button" onClick={clear}>
            Clear
          </button>
        </div>
      )}
      {marked > 0 && (
        <div class="buttons marked">
          <span>
            {count(marked, 'mark')}, not yet waived.
            {!isKept && <b> This browser will not keep them, so export them before you leave.</b>}
          </span>
          <button type="button" class="primary" onClick={onExport}>
            Export
          </button>
        </div>
      )}
    </section>
  );
}
