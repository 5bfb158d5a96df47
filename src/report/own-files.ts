/** The files that commands write to the out folder. Each is known by its name and by how its text begins. */
import { closeSync, existsSync, lstatSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import { describeCause, errorCode, SecretscanError } from '../domain/errors.js';
import { SCHEMA_VERSION } from '../domain/report.js';
import { readStateJson, STATE_FILE } from './state/header.js';

const HEAD_BYTES = 32 * 1024;
const LARGE_STATE_BYTES = 1024 * 1024;

const BEGINNINGS = new Map([
  ['report.md', /^# secretscan: (?:PASS|WARN|BLOCK)\b/],
  ['report.html', /^<!doctype html>.*<title>[^<]*secretscan/s],
  ['report.sarif', /^\{.*"driver": \{\s+"name": "secretscan"/s],
  [STATE_FILE, /^\{(?=.*"schemaVersion": \d).*"verdict": "/s],
  ['audit.json', /^\{(?=.*"schemaVersion": \d).*"verdict": "/s],
  ['summary.md', /^# secretscan audit: (?:PASS|WARN|BLOCK)\b/],
  ['describe.md', /^# .*\s+safe_to_publish: /],
  ['improve.md', /^# What to do: (?:PASS|WARN|BLOCK)\b/],
  ['ask.md', /^## .*\s+Asked at \S+; verdict /],
  ['.gitignore', /^\*\n$/],
]);

export const OWN_FILE_NAMES = [...BEGINNINGS.keys()];

function readPart(path: string, position = 0): string {
  const descriptor = openSync(path, 'r');
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    return head.toString('utf8', 0, readSync(descriptor, head, 0, HEAD_BYTES, position));
  } finally {
    closeSync(descriptor);
  }
}

/** Why a file is not ours, or nothing if it is ours or is not there. An empty file holds nothing to lose. */
function whyForeign(path: string): string | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const isOurs = stats.isFile() && (stats.size === 0 || BEGINNINGS.get(basename(path))?.test(readPart(path)));
    return isOurs ? undefined : 'secretscan did not write it';
  } catch (error) {
    // What is wrong with the folder is said when it is opened.
    return errorCode(error) === 'ENOTDIR' ? undefined : describeCause(error);
  }
}

export const isOwnFile = (path: string): boolean => BEGINNINGS.has(basename(path)) && whyForeign(path) === undefined;

/** Parsing it would take as much memory as the scan that wrote it. Only its last list closes with these lines. */
function isWholeLargeState(path: string): boolean {
  const { size } = lstatSync(path);
  if (size < LARGE_STATE_BYTES || !isOwnFile(path)) return false;
  const [beginning, ending] = [`{\n  "schemaVersion": ${SCHEMA_VERSION},`, '}\n  ]\n}\n'];
  return readPart(path).startsWith(beginning) && readPart(path, size - ending.length) === ending;
}

function checkFile(path: string): void {
  // A state file that we cannot read may be the only record of what an earlier scan round left open.
  if (basename(path) === STATE_FILE && existsSync(path) && lstatSync(path).isFile()) {
    if (!isWholeLargeState(path)) readStateJson(path);
    return;
  }
  const cause = whyForeign(path);
  if (cause) throw new SecretscanError('io', `cannot write ${path}: ${cause}`);
}

/** Refuses to go on if writing these would cost the user a file. */
export function checkReplaceable(...paths: readonly string[]): void {
  try {
    for (const path of paths) checkFile(path);
  } catch (error) {
    if (!(error instanceof SecretscanError)) throw error;
    throw new SecretscanError(
      error.kind,
      `${error.message}. It was left as it is: move it away, or give another --out`,
    );
  }
}
