/**
 * Says what the rest of a file does with the variable that holds a secret. It gives the names of calls and no other
 * text of those lines, which could hold values that no rule found.
 */
import { type Masked, type Masker, masked } from '../../domain/masked.js';
import type { GitContext } from '../../system/git/context.js';
import { decodeText } from '../../system/text.js';
import type { FoundSecret } from '../mask/secrets.js';
import { SourceReader } from '../sources/read/source-reader.js';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_MENTIONS = 100;
const MAX_USES = 5;
/** How far before a mention its call may open. */
const REACH = 400;

const ASSIGNED_NAME = /([A-Za-z_]\w{1,60})\s*(?::\s*[\w&]+\s*)?:?=\s*[bru]?["'`]?\[SECRET\]/;
const CALLEE = /(?<![\w.])[A-Za-z_][\w.]{0,60}$/;
const QUOTED = /"[^"\n]*"|'[^'\n]*'/g;
const KEYWORD = /^(?:if|elif|while|for|switch|return|and|or|not|in)$/;
const ROLES: readonly (readonly [RegExp, Masked])[] = [
  [/^\s*(?:#|\/\/|\*)/, masked`named in a comment`],
  [/\bassert|\bexpect\(/i, masked`checked by an assertion`],
  [/\bauthorization\b|\bbearer\b/i, masked`put in an authorization header`],
  [/[=!]=/, masked`compared`],
  [/^\s*return\b/, masked`returned`],
];

function enclosingCall(before: string): string | undefined {
  const code = before.replace(QUOTED, '""');
  let depth = 0;
  for (let at = code.length - 1; at >= 0; at--) {
    if (code[at] === ')') depth++;
    else if (code[at] === '(' && depth-- === 0) return CALLEE.exec(code.slice(0, at))?.[0];
  }
  return undefined;
}

function usesIn(text: string, name: string, ownLine: number, masker: Masker): Masked[] {
  const lines = text.split('\n');
  const mention = new RegExp(`\\b${name}\\b(?!\\s*:?=[^=])`);
  const uses = lines
    .flatMap((line, index) => (index + 1 !== ownLine && mention.test(line) ? [index] : []))
    .slice(0, MAX_MENTIONS)
    .map((index) => {
      const line = lines[index] as string;
      const before = [...lines.slice(Math.max(0, index - 5), index), line.slice(0, line.search(mention))].join('\n');
      const callee = enclosingCall(before.slice(-REACH).replace(before.length > REACH ? /^\S*/ : /^/, ''));
      const role = ROLES.find(([pattern]) => pattern.test(line))?.[1];
      return role ?? (callee && !KEYWORD.test(callee) ? masked`passed to ${masker.text(callee)}` : masked`read`);
    });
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
    const name = ASSIGNED_NAME.exec(secret.context)?.[1];
    const line = secret.locations[0]?.line;
    if (name === undefined || line === undefined || !place) return;
    const bytes = await reader.readWhole(place, MAX_FILE_BYTES);
    if (bytes) uses.set(secret.id, usesIn(decodeText(bytes), name, line, masker));
  };
  await Promise.all(found.map(add)).finally(() => reader.close());
  return uses;
}
