/**
 * Says what the rest of a file does with the variable that holds a secret. It gives the names of calls and no other
 * text of those lines, which could hold values that no rule found.
 */
import { type Masked, type Masker, masked } from '../../domain/masked.js';
import type { GitContext } from '../../system/git/context.js';
import { decodeText } from '../../system/text.js';
import type { FoundSecret } from '../mask/secrets.js';
import { memberAt, pathAt } from '../sources/place.js';
import { SourceReader } from '../sources/read/source-reader.js';
import { isPlainName } from '../text/plain-names.js';
import { readSyntax, type Syntax } from '../text/syntax/index.js';
import { holderOf } from '../text/syntax/structure.js';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_MENTIONS = 100;
const MAX_USES = 5;
const ROLE_REACH = 200;

/** The last part of a name such as `config.db.password`, by which other lines would call it. */
const VARIABLE = /(?<![\w*-])[A-Za-z_]\w+$/;
const ROLES: readonly (readonly [RegExp, Masked])[] = [
  [/\bassert|\bexpect\(/i, masked`checked by an assertion`],
  [/\bauthorization\b|\bbearer\b/i, masked`put in an authorization header`],
  [/[=!]=/, masked`compared`],
  [/^\s*return\b/, masked`returned`],
];

function useAt(syntax: Syntax, offset: number, masker: Masker): Masked {
  if (syntax.tokenAt(offset)?.kind === 'comment') return masked`named in a comment`;
  const before = syntax.text.slice(Math.max(0, offset - ROLE_REACH), offset);
  const line =
    before.slice(before.lastIndexOf('\n') + 1) + syntax.text.slice(offset, offset + ROLE_REACH).split('\n')[0];
  const role = ROLES.find(([pattern]) => pattern.test(line))?.[1];
  const { call } = holderOf(syntax, offset);
  return (
    role ?? (call && isPlainName(call.replaceAll('->', '.')) ? masked`passed to ${masker.text(call)}` : masked`read`)
  );
}

function usesIn(syntax: Syntax, name: string, ownLine: number, masker: Masker): Masked[] {
  const mention = new RegExp(`\\b${name}\\b(?!\\s*:?=[^=])`);
  const offsets: number[] = [];
  let lineStart = 0;
  for (const [index, line] of syntax.text.split('\n').entries()) {
    const column = index + 1 === ownLine ? -1 : line.search(mention);
    if (column >= 0) offsets.push(lineStart + column);
    lineStart += line.length + 1;
  }
  const uses = offsets.slice(0, MAX_MENTIONS).map((offset) => useAt(syntax, offset, masker));
  return uses.length > 0 ? [...new Set(uses)].slice(0, MAX_USES) : [masked`not named again in this file`];
}

/** By secret id. A secret that no variable holds has no entry. */
export async function findUses(
  found: readonly FoundSecret[],
  git: GitContext,
  masker: Masker,
): Promise<Map<string, Masked[]>> {
  const reader = new SourceReader(git);
  const uses = new Map<string, Masked[]>();
  const add = async ({ secret, places: [place] }: FoundSecret): Promise<void> => {
    const name = VARIABLE.exec(secret.name ?? '')?.[0];
    const line = secret.locations[0]?.line;
    if (name === undefined || line === undefined || !place) return;
    const bytes = await reader.readWhole(place, MAX_FILE_BYTES);
    const syntax = bytes && readSyntax(decodeText(bytes), memberAt(place) ?? pathAt(place));
    // In settings a name is a key, and the same key elsewhere is another setting.
    if (syntax?.family === 'code' || syntax?.family === 'shell')
      uses.set(secret.id, usesIn(syntax, name, line, masker));
  };
  await Promise.all(found.map(add)).finally(() => reader.close());
  return uses;
}
