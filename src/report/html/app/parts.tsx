/** Small pieces that several views draw. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { pathWithMember } from '../../../domain/paths.js';
import { isOpen } from '../../../domain/report.js';
import type { ShownFinding, ShownLocation } from './findings.js';
import type { Decided } from './marks.js';
import { HARD_GATE, number, SEVERITY_MEANINGS, STANDING_WORDS } from './words.js';

/** The style sheet colours it by its word. */
export function Badge({
  word,
  title,
  children,
}: {
  word: string;
  title?: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <span class="badge" data-word={word} title={title}>
      {children ?? word}
    </span>
  );
}

export function StandingBadge({ finding: { judgement } }: { finding: ShownFinding }): JSX.Element {
  const { standing, severity } = judgement;
  const { name, meaning } = STANDING_WORDS[standing];
  return (
    <Badge word={standing} title={isOpen(judgement) ? `${severity}: ${SEVERITY_MEANINGS[severity]}` : meaning}>
      {name}
    </Badge>
  );
}

export function Tags({
  finding: { judgement },
  mark,
}: {
  finding: ShownFinding;
  mark: Decided | undefined;
}): JSX.Element {
  return (
    <>
      {isOpen(judgement) && judgement.hardGate && <Badge word="Hard gate" title={HARD_GATE} />}
      {judgement.change?.word === 'New' && <Badge word="New" />}
      {mark && (
        <Badge word="marked" title={mark.reason}>
          Marked {mark.decision}
        </Badge>
      )}
    </>
  );
}

/** A password is best told by the name that holds it, and a token by its format. */
export function Heading({ finding: { name, judgement } }: { finding: ShownFinding }): JSX.Element {
  return name && judgement.kind === 'generic' ? (
    <>
      <b class="name">{name}</b> <span class="dim">{judgement.title}</span>
    </>
  ) : (
    <>
      <b>{judgement.title}</b>
      {name && (
        <>
          {' '}
          <span class="name dim">{name}</span>
        </>
      )}
    </>
  );
}

export const dayOf = ({ file }: ShownLocation): string | undefined => file.date?.slice(0, 'YYYY-MM-DD'.length);

interface WhereProps {
  readonly location: ShownLocation;
  readonly others: number;
  /** A repository that goes without saying. */
  readonly within?: string;
}

/** In a row, the day tells more than a commit's id. */
export function Where({ location, others, within }: WhereProps): JSX.Element {
  const { repository, inHead } = location.file;
  const notes = [inHead ? 'in HEAD' : dayOf(location), others > 0 && `+${number(others)} more`].filter(Boolean);
  return (
    <span class="where">
      {repository && repository !== within && <span class="repository">{repository} </span>}
      <code>
        {pathWithMember(location.file)}:{location.line}
      </code>{' '}
      <small>{notes.join(', ')}</small>
    </span>
  );
}

export function CopyButton({ text, children }: { text: string; children: string }): JSX.Element {
  const [outcome, setOutcome] = useState<{ text: string; says: string }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, says: 'Copied' });
    } catch {
      setOutcome({ text, says: 'The browser refused to copy' });
    }
  };
  return (
    <button type="button" onClick={copy} aria-live="polite">
      {outcome?.text === text ? outcome.says : children}
    </button>
  );
}

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** The browser keeps the focus inside it, closes it on Esc and then gives the focus back. */
export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector('input')?.select();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} onCancel={onClose} aria-labelledby="dialog-title">
      <h2 id="dialog-title">{title}</h2>
      {children}
      <button type="button" class="close" aria-label="Close" onClick={onClose}>
        ✕
      </button>
    </dialog>
  );
}
