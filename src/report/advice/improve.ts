/** `improve.md`: what to do, in the order that keeps the damage least. Rotation comes first, as nothing else undoes a leak. */

import type { Masked } from '../../domain/masked.js';
import { isFile } from '../../domain/paths.js';
import { type Finding, isOpen, type Report } from '../../domain/report.js';
import { gateOf, isGating } from '../../quantify/verdict.js';
import { markdownBlock, markdownCode, markdownText, shellWord } from '../escape.js';
import { count, describeLocation, describeReviewer, describeScan, listFirst } from '../wording.js';
import { FORGET_RECIPE, type History, ignoreRecipe, isNameable, pathsToDrop, scrubRecipe } from './improve-recipes.js';

export interface Situation {
  /** Those that must be ignored, from the top of the repository. */
  readonly files: readonly Masked[];
  /** Absent outside git, and if it could not be searched. */
  readonly history: History | undefined;
}

type Step = readonly [title: string, ...blocks: string[]];

const MAX_PLACES = 5;
const MAX_LISTED = 200;

const shell = (commands: string): string => markdownBlock(commands, 'sh');

const firstFew = (items: readonly string[]): string => listFirst([...new Set(items)].map(markdownCode), MAX_PLACES);

function list(findings: readonly Finding[], advise: (finding: Finding) => string): string {
  const lines = findings
    .slice(0, MAX_LISTED)
    .map((finding) => `- **${markdownText(finding.title)}** (${finding.id}): ${advise(finding)}`);
  return [...lines, ...(findings.length > MAX_LISTED ? [`- And ${findings.length - MAX_LISTED} more.`] : [])].join(
    '\n',
  );
}

function rotation(finding: Finding): string {
  const { kind, revokeUrl, preview, locations } = finding;
  const which = `${markdownCode(preview)} in ${firstFew(locations.map(({ path }) => path))}.`;
  const doubt = gateOf(finding) === 'BLOCK' ? '' : ' Check first whether it is real.';
  if (kind === 'pii')
    return `${which}${doubt} Personal data cannot be rotated: if it was shared, tell whoever answers for privacy.`;
  if (revokeUrl) return `${which}${doubt} Revoke it at <${revokeUrl}>, and issue a new one.`;
  return kind === 'private-key'
    ? `${which}${doubt} Make a new key, and withdraw this one's public key or certificate wherever it is trusted.`
    : `${which}${doubt} Change it in the service that accepts it.`;
}

function rotateStep(secrets: readonly Finding[]): Step[] {
  if (secrets.length === 0) return [];
  const why = 'Whoever has a copy can use a credential until it is revoked, whatever you do to the repository.';
  return [['Rotate', `${why} Then look in the provider's logs for use that was not yours.`, list(secrets, rotation)]];
}

function removeStep(secrets: readonly Finding[], { scope }: Report): Step[] {
  const current = ({ locations }: Finding): string[] =>
    locations.filter(({ path, inHead }) => (scope.kind === 'history' ? inHead : isFile(path))).map(describeLocation);
  const present = secrets.filter((finding) => current(finding).length > 0);
  if (present.length === 0) return [];
  const how = 'Read each value from the environment or a secret store, and put made-up data in place of personal data.';
  return [['Take the values out of the files', how, list(present, (finding) => firstFew(current(finding)))]];
}

function byHand(paths: readonly string[]): string[] {
  const unnameable = paths.filter((path) => !isNameable(path));
  return unnameable.length > 0 ? [`No command here can name ${firstFew(unnameable)}; do that part by hand.`] : [];
}

function ignoreStep(files: readonly string[]): Step[] {
  if (files.length === 0) return [];
  const nameable = files.filter(isNameable);
  const commands = nameable.length > 0 ? [shell(ignoreRecipe(nameable))] : [];
  return [
    ['Ignore the files that hold secrets', 'They stay on your disk. Commit the change.', ...commands, ...byHand(files)],
  ];
}

function rewriting(history: History): string[] {
  const { refs, commits } = history;
  const dropped = pathsToDrop(history);
  const recipe = scrubRecipe(history);
  if (recipe === '') return byHand([...dropped, ...refs]);
  return [
    `This rewrites ${count(commits, 'commit')}, on ${firstFew(refs)}. Other commits keep their ids, and the remotes stay.` +
      (dropped.length > 0 ? ` It leaves out all that those commits did to ${firstFew(dropped)}.` : ''),
    'Commit your work and copy the repository first: the command needs `git filter-repo`, which discards uncommitted ' +
      'changes. If a secret above is not real, waive it and run `secretscan improve` again for a smaller rewrite.',
    shell(recipe),
    ...byHand([...dropped, ...refs]),
    'When the result looks right, have git delete the old commits from this machine. That also deletes every other ' +
      'commit that only the reflog reaches, and cannot be undone.',
    shell(FORGET_RECIPE),
  ];
}

