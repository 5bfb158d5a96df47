/** The host that a password goes with, and who can reach it. */
import type { Hit } from '../../engine/hit.js';
import { lineAfter, lineBefore } from '../../rules/generic/line.js';
import type { Passage } from './passage.js';

/** A `bare` name, such as a container's, resolves only inside some private network. */
export type HostClass = 'local' | 'bare' | 'remote';

const URL_HOST = /^@(?:tcp\()?([\w.-]+|\[[\d:a-f]+\])/i;
const NAMED_HOST = /\b(?:server|host|data source)=(?:tcp:)?([\w.-]+)/i;
const LOCAL =
  /^(?:localhost|127\.|0\.0\.0\.0|\[::1\]|host\.docker\.internal|(?:my|some|your)?[_-]?(?:host(?:name)?|server|domain)\d?(?:\.|$))|(?:^|\.)example(?:\.|$)|\.(?:test|invalid|localhost)$/i;

function classOf(host: string | undefined): HostClass | undefined {
  if (host === undefined) return undefined;
  if (LOCAL.test(host)) return 'local';
  return host.includes('.') ? 'remote' : 'bare';
}

/** The one after it in a URL, or the one that its connection string names. */
export function ownHost({ text, match }: Hit): HostClass | undefined {
  const after = lineAfter(text, match.end);
  const found = match.form === 'url' ? URL_HOST.exec(after) : NAMED_HOST.exec(lineBefore(text, match.start) + after);
  return classOf(found?.[1]);
}

const REACH_LINES = 5;
const ADDRESS = String.raw`localhost|\d{1,3}(?:\.\d{1,3}){3}|(?:[a-z\d-]{1,63}\.){1,6}(?:com|net|org|io|co|dev|cloud|app|internal|local|lan|corp|test|invalid|example|[a-z]{2})`;
const HOST_ON_LINE = new RegExp(
  [
    String.raw`(?:host(?:name)?|server|addr(?:ess)?|endpoint)["']?\]?\s{0,40}(?:=>|[:=,]|" value=)\s{0,40}(?:["']?(${ADDRESS})|["']([a-z][\w-]{1,40})["']|([a-z][a-z\d-]{1,40})$)(?![\w.(])`,
    String.raw`:\/\/(?:[^\s@/]{1,100}@)?([a-z\d][\w.-]{1,100})`,
    String.raw`(?:\(["']|-h ?)(${ADDRESS})["' ]`,
  ].join('|'),
  'i',
);

/** The one on the nearest line that names any. */
export function nearestHost({ above, below, before, after }: Passage): HostClass | undefined {
  const lines = [`${before.slice(-200)} ${after}`];
  for (let distance = 0; distance < REACH_LINES; distance++) lines.push(above[distance] ?? '', below[distance] ?? '');
  for (const line of lines) {
    const found = HOST_ON_LINE.exec(line);
    if (found) return classOf(found.findLast((group) => group !== undefined));
  }
  return undefined;
}
