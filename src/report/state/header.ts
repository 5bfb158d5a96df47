/** Tells a `state.json` of ours from anything else, without the validator, which a git hook has no time to load. */
import { constants } from 'node:buffer';
import { SecretscanError } from '../../domain/errors.js';
import { SCHEMA_VERSION } from '../../domain/report.js';
import { readTextFile } from '../../system/text.js';

export const STATE_FILE = 'state.json';

/** The parser's own message is not passed on, since it quotes the file. */
export function readStateJson(path: string): unknown {
  const text = readTextFile(path, 'the state file', constants.MAX_STRING_LENGTH);
  const refuse = (cause: string): SecretscanError =>
    new SecretscanError('config', `cannot use the state file ${path}: ${cause}`);
  let data: { schemaVersion?: unknown; verdict?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw refuse(text.trim() === '' ? 'it is empty' : 'it is not valid JSON, and may be cut short');
  }
  const version = data?.schemaVersion;
  if (typeof version === 'number' && version > SCHEMA_VERSION) {
    throw refuse(`it is version ${version}, from a newer secretscan; this one reads version ${SCHEMA_VERSION}`);
  }
  if (version !== SCHEMA_VERSION || typeof data?.verdict !== 'string') throw refuse('secretscan did not write it');
  return data;
}
