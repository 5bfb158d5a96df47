/** A repository's config and ignore file for gitleaks or betterleaks. */
import { writeFileSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { parse, stringify, TomlError, type TomlTable } from 'smol-toml';
import { SecretscanError } from '../../domain/errors.js';
import { type Masked, masked } from '../../domain/masked.js';
import type { ToolName } from './choose.js';

/** Gives the text of a file at the top of the repository, if it is there. */
export type SettingsReader = (name: string) => Promise<string | undefined>;

export interface SettingsFile {
  readonly name: Masked;
  readonly text: string;
}

/** A fault in the settings fails only the tool that they are for. */
export class ToolFailure extends Error {
  readonly reason: Masked;

  constructor(reason: Masked) {
    super(reason);
    this.reason = reason;
  }
}

/** The first that exists counts. */
const FILES: Partial<Record<ToolName, Record<'config' | 'ignore', readonly Masked[]>>> = {
  gitleaks: { config: [masked`.gitleaks.toml`], ignore: [masked`.gitleaksignore`] },
  betterleaks: {
    config: [masked`.betterleaks.toml`, masked`.gitleaks.toml`],
    ignore: [masked`.betterleaksignore`, masked`.gitleaksignore`],
  },
};
/** gitleaks follows `extend.path` this often. */
const MAX_EXTEND_DEPTH = 2;

async function readOrFail(read: SettingsReader, path: string, shown: Masked): Promise<string | undefined> {
  try {
    return await read(path);
  } catch (error) {
    throw error instanceof SecretscanError ? new ToolFailure(masked`${shown} could not be read`) : error;
  }
}

export async function findSettings(
  tool: ToolName,
  kind: 'config' | 'ignore',
  read: SettingsReader,
): Promise<SettingsFile | undefined> {
  for (const name of FILES[tool]?.[kind] ?? []) {
    const text = await readOrFail(read, name, name);
    if (text !== undefined) return { name, text };
  }
  return undefined;
}

function parseConfig({ name, text }: SettingsFile): TomlTable {
  try {
    return parse(text, { integersAsBigInt: true });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new ToolFailure(masked`${name} is not valid TOML at line ${error.line}, column ${error.column}`);
  }
}

/** gitleaks reads keys in any case. */
const keyIn = (table: object, wanted: string): string =>
  Object.keys(table).find((key) => key.toLowerCase() === wanted) ?? wanted;

/**
 * Copies a config into `folder`, and returns the copy's path. What it extends is copied too: left to the tool, that
 * would be looked for among the scanned files, where it is absent or is the very change under review.
 */
export async function copyConfig(file: SettingsFile, read: SettingsReader, folder: string, depth = 0): Promise<string> {
  const config = parseConfig(file);
  const extend = (config[keyIn(config, 'extend')] ?? {}) as TomlTable;
  const key = keyIn(extend, 'path');
  const path = extend[key];
  let { text } = file;
  if (typeof path === 'string' && path !== '' && !isAbsolute(path) && depth < MAX_EXTEND_DEPTH) {
    const name = masked`the file that ${file.name} extends`;
    const base = await readOrFail(read, posix.normalize(path), name);
    if (base === undefined) throw new ToolFailure(masked`${name} does not exist`);
    extend[key] = await copyConfig({ name, text: base }, read, folder, depth + 1);
    text = stringify(config, { numbersAsFloat: true });
  }
  const copy = join(folder, `config-${depth}.toml`);
  writeFileSync(copy, text, { mode: 0o600 });
  return copy;
}

export interface Entry {
  readonly path: string;
  readonly commit: string | undefined;
  readonly rule: string;
  readonly line: number;
  readonly value: string;
}

/**
 * We apply the ignore file ourselves, because a tool that scans a copy knows no commits. An entry for a commit also
 * covers the value in the file's other versions, which gitleaks would not have met, as it reads only added lines.
 */
export function withoutIgnored<T>(results: readonly T[], entryOf: (result: T) => Entry, text: string): T[] {
  const ignored = new Set(text.split('\n').map((line) => line.trim().replaceAll('\\', '/').replace(/^\.\//, '')));
  const position = ({ path, rule, line }: Entry): string => `${path}:${rule}:${line}`;
  const identity = ({ path, rule, value }: Entry): string => `${path}\0${rule}\0${value}`;
  const byCommit = results
    .map(entryOf)
    .filter((entry) => entry.commit && ignored.has(`${entry.commit}:${position(entry)}`));
  const values = new Set(byCommit.map(identity));
  return results.filter((result) => !ignored.has(position(entryOf(result))) && !values.has(identity(entryOf(result))));
}
