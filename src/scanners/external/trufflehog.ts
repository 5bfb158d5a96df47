import { z } from 'zod';
import { masked } from '../../domain/masked.js';
import { parseJson } from '../../system/text.js';
import { LOGGED_ERROR, MALFORMED, passwordInUrl, type Reading, type Sighting, type Tool } from './tool.js';

/** `Redacted` and `ExtraData` can hold a secret or an account's details, and are never read. */
const RESULT = z.object({
  SourceMetadata: z.object({
    Data: z.object({ Filesystem: z.object({ file: z.string(), line: z.int().nonnegative().default(0) }) }),
  }),
  DetectorName: z.string(),
  Verified: z.boolean(),
  Raw: z.string(),
  RawV2: z.string().nullish(),
  SecretParts: z.record(z.string(), z.string()).nullish(),
});
/** It exits 0 after an error, and when a signal stops it. */
const TROUBLE = /"level": ?"(?:error|fatal|d?panic)"|"msg": ?"Received signal/;
const VERSION = /"trufflehog_version": ?"([^"]*)"/;

/** `RawV2` joins the parts, with or without a separator. Releases before 3.95.7 have no `SecretParts`. */
function otherParts({ Raw, RawV2, SecretParts }: z.infer<typeof RESULT>): string[] {
  // A URL's other parts are its user, host and path.
  if (passwordInUrl(Raw) !== undefined) return [];
  const joined = Raw && RawV2?.includes(Raw) ? RawV2.split(Raw).map((rest) => rest.replace(/^[:;]|[:;]$/g, '')) : [];
  return [...Object.values(SecretParts ?? {}), ...joined];
}

function sightingOf(result: z.infer<typeof RESULT>): Sighting {
  const { file, line } = result.SourceMetadata.Data.Filesystem;
  return {
    file,
    line,
    rule: result.DetectorName,
    generic: false,
    value: result.Raw || (result.RawV2 ?? ''),
    parts: otherParts(result),
    verified: result.Verified,
  };
}

function read(stdout: string, stderr: string): Reading {
  const lines = stdout.split('\n').filter((line) => line.trim() !== '');
  const results = lines.flatMap((line) => RESULT.safeParse(parseJson(line)).data ?? []);
  return {
    sightings: results.map(sightingOf),
    failure: TROUBLE.test(stderr) ? LOGGED_ERROR : results.length === lines.length ? undefined : MALFORMED,
    version: VERSION.exec(stderr)?.[1],
  };
}

export const trufflehog: Tool = {
  testedVersion: masked`3.97.0`,
  args: ({ verify }) => [
    'filesystem',
    '.',
    '--json',
    '--no-update',
    // It would drop an unverified value that holds a word. Then a value that it wrongly verified could not be found
    // again, and so not waived, without being sent to its provider once more.
    '--results=verified,unknown,unverified,filtered_unverified',
    ...(verify ? [] : ['--no-verification']),
  ],
  read,
};
