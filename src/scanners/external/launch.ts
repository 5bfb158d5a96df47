/** Starts a tool with a deadline and a cleaned environment, and says in our own words how it ended. */
import { SecretscanError } from '../../domain/errors.js';
import { type Masked, masked } from '../../domain/masked.js';
import { type GroupResult, MAX_OUTPUT_BYTES } from '../../system/process-group.js';
import type { Tool } from './tool.js';

const BASE_SECONDS = 60;
/** Ample for detect-secrets, the slowest, on a busy machine. */
const SECONDS_PER_MIB = 30;
/** What a program needs to start, also through a version manager's shim. No credential, and nothing of git's or a hook's. */
const INHERITED =
  /^(?:PATH|HOME|USER|XDG_(?:CACHE|CONFIG|DATA)_HOME|PYTHONUSERBASE|PYENV_(?:ROOT|VERSION)|(?:ASDF|MISE)_(?:DATA_DIR|\w+_VERSION)|SYSTEMROOT|USERPROFILE|(?:LOCAL)?APPDATA)$/i;
const FOR_VERIFYING = /^(?:(?:HTTPS?|ALL|NO)_PROXY|SSL_CERT_(?:FILE|DIR))$/i;
const UNKNOWN_FLAG = /unknown (?:long |short |shorthand )?flag|unknown command|unrecognized arguments/;

export function environmentFor(temporaryFolder: string, verifies: boolean): Record<string, string | undefined> {
  const kept = Object.entries(process.env).filter(
    ([name]) => INHERITED.test(name) || (verifies && FOR_VERIFYING.test(name)),
  );
  const temporary = ['TMPDIR', 'TMP', 'TEMP'].map((name) => [name, temporaryFolder]);
  return { ...Object.fromEntries([...kept, ...temporary]), PYTHONUTF8: '1', NO_COLOR: '1' };
}

/** Returns the seconds that a tool gets for so many bytes. */
export function readDeadline(): (bytes: number) => number {
  const setting = process.env.SECRETSCAN_SCANNER_TIMEOUT;
  if (!setting) return (bytes) => Math.round(BASE_SECONDS + (SECONDS_PER_MIB * bytes) / 2 ** 20);
  if (Number(setting) > 0) return () => Number(setting);
  throw new SecretscanError('config', 'SECRETSCAN_SCANNER_TIMEOUT must be a number of seconds above 0');
}

export function failureOf({ ending, exitCode, stderr }: GroupResult, tool: Tool, seconds: number): Masked | undefined {
  switch (ending) {
    case 'timeout':
      return masked`it did not finish in ${seconds} s (SECRETSCAN_SCANNER_TIMEOUT sets the limit)`;
    case 'overflow':
      return masked`it printed more than ${MAX_OUTPUT_BYTES / 2 ** 20} MiB`;
    case 'not-started':
      return masked`it could not be started`;
    case 'signal':
      return masked`it crashed or was killed`;
    case 'exit':
      if (exitCode === 0) return undefined;
      return UNKNOWN_FLAG.test(stderr)
        ? masked`it does not know a flag that we pass; version ${tool.testedVersion} is known to work`
        : masked`it ended with exit code ${exitCode ?? 0}`;
  }
}

/** Only a number is taken from what a tool prints. A build from source may have none. */
export function versionIn(text: string): string {
  return /(?<![\w.])v?(\d{1,3}\.\d{1,3}\.\d{1,3})(?![\w.])/.exec(text)?.[1] ?? 'unknown';
}
