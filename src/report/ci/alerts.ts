/** What the formats for CI have in common: one alert for each place that a person has to look at. */
import { isFile, pathWithMember, STANDARD_INPUT } from '../../domain/paths.js';
import { type CheckResult, type Finding, isOpen, type Report } from '../../domain/report.js';
import type { Severity } from '../../domain/review.js';
import type { Location } from '../../domain/secret.js';
import { alertSeverityOf, FAILED_CHECK_SEVERITY, isGating } from '../../quantify/verdict.js';
import { describeLayer, headingOf, nextStep, shortCommit } from '../wording.js';

export interface CiOptions {
  /** The target's folder within the repository: empty, or ending in `/`. CI hosts take paths from the top. */
  readonly prefix: string;
  /** The commit that is checked out. */
  readonly head: string | undefined;
  /** Include what is probably test data, as the terminal does. */
  readonly verbose: boolean;
}

export interface Alert {
  /** 32 hex digits. It hashes only what the report shows, and no line number, so it survives edits and machines. */
  readonly key: string;
  readonly ruleId: string;
  readonly title: string;
  /** P0 exactly when it blocks. */
  readonly severity: Severity;
  /** Plain text, which each format escapes. */
  readonly message: string;
  readonly remedy: string;
  readonly path: string;
  /** False for a commit or tag message, whose `path` is only a name. */
  readonly inFile: boolean;
  /** Inside a container. The line is then 1, and the message has the member's own. */
  readonly member?: string | undefined;
  readonly line: number;
  readonly column: number;
  readonly commit?: string;
  /** Absent for a file that fails a check. */
  readonly finding?: Finding;
}

type Draft = Omit<Alert, 'key'> & { readonly isFurtherPlace: boolean };

const CHECK_TITLES: Readonly<Record<string, string>> = {
  gitignore_coverage: 'Sensitive file that git does not ignore',
  tracked_sensitive_files: 'Sensitive file that git tracks',
};

/** History has a value at one path in many commits. The one in HEAD stands for them, else the earliest. */
function distinctPlaces(locations: readonly Location[]): Location[] {
  const inHead = new Set(locations.filter((location) => location.inHead).map(({ path }) => path));
  const seen = new Set<string>();
  return locations.filter(
    (location) =>
      (location.inHead || !inHead.has(location.path)) &&
      seen.size <
        seen.add(
          `${pathWithMember(location)}\0${location.line}\0${location.column}\0${!isFile(location.path) && location.commit}`,
        ).size,
  );
}

function findingAlerts(finding: Finding, report: Report, prefix: string): Draft[] {
  const { id, ruleId, title, preview, reason } = finding;
  const severity = alertSeverityOf(finding);
  const remedy = nextStep(finding, report);
  return distinctPlaces(finding.locations).map((location, index) => {
    const { path, member, commit } = location;
    // A host can show only the container, and a member's line is no line of that.
    const { line, column } = member === undefined ? location : { line: 1, column: 1 };
    const inside = member === undefined ? '' : ` at ${member}:${location.line}${describeLayer(location)}`;
    const inFile = isFile(path);
    const where = `${inside}${inFile ? '' : ` in ${path === STANDARD_INPUT ? '' : 'a '}${path.slice(1, -1)}`}${commit ? `, commit ${shortCommit(commit)}` : ''}`;
    const message = `${headingOf(finding)} ${preview}${where}, id ${id}. ${reason}`;
    const place = { path: inFile ? prefix + path : path, member, inFile, line, column, commit };
    return { ruleId, title, severity, message, remedy, ...place, finding, isFurtherPlace: index > 0 };
  });
}

function checkAlerts({ id, detail, paths }: CheckResult, prefix: string): Draft[] {
  const title = CHECK_TITLES[id] ?? id;
  const common = { ruleId: id, title, severity: FAILED_CHECK_SEVERITY, message: `${title}.`, remedy: detail } as const;
  return paths.map((path) => ({
    ...common,
    path: prefix + path,
    inFile: true,
    line: 1,
    column: 1,
    isFurtherPlace: false,
  }));
}

/** Alerts that look alike are told apart by their order in the file. */
function withKeys(drafts: readonly Draft[]): Alert[] {
  // Not imported, since loading it would slow every hook.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const repeats = new Map<string, number>();
  const keys = new Map<Draft, string>();
  for (const draft of drafts.toSorted((a, b) => a.line - b.line || a.column - b.column)) {
    const name = `${draft.ruleId}\0${draft.finding?.preview ?? ''}\0${draft.path}`;
    const repeat = repeats.get(name) ?? 0;
    repeats.set(name, repeat + 1);
    keys.set(draft, createHash('sha256').update(`${name}\0${repeat}`).digest('hex').slice(0, 32));
  }
  return drafts.map((draft) => ({ ...draft, key: keys.get(draft) as string }));
}

/** The worst first, and each secret once before any comes again, so that a host's limit cuts what matters least. */
export function alertsOf(report: Report, { prefix, verbose }: CiOptions): Alert[] {
  const drafts = [
    ...report.findings.filter(verbose ? isOpen : isGating).flatMap((finding) => findingAlerts(finding, report, prefix)),
    ...report.checks.filter(({ status }) => status === 'FAIL').flatMap((check) => checkAlerts(check, prefix)),
  ];
  const rank = ({ isFurtherPlace, severity }: Draft): number => 10 * Number(isFurtherPlace) + Number(severity[1]);
  return withKeys(drafts.sort((a, b) => rank(a) - rank(b)));
}
