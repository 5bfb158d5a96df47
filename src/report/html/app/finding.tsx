/** One finding in full. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { pinOf } from '../../../domain/marks.js';
import { isOpen } from '../../../domain/report.js';
import type { Frame } from '../page-data.js';
import { type Address, go, linkTo } from './address.js';
import { Conversation } from './conversation.js';
import type { ShownFinding } from './findings.js';
import { focusFinding, openStop, stopAt } from './focus.js';
import { Locations } from './locations.js';
import type { Marks } from './marks.js';
import { Badge, CopyButton, Heading, StandingBadge, Tags } from './parts.js';
import { type Decide, MarkButtons } from './triage.js';
import { capitalised, HARD_GATE, number, SEVERITY_MEANINGS } from './words.js';

const WAIVED_BY = { waiver: 'Waived by the waiver file', inline: 'Waived by an inline comment' };
const SECRET = '[SECRET]';

interface Props {
  readonly frame: Frame;
  readonly address: Address;
  readonly marks: Marks;
  readonly decide: Decide;
}

function Part({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Context({ lines }: { lines: readonly string[] }): JSX.Element {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return (
    <pre class="context">
      {lines.map((line, at) => (
        <span key={at} class={line.includes(SECRET) ? 'hit' : undefined}>
          {line
            .slice(indent)
            .split(SECRET)
            .flatMap((text, at) => (at === 0 ? text : [<mark key={at}>{SECRET}</mark>, text]))}
          {'\n'}
        </span>
      ))}
    </pre>
  );
}

function Body({ finding, frame, address, marks, decide }: Props & { finding: ShownFinding }): JSX.Element {
  const { id, fingerprint, preview, judgement, context, review } = finding;
  const { severity, hardGate, reason, nextStep, revokeUrl, waivedBy, mergedInto, change, ruleId, sources } = judgement;
  const open = isOpen(judgement);
  const mark = marks.get(fingerprint);
  return (
    <>
      <p class="tags">
        <StandingBadge finding={finding} /> <Tags finding={finding} mark={mark} /> <code>{preview}</code>
      </p>
      {context.some(Boolean) && <Context lines={context} />}
      <Locations key={fingerprint} finding={finding} frame={frame} />
      {open && (
        <section class="next">
          <h3>What to do</h3>
          <p>{nextStep}</p>
          <div class="buttons">
            {revokeUrl?.startsWith('https://') && (
              <a class="button" href={revokeUrl} target="_blank" rel="noreferrer">
                Revoke it ↗
              </a>
            )}
            <MarkButtons findings={[finding]} decide={decide} canUnmark={Boolean(mark)} />
          </div>
          {mark && <p>Your reason: {mark.reason}</p>}
        </section>
      )}
      <Part title={waivedBy ? WAIVED_BY[waivedBy] : 'Why'}>
        <p>
          {reason} {mergedInto && <a href={linkTo({ ...address, finding: mergedInto })}>Open the whole credential</a>}
        </p>
        {open && (
          <p class="dim">
            {hardGate ? `Hard gate: ${HARD_GATE}` : `Severity ${severity}: ${SEVERITY_MEANINGS[severity]}`}
          </p>
        )}
      </Part>
      {change && (
        <Part title="Since last time">
          <p>
            <Badge word={change.word} /> {change.reason}
          </p>
        </Part>
      )}
      {review.facts.length > 0 && (
        <Part title="Facts">
          <ul class="facts">
            {review.facts.map(({ kind, text }) => (
              <li key={text}>
                <Badge word={kind}>{kind === 'benign' ? 'Harmless' : 'Suspect'}</Badge> <span>{capitalised(text)}</span>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {review.ballots.length > 0 && <Conversation review={review} panel={frame.panel} address={address} />}
      <p class="dim">
        Id <code>{id}</code>. Rule <code>{ruleId}</code>, found by {sources.join(', ')}.
      </p>
    </>
  );
}

interface PaneProps extends Props {
  /** Absent if the address names one that this report does not have. */
  readonly finding: ShownFinding | undefined;
  readonly listed: readonly ShownFinding[];
}

export function FindingPane({ finding, listed, ...rest }: PaneProps): JSX.Element {
  const pane = useRef<HTMLElement>(null);
  const wasOpen = useRef(false);
  useLayoutEffect(() => {
    pane.current?.scrollTo(0, 0);
    // Rows grow when the list gets narrow.
    openStop()?.scrollIntoView({ block: 'nearest' });
    // The keyboard stays where it is while it steps through the findings.
    const { activeElement } = document;
    const isStepping = wasOpen.current && (activeElement?.closest('.steps') || stopAt(activeElement));
    if (!isStepping) focusFinding();
    wasOpen.current = true;
  }, [finding]);
  const at = listed.indexOf(finding as ShownFinding);
  const stepper = (label: string, sign: string, other: ShownFinding | undefined): JSX.Element => (
    <button
      type="button"
      aria-label={label}
      aria-disabled={!other}
      onClick={() => other && go({ finding: pinOf(other.fingerprint) }, { replace: true })}
    >
      {sign}
    </button>
  );
  return (
    <article class="card finding" ref={pane} aria-labelledby="finding-title">
      <div class="buttons steps">
        <a class="button" href={linkTo({ ...rest.address, view: 'findings', finding: '' })}>
          ← List
        </a>
        <small>{at >= 0 && `${number(at + 1)} of ${number(listed.length)}`}</small>
        {stepper('Previous finding', '↑', listed[at - 1])}
        {stepper('Next finding', '↓', listed[at + 1])}
        <CopyButton text={location.href}>Copy link</CopyButton>
      </div>
      <h2 id="finding-title" tabIndex={-1}>
        {finding ? <Heading finding={finding} /> : 'This report does not have that finding'}
      </h2>
      {finding ? (
        <Body finding={finding} {...rest} />
      ) : (
        <p>The secret is gone, or the link is from a report that was made under another key.</p>
      )}
    </article>
  );
}
