/** gitleaks, and betterleaks, which keeps its flags and its report. */

import { readdirSync } from 'node:fs';
import { z } from 'zod';
import { masked } from '../../domain/masked.js';
import { parseJson } from '../../system/text.js';
import { LOGGED_ERROR, MALFORMED, type Reading, type Sighting, type Tool, type ToolSettings } from './tool.js';

const MAX_NAMED_ENTRIES = 1000;
const PART_SETS = z.array(z.object({ components: z.array(z.object({ Secret: z.string() })) })).nullish();
const FINDING = z.object({
  RuleID: z.string(),
  File: z.string(),
  StartLine: z.int().nonnegative(),
  Secret: z.string(),
  CaptureGroups: z.record(z.string(), z.string()).nullish(),
  ComponentSets: PART_SETS,
  /** What betterleaks 1.7 calls them. */
  RequiredSets: PART_SETS,
});
/** betterleaks prints `null` for a clean scan. */
const REPORT = z.array(z.unknown()).nullable();
/** Both exit 0 after an error, and only warn of a file that they could not open. A level may be in colour. */
const TROUBLE = /(?:^|[\sm])(?:ERR|FTL|PNC)\b|WRN\b.* (?:skipping|partial scan|issue reading)/m;

function sightingOf({
  RuleID,
  File,
  StartLine,
  Secret,
  CaptureGroups,
  ComponentSets,
  RequiredSets,
}: z.infer<typeof FINDING>): Sighting {
  const required = (ComponentSets ?? RequiredSets ?? []).flatMap(({ components }) =>
    components.map((part) => part.Secret),
  );
  return {
    file: File,
    line: StartLine,
    rule: RuleID,
    generic: RuleID.startsWith('generic-'),
    value: Secret,
    parts: [...required, ...Object.values(CaptureGroups ?? {}).filter((group) => !Secret.includes(group))],
    verified: false,
  };
}

function read(stdout: string, stderr: string): Reading {
  const report = REPORT.safeParse(parseJson(stdout)).data;
  const findings = (report ?? []).flatMap((entry) => FINDING.safeParse(entry).data ?? []);
  const isWhole = report !== undefined && findings.length === (report?.length ?? 0);
  return {
    sightings: findings.map(sightingOf),
    failure: TROUBLE.test(stderr) ? LOGGED_ERROR : isWhole ? undefined : MALFORMED,
  };
}

function flags({ config }: ToolSettings): string[] {
  return [
    '--report-format=json',
    '--report-path=-',
    '--exit-code=0',
    '--no-banner',
    '--no-color',
    // We read allow comments ourselves, so that they are counted and `--strict` can disregard them.
    '--ignore-gitleaks-allow',
    ...(config === undefined ? [] : [`--config=${config}`]),
  ];
}

/** Given `.`, betterleaks calls a file `./src/a.js`, and a config's `^src/` would not match it. */
function entriesFor({ folder, config }: ToolSettings): string[] {
  const entries = config === undefined ? [] : readdirSync(folder);
  return entries.length > 0 && entries.length <= MAX_NAMED_ENTRIES ? entries : ['.'];
}

export const gitleaks: Tool = {
  testedVersion: masked`8.30.1`,
  // Its own scan of a history gives them none, and its time goes by the byte.
  contextLines: 2,
  args: (settings) => ['dir', ...flags(settings), '.'],
  read,
};

export const betterleaks: Tool = {
  testedVersion: masked`1.10.1`,
  // The copy holds only text, but a text file may be named like an archive.
  args: (settings) => ['dir', ...flags(settings), '--max-archive-depth=0', '--', ...entriesFor(settings)],
  read,
};
