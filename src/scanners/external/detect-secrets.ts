import { z } from 'zod';
import { masked } from '../../domain/masked.js';
import { parseJson } from '../../system/text.js';
import { LOGGED_ERROR, MALFORMED, type Reading, type Sighting, type Tool } from './tool.js';

const REPORT = z.object({ version: z.string().optional(), results: z.record(z.string(), z.array(z.unknown())) });
const RESULT = z.object({
  type: z.string(),
  filename: z.string(),
  hashed_secret: z.string().regex(/^[\da-f]{40}$/),
  line_number: z.int().nonnegative(),
});
const TROUBLE = /\b(?:ERROR|CRITICAL)\b|^Traceback|Unable to open file/m;
const GENERIC = /High Entropy String$|^Secret Keyword$|^Basic Auth/;
const NO_CREDENTIAL = /^Public IP/;

function sightingOf({ type, filename, hashed_secret, line_number }: z.infer<typeof RESULT>): Sighting {
  return {
    file: filename,
    line: line_number,
    rule: type,
    generic: GENERIC.test(type),
    value: '',
    sha1: hashed_secret,
    parts: [],
    verified: false,
  };
}

function read(stdout: string, stderr: string): Reading {
  const report = REPORT.safeParse(parseJson(stdout)).data;
  const entries = Object.values(report?.results ?? {}).flat();
  const results = entries.flatMap((entry) => RESULT.safeParse(entry).data ?? []);
  const isWhole = report !== undefined && results.length === entries.length;
  return {
    sightings: results.filter(({ type }) => !NO_CREDENTIAL.test(type)).map(sightingOf),
    failure: TROUBLE.test(stderr) ? LOGGED_ERROR : isWhole ? undefined : MALFORMED,
    version: report?.version,
  };
}

export const detectSecrets: Tool = {
  testedVersion: masked`1.5.0`,
  args: () => [
    'scan',
    '--no-verify',
    '--all-files',
    // We read allow comments ourselves, so that they are counted and `--strict` can disregard them.
    '--disable-filter=detect_secrets.filters.allowlist.is_line_allowlisted',
    '.',
  ],
  read,
};
