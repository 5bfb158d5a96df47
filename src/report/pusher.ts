/** What a server tells the person who pushed. It names nothing of the server's own, such as a path. */
import type { Finding, Report } from '../domain/report.js';
import { WAIVER_FILE } from '../domain/settings.js';
import { gateOf, isGating, sortFindings } from '../quantify/verdict.js';
import { plainLine } from './escape.js';
import { describeLocation, headingOf, listFirst, nextStep } from './wording.js';

export interface PusherOptions {
  readonly isRefused: boolean;
  readonly hasBrokenConfig: boolean;
  /** The server disregards the repository's waivers. */
  readonly strict: boolean;
}

const LISTED = 10;
const PLACES_LISTED = 3;
const BROKEN_CONFIG =
  "secretscan: the default branch's settings or waivers cannot be read, so none counted. 'secretscan scan' in a clone says why.";

function describeFinding(finding: Finding, report: Report, isRefused: boolean): string[] {
  const step = isRefused ? nextStep(finding, report) : 'It is on the server now. If it is real, rotate it.';
  return [
    `${gateOf(finding).padEnd(5)} ${headingOf(finding)}  ${finding.preview}`,
    `      ${listFirst(finding.locations.map(describeLocation), PLACES_LISTED)}`,
    `      ${step}`,
  ];
}

function waysToWaive(strict: boolean): string[] {
  if (strict) return ["If one is no secret, ask the server's administrator: this server takes no waivers."];
  return [
    "If one is no secret, run 'secretscan pre-push' in your clone, and then the waive command that it prints.",
    `Get ${WAIVER_FILE} onto the default branch first, without the rest: a push cannot excuse itself.`,
  ];
}

/** Empty for a push that passes. */
export function renderForPusher(report: Report, { isRefused, hasBrokenConfig, strict }: PusherOptions): string {
  const findings = sortFindings(report.findings.filter(isGating));
  const failed = report.checks.filter(({ status }) => status === 'FAIL');
  const details = [
    `secretscan: ${isRefused ? 'this push is refused, and nothing of it was stored' : 'this push needs a look'}.`,
    ...findings.slice(0, LISTED).flatMap((finding) => describeFinding(finding, report, isRefused)),
    ...(findings.length > LISTED ? [`and ${findings.length - LISTED} more`] : []),
    ...failed.flatMap(({ paths, detail }) => [`BLOCK ${listFirst(paths, LISTED)}`, `      ${detail}`]),
    ...report.policies.filter(({ status }) => status === 'VIOLATED').map(({ policy }) => `Against policy: ${policy}`),
    ...report.gaps.map((gap) => `Not checked in full. ${gap}`),
    ...(isRefused && findings.length + failed.length > 0 ? waysToWaive(strict) : []),
    `verdict=${report.verdict}`,
  ];
  const lines = [...(hasBrokenConfig ? [BROKEN_CONFIG] : []), ...(report.verdict === 'PASS' ? [] : details)];
  return lines.map((line) => `${plainLine(line)}\n`).join('');
}
