/** The first view: how much there is, what to do first, and where it lies. */
import type { JSX } from 'preact';
import { pinOf } from '../../../domain/marks.js';
import type { Standing } from '../page-data.js';
import { linkTo } from './address.js';
import { Chart } from './chart.js';
import { groupsOf } from './facets.js';
import { type Contents, needsAttention, type ShownFinding, type ShownLocation } from './findings.js';
import { Legend } from './legend.js';
import type { Marks } from './marks.js';
import { Heading, StandingBadge, Tags, Where } from './parts.js';
import { number, STANDING_WORDS } from './words.js';

const MAX_FIRST = 5;
const ALWAYS_COUNTED: readonly Standing[] = ['blocking', 'to-check'];

interface Props {
  readonly findings: readonly ShownFinding[];
  readonly marks: Marks;
}

function Totals({ findings, marks }: Props): JSX.Element {
  const amounts = new Map(ALWAYS_COUNTED.map((standing) => [standing, 0]));
  for (const group of groupsOf('status', findings, marks)) amounts.set(group.value as Standing, group.findings.length);
  return (
    <ul class="totals">
      {Array.from(amounts, ([status, amount]) => (
        <li key={status}>
          <a
            class="card"
            data-word={amount > 0 ? status : ''}
            href={linkTo({ view: 'findings', status, group: status === 'rejected' ? 'reason' : '' })}
          >
            <strong>{number(amount)}</strong> <b>{STANDING_WORDS[status].name}</b>{' '}
            <small>{STANDING_WORDS[status].meaning}</small>
          </a>
        </li>
      ))}
    </ul>
  );
}

function First({ findings, marks }: Props): JSX.Element {
  const left = findings.filter(({ fingerprint }) => !marks.has(fingerprint));
  const blocking = left.filter(({ judgement }) => judgement.standing === 'blocking');
  const isBlocked = blocking.length > 0;
  const status = ALWAYS_COUNTED.join();
  return (
    <section class="card first">
      <header>
        <h2>{isBlocked ? 'Rotate first' : 'Check first'}</h2>
        <a href={linkTo({ view: 'findings', status })}>
          {left.length < findings.length
            ? `${number(findings.length - left.length)} of ${number(findings.length)} marked`
            : `Triage ${findings.length > 1 ? `all ${number(findings.length)}` : 'it'}`}
        </a>
      </header>
      {left.length === 0 && <p class="empty">All are marked. Export the marks under Findings to record them.</p>}
      <ol>
        {(isBlocked ? blocking : left).slice(0, MAX_FIRST).map((finding) => (
          <li key={finding.fingerprint} class="line">
            <a class="row" href={linkTo({ view: 'findings', status, finding: pinOf(finding.fingerprint) })}>
              <StandingBadge finding={finding} />
              <span class="what">
                <Heading finding={finding} /> <Tags finding={finding} mark={undefined} />
              </span>
              <Where location={finding.locations[0] as ShownLocation} others={finding.locationCount - 1} />
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Overview({ frame, findings, marks }: Contents & Props): JSX.Element {
  const urgent = findings.filter(needsAttention);
  const having = (...wanted: Standing[]): ShownFinding[] =>
    findings.filter(({ judgement }) => wanted.includes(judgement.standing));
  const open = { findings: having('blocking', 'to-check', 'test-data'), status: 'blocking,to-check,test-data' };
  return (
    <div class="overview">
      <Totals findings={findings} marks={marks} />
      {urgent.length > 0 && <First findings={urgent} marks={marks} />}
      <div class="charts">
        <Chart title="By kind" facet="rule" {...open} />
        {frame.isAudit ? (
          <Chart title="By repository" facet="repository" {...open} />
        ) : (
          <Chart title="By folder" facet="folder" {...open} />
        )}
        <Chart title="By age" facet="age" {...open} />
        <Chart title="Since last time" facet="change" findings={findings} status="" />
      </div>
      <Chart title="Why findings were rejected" facet="reason" findings={having('rejected')} status="rejected" />
      <Legend panel={frame.panel} />
    </div>
  );
}
