/** The part of the page about what has changed since the last scan round or audit. */
import { pinOf } from '../../domain/marks.js';
import type { Finding, PriorResult, Report } from '../../domain/report.js';
import { newFindings } from '../run-wording.js';
import { describeLocation, headingOf } from '../wording.js';
import { badge, html, link, type Markup, type Row, section } from './markup.js';
import type { Change } from './page-data.js';

/** What is still open is among the findings too, so it comes last and is the first to be cut. */
const ORDER: readonly Change['word'][] = ['Fixed', 'Rotated', 'Waived', 'Unknown', 'New', 'Still open'];
const WORDS = { STILL_OPEN: 'Still open', UNKNOWN: 'Unknown', ROTATED: 'Rotated', FIXED: 'Fixed' } as const;
export const NEW: Change = { word: 'New', reason: 'It was not open last time.' };

export interface ChangedSecret {
  readonly change: Change;
  readonly secret: Pick<Finding, 'id' | 'title' | 'name'>;
  readonly where: string;
  /** That of its finding, if it has one now. */
  readonly fingerprint?: string;
}

function changeOf({ status, reason }: PriorResult, now: Finding | undefined): Change {
  return { word: status === 'STILL_OPEN' && now?.status === 'WAIVED' ? 'Waived' : WORDS[status], reason };
}

function changedSecrets(report: Report): ChangedSecret[] {
  if (report.round === 1) return [];
  const findings = new Map<string | undefined, Finding>(report.findings.map((finding) => [finding.id, finding]));
  const changed = (change: Change, secret: Finding | PriorResult, now: Finding | undefined): ChangedSecret => ({
    change,
    secret,
    where: secret.locations.slice(0, 1).map(describeLocation).join(),
    fingerprint: now?.fingerprint,
  });
  return [
    ...report.prior.map((result) => {
      const now = findings.get(result.finding);
      return changed(changeOf(result, now), now ?? result, now);
    }),
    ...newFindings(report).map((finding) => changed(NEW, finding, finding)),
  ];
}

/** By fingerprint, for the secrets that are findings now. */
export function byFingerprint(secrets: readonly ChangedSecret[]): Map<string | undefined, Change> {
  return new Map(secrets.map(({ fingerprint, change }) => [fingerprint, change]));
}

export function changeSection(title: string, secrets: readonly ChangedSecret[]): Markup {
  const groups = ORDER.map((word) => ({ word, members: secrets.filter(({ change }) => change.word === word) }));
  const amounts = groups.flatMap(({ word, members }) =>
    members.length > 0 ? `${members.length} ${word.toLowerCase()}` : [],
  );
  const rowOf = ({ change, secret, where, fingerprint }: ChangedSecret): Row => [
    badge(change.word),
    html`${link(headingOf(secret), fingerprint && `#view=findings&finding=${pinOf(fingerprint)}`)}<small>${secret.id}</small>`,
    html`<code>${where}</code>`,
    change.reason ?? '',
  ];
  const rows = groups.flatMap(({ members }) => members.map(rowOf));
  return section(title, ['Change', 'What', 'Where', 'Why'], rows, [`${amounts.join(', ') || 'Nothing has changed'}.`]);
}

export const changesOf = (report: Report): Map<string | undefined, Change> => byFingerprint(changedSecrets(report));

export const sinceLastRound = (report: Report): Markup =>
  report.round === 1 ? html`` : changeSection('Since last round', changedSecrets(report));
