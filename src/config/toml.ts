/** Reads the TOML files that people write. An error names the file and the place, and quotes none of its content. */
import { parse, TomlError } from 'smol-toml';
import type { core, ZodType } from 'zod';
import { SecretscanError } from '../domain/errors.js';
import { readTextFile } from '../system/text.js';

function describeIssue(issue: core.$ZodIssue): string {
  const keyAt = (path: readonly PropertyKey[]): string =>
    path.reduce<string>(
      (key, part) => (typeof part === 'number' ? `${key}[${part + 1}]` : `${key && `${key}.`}${String(part)}`),
      '',
    );
  if (issue.code === 'unrecognized_keys') return `unknown key '${keyAt([...issue.path, issue.keys[0] ?? ''])}'`;
  if (issue.code === 'invalid_type' && issue.input === undefined) return `missing key '${keyAt(issue.path)}'`;
  return `'${keyAt(issue.path)}': ${issue.message}`;
}

/** `what` names the file in an error, as in "the spec". */
export function validate<T>(data: unknown, schema: ZodType<T>, what: string, path: string): T {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  // A misspelled key is both unknown and missing, and the unknown one is what the person typed.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as core.$ZodIssue);
  throw new SecretscanError('config', `${what} ${path} is invalid: ${describeIssue(issue)}`);
}

export function readToml<T>(path: string, schema: ZodType<T>, what: string, maxBytes?: number): T {
  return parseToml(readTextFile(path, what, maxBytes), schema, what, path);
}

export function parseToml<T>(text: string, schema: ZodType<T>, what: string, path: string): T {
  try {
    return validate(parse(text), schema, what, path);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = /^Invalid TOML document: (.*)/.exec(error.message)?.[1] ?? 'syntax error';
    throw new SecretscanError(
      'config',
      `${what} ${path} is not valid TOML at line ${error.line}, column ${error.column}: ${cause}`,
    );
  }
}