function outOfReach({ pushed, isStashed }: History): string[] {
  const forcePush =
    `**This has been pushed**: it is in ${firstFew(pushed)}. Rewrite a local branch for each, push it with ` +
    '`--force-with-lease`, have everyone clone again, and ask your host to purge its cached copies.';
  return [
    pushed.length > 0 ? forcePush : 'No remote branch that this clone knows of holds any of it.',
    ...(isStashed ? ['The stash holds it too. Apply and drop the stash before you rewrite.'] : []),
  ];
}

function scrubStep(secrets: readonly Finding[], history: History | undefined): Step[] {
  if (!history) return [];
  const gaps = history.gaps.map((gap) => `**Not all of history was searched.** ${markdownText(gap)}`);
  if (history.secrets.length + history.files.length === 0)
    return [['History', 'None of this was found in a commit, so there is nothing to rewrite.', ...gaps]];
  const places = new Map(history.secrets.map(({ id, locations }) => [id, locations.map(describeLocation)]));
  const committed = secrets.filter(({ id }) => places.has(id));
  return [
    [
      'Scrub history',
      ...(committed.length > 0 ? [list(committed, ({ id }) => firstFew(places.get(id) ?? []))] : []),
      ...gaps,
      ...outOfReach(history),
      ...rewriting(history),
      'Check with `secretscan scan --history`. If anything is left, `secretscan improve --history` gives a recipe for it.',
    ],
  ];
}

/** `waive` takes its ids from the last scan, so that must be of the same scope. */
function sameScan({ scope: { kind, range, within } }: Report): string {
  const scope = {
    tree: '',
    push: '',
    staged: ' --staged',
    history: ' --history',
    range: ` --range=${shellWord(range ?? '')}`,
  };
  return `secretscan scan${scope[kind]}${within === '' ? '' : ` --target=${shellWord(within)}`}`;
}

function tuneStep(open: readonly Finding[], report: Report): Step[] {
  if (open.length === 0) return [];
  const tune = (finding: Finding): string => {
    const waiver = `\`secretscan waive ${finding.id} --reason 'WHY'\``;
    const note = gateOf(finding) === 'PASS' ? ' It is probably test data, and does not gate.' : '';
    return `${waiver}, for ${firstFew(finding.locations.slice(0, 1).map(describeLocation))} (rule ${markdownCode(finding.ruleId)}).${note}`;
  };
  return [
    [
      'Tune the scan, for what is not a secret',
      `A waiver accepts one value wherever it moves. Run ${markdownCode(sameScan(report))}, then:`,
      list(open, tune),
      'For a folder of fixtures, or a rule that never fits this repository, add to `exclude` or `disabled_rules` in ' +
        '`.secretscan.toml`. Both also hide real secrets that come later.',
    ],
  ];
}

export function renderImprovements(report: Report, { files, history }: Situation): string {
  const open = report.findings.filter(isOpen);
  const gating = open.filter(isGating);
  const ids = new Set(gating.map(({ id }) => id));
  const withHalves = report.findings.filter(({ id, mergedInto }) => ids.has(mergedInto ?? id));
  const steps = [
    ...rotateStep(gating),
    ...removeStep(withHalves, report),
    ...ignoreStep(files),
    ...scrubStep(withHalves, history),
    ...tuneStep(open, report),
  ];
  const advice = report.checks.find(({ id, status }) => id === 'gitignore_coverage' && status === 'WARN');
  const lead =
    gating.length + files.length > 0
      ? `To deal with: ${count(gating.length, 'secret')} and ${count(files.length, 'file')}. Run commands from the top of the repository.`
      : 'No secret needs to be rotated or removed.';
  const blocks = [
    `# What to do: ${report.verdict}`,
    markdownText(`${describeScan(report)} ${describeReviewer(report)}`),
    ...report.gaps.map((gap) => `**Incomplete.** ${markdownText(gap)}`),
    lead,
    ...steps.flatMap(([title, ...rest], index) => [`## ${index + 1}. ${title}`, ...rest]),
    ...(advice ? ['## Prevention', markdownText(advice.detail)] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
