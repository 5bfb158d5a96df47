/** Many findings of one kind in one folder are one thing to decide, and get one entry. */

import { groupBy } from '../../domain/collections.js';
import { isFile } from '../../domain/paths.js';
import type { Finding } from '../../domain/report.js';
import { gateOf } from '../../quantify/verdict.js';
import { shellWord } from '../escape.js';
import { count } from '../wording.js';

const MIN_GROUP_SIZE = 4;

/** Empty for the top folder. */
export function folderOf({ locations: [first] }: Finding): string {
  return first?.path.slice(0, Math.max(0, first.path.lastIndexOf('/'))) ?? '';
}

/** Keys of all algorithms are one kind. */
const kindOf = ({ kind, ruleId }: Finding): string => (kind === 'private-key' ? kind : ruleId);

/** In the order of their first findings. A finding that stays alone is a group of one. */
export function groupFindings(findings: readonly Finding[]): Finding[][] {
  const keyOf = (one: Finding): string =>
    isFile(one.locations[0]?.path ?? '') ? `${gateOf(one)} ${kindOf(one)} ${folderOf(one)}` : one.id;
  const alike = groupBy(findings, keyOf);
  const isGrouped = (one: Finding): boolean => (alike.get(keyOf(one))?.length ?? 0) >= MIN_GROUP_SIZE;
  return [...groupBy(findings, (one) => (isGrouped(one) ? keyOf(one) : one.id)).values()];
}

/** Such as "14 private keys in test/certs". */
export function describeGroup(group: readonly Finding[]): string {
  const first = group[0] as Finding;
  const isNoun = first.kind === 'provider' && / (?:key|token|secret|password|URL|ID|id)$/.test(first.title);
  const what =
    first.kind === 'private-key'
      ? count(group.length, 'private key')
      : isNoun
        ? count(group.length, first.title)
        : `${count(group.length, 'finding')} of "${first.title}"`;
  return `${what} in ${folderOf(first) || 'the top folder'}`;
}

export function waiveFolderCommand(folder: string, out: string | undefined): string {
  const glob = `./${folder.replace(/[\\*?[\]]/g, '\\$&')}/`;
  return `secretscan waive --path ${shellWord(glob)} --reason "..."${out === undefined ? '' : ` --out ${shellWord(out)}`}`;
}
