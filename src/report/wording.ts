/** Sentences that the formats share. They are plain text, which each format escapes. */

import type { AuditFinding } from '../domain/audit.js';
import { pathWithMember } from '../domain/paths.js';
import type { Finding, Report } from '../domain/report.js';
import type { SkipReason } from '../domain/scope.js';
import type { Location } from '../domain/secret.js';
import { gateOf, isTestData } from '../quantify/verdict.js';

const SHORT_COMMIT = 9;

export const shortCommit = (commit: string): string => commit.slice(0, SHORT_COMMIT);

export const SKIP_REASONS: Readonly<Record<SkipReason, string>> = {
  submodule: 'another repository; scan it with --target',
  'special-file': 'not a regular file',
  unreadable: 'could not be read',
  'too-deep': 'encoded in more layers than the limit',
  'too-large': 'past the size limit',
  'too-many-matches': 'past the limit on matches',
  'nested-too-deep': 'nested in more containers than the limit',
  'too-many-members': 'past the limit on members',
  'expands-too-far': 'expands past the limit',
  'too-large-to-open': 'too large to open',
  encrypted: 'encrypted',
  damaged: 'damaged, and read as far as possible',
  unsupported: 'packed in a way that cannot be opened',
  binary: 'not text, and not opened as a container',
};

/** Not `toLocaleString`, whose first call loads locale data for longer than a small scan takes. */
const grouped = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ',');

export function count(amount: number, noun: string): string {
  return `${grouped(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

function size(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function listFirst(items: readonly string[], limit: number): string {
  return items.slice(0, limit).join(', ') + (items.length > limit ? ` and ${items.length - limit} more` : '');
}

/** What an image says of a location, in brackets. Empty for any other. */
export function describeLayer({ addedBy, deletedLater }: Pick<Location, 'addedBy' | 'deletedLater'>): string {
  const parts = [addedBy && `added by ${addedBy}`, deletedLater && 'deleted by a later layer, but still in the image'];
  return parts.some(Boolean) ? ` (${parts.filter(Boolean).join('; ')})` : '';
}

export function describeLocation(location: Location): string {
  const { line, commit, inHead } = location;
  const version = inHead ? ' in HEAD' : commit ? ` in commit ${shortCommit(commit)}` : '';
  return `${pathWithMember(location)}:${line}${version}${describeLayer(location)}`;
}

export function describeScan({ scope, coverage }: Report): string {
  const { files, bytes, commits, binary, containers, stock = 0, ignored, excluded, skipped } = coverage;
  const versions = `${count(commits, 'commit')}, ${count(files, 'file version')}`;
  const what = {
    tree: `${scope.image ?? (scope.target === '-' ? 'standard input' : 'the tree')}: ${count(files, 'file')}`,
    staged: `the staged changes: ${count(files, 'file')}`,
    range: `${scope.range}: ${versions}`,
    push: `the push: ${versions}`,
    history: `all history: ${versions}`,
  }[scope.kind];
  const submodules = skipped.filter(({ reason }) => reason === 'submodule').length;
  const left = Object.entries({
    binary,
    stock,
    ignored,
    excluded,
    [submodules === 1 ? 'submodule' : 'submodules']: submodules,
    other: skipped.length - submodules,
  })
    .filter(([, amount]) => amount > 0)
    .map(([name, amount]) => `${amount} ${name}`);
  const opened = containers ? `, ${count(containers, 'container')} opened` : '';
  return `Scanned ${what}, ${size(bytes)}${opened}${left.length > 0 ? ` (skipped ${left.join(', ')})` : ''}.`;
}

/** Tells one finding from others of its rule. */
export const headingOf = ({ title, name }: Pick<Finding, 'title' | 'name'>): string =>
  name === undefined ? title : `${title}: ${name}`;

export function describeCandidates({ findings }: Report): string {
  const amounts = {
    blocking: findings.filter((finding) => gateOf(finding) === 'BLOCK').length,
    'to check': findings.filter((finding) => gateOf(finding) === 'WARN').length,
    'probably test data': findings.filter(isTestData).length,
    waived: findings.filter(({ status }) => status === 'WAIVED').length,
    rejected: findings.filter(({ status }) => status === 'REJECTED').length,
  };
  const parts = Object.entries(amounts)
    .filter(([, amount]) => amount > 0)
    .map(([name, amount]) => `${amount} ${name}`);
  return parts.length > 0 ? `Candidates: ${parts.join(', ')}.` : 'No secrets found.';
}

export function describeReviewer({ reviewer }: Report): string {
  const {
    backend,
    model,
    cheapModel,
    calls,
    inputTokens,
    outputTokens = 0,
    costUsd,
    cacheHits,
    leftToOffline,
  } = reviewer;
  if (backend === 'offline') return 'Reviewed offline; no model was used.';
  const models = [model, cheapModel].filter(Boolean).join(' and ');
  const usage = [
    count(calls, 'call'),
    cacheHits ? `${count(cacheHits, 'answer')} from the cache` : '',
    inputTokens ? `${count(inputTokens, 'token')} in and ${grouped(outputTokens)} out` : '',
    costUsd ? `$${costUsd.toFixed(4)}` : '',
  ].filter(Boolean);
  const left = leftToOffline?.length ? ` Left to the offline reviewer: ${count(leftToOffline.length, 'secret')}.` : '';
  return `Reviewed by ${backend}${models ? ` (${models})` : ''}: ${usage.join(', ')}.${left}`;
}

/** A push names its tips, and the last commit of a branch is the easy one to mend. */
function rewriteCommand(commit: string, { objects }: Report['scope']): string {
  if (objects === undefined) return '';
  return objects.includes(commit)
    ? ' (on its branch: edit, git add, git commit --amend)'
    : ` (git rebase -i ${shortCommit(commit)}^, and mark it "edit")`;
}

function removalStep({ inHead, locations }: Finding | AuditFinding, scope: Report['scope']): string {
  const { kind } = scope;
  const member = locations[0]?.member;
  if (kind === 'tree' && locations[0]?.addedBy)
    return 'Build the image again without it; a later layer that deletes it does not remove it.';
  if (kind === 'tree' && member) return 'Take it out of what the file was made from, and make the file again.';
  if (kind === 'tree') return 'Move it out of the file, into the environment or a secret store.';
  if (kind === 'staged') return 'Take it out of the file and stage the file again.';
  if (kind === 'history')
    return inHead
      ? 'It is still in HEAD: remove it there, then from history.'
      : 'It is gone from HEAD, but every clone still has it.';
  const commit = locations.find((location) => location.commit)?.commit;
  return commit
    ? `Rewrite commit ${shortCommit(commit)} without it${rewriteCommand(commit, scope)}; a later commit that deletes it still publishes it.`
    : 'Make the tag again without it.';
}

export function nextStep(finding: Finding | AuditFinding, { scope }: Pick<Report, 'scope'>): string {
  if (gateOf(finding) === 'PASS') return 'Nothing, if it is only a fixture.';
  const removal = removalStep(finding, scope);
  if (finding.kind === 'pii') return `Replace it with made-up data. ${scope.kind === 'tree' ? '' : removal}`.trim();
  const where = finding.revokeUrl ? ` at ${finding.revokeUrl}` : '';
  const lead = gateOf(finding) === 'BLOCK' ? '' : 'Check whether it is real. If so: ';
  return `${lead}${removal} ${scope.kind === 'history' ? 'Rotate it' : 'If it was ever shared, rotate it'}${where}${where ? '' : '.'}`;
}
