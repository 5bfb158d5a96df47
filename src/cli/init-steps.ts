/** `init`, as a run of questions. Each step looks first at whether it has been done, so a second run changes nothing. */
import { join } from 'node:path';
import { ciFilesThatScan } from '../commands/hook/ci-files.js';
import { findHooks, installHook } from '../commands/hook/install.js';
import { describeReviewer } from '../commands/hook/reviewer.js';
import { hookOutFolder } from '../commands/hook/scans.js';
import { protectionsOf } from '../commands/hook/status.js';
import { type CiHost, writeCiFile } from '../commands/init/ci-file.js';
import { importOtherTools } from '../commands/init/import.js';
import { scanAndWriteReports } from '../commands/scan.js';
import { chooseShown, failingFiles } from '../commands/waive/choice.js';
import { waive } from '../commands/waive/index.js';
import { unimportedFiles } from '../config/other-tools.js';
import { loadRepositoryConfig } from '../config/repository-config.js';
import { SecretscanError } from '../domain/errors.js';
import { SETTINGS_FILE, WAIVER_FILE } from '../domain/settings.js';
import type { ScanOptions } from '../pipeline/index.js';
import { isGating } from '../quantify/verdict.js';
import { plainLine } from '../report/escape.js';
import { readState } from '../report/state/read.js';
import { renderTerminal } from '../report/terminal/index.js';
import { count } from '../report/wording.js';
import { findWebPage } from '../system/git/remote.js';
import { openTarget, type Target } from '../system/git/target.js';
import { printNotice, printResult, wantsColour } from './console.js';
import { printChange } from './hook-commands.js';
import { canAsk, confirm } from './prompts.js';
import { type ScanFlags, scanOptionsOf } from './scan-flags.js';
import { shownPath } from './shown-path.js';

interface InitFlags extends ScanFlags {
  readonly yes?: true;
  readonly baseline: boolean;
  readonly hook: boolean;
  readonly ci?: CiHost;
}

interface Run {
  /** The top of the work tree. */
  readonly target: Target;
  readonly flags: InitFlags;
  readonly options: ScanOptions & { readonly out: string };
  readonly agrees: (question: string) => Promise<boolean>;
}

const BASELINE_REASON = 'There before secretscan';

const say = (...lines: readonly string[]): Promise<void> =>
  printResult(lines.map((line) => `${plainLine(line)}\n`).join(''));

/** This and the other steps resolve to the files that they changed, and that should be committed. */
async function importStep({ target, options, agrees }: Run): Promise<string[]> {
  const names = unimportedFiles(target, (await loadRepositoryConfig(target, {})).settings);
  if (names.length === 0 || !(await agrees(`Import ${names.join(' and ')}?`))) return [];
  const { lines, waivers } = await importOtherTools(target, names, options);
  await say(...lines, '');
  return waivers > 0 ? [SETTINGS_FILE, WAIVER_FILE] : [SETTINGS_FILE];
}

async function baselineStep({ target, flags, options, agrees }: Run): Promise<string[]> {
  const report = await scanAndWriteReports(options, target);
  const reportPath = shownPath(join(options.out, 'report.md'));
  const view = { colour: wantsColour(), verbose: flags.verbose ?? false, reportPath, isForBaseline: flags.baseline };
  await printResult(`${renderTerminal(report, view)}\n`);
  const state = readState(options.out);
  const amounts = Object.entries({ finding: state.findings.filter(isGating).length, file: failingFiles(state).length });
  const shown = amounts.flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : [])).join(' and ');
  if (shown === '' || !flags.baseline) return [];
  await say(
    'A baseline waives what is shown above, so that a scan raises only what is new. It revokes nothing: rotate what is real.',
  );
  if (!(await agrees(`Accept ${shown} as a baseline?`))) {
    await say('To decide on each one: secretscan waive');
    return [];
  }
  await waive(chooseShown(state, { reason: BASELINE_REASON }), options);
  await say(`Waived ${shown} in ${WAIVER_FILE}.`);
  return [WAIVER_FILE];
}

async function hookStep({ target, flags, agrees }: Run, hookFlags: readonly string[]): Promise<void> {
  if (!flags.hook) return;
  const working = protectionsOf(await findHooks(target.folder), 'pre-push').find(({ fault }) => !fault);
  if (working) return say(`${shownPath(working.path)} scans each push already.`);
  if (!(await agrees('Install the hook that scans each push?'))) return;
  await printChange(await installHook('pre-push', hookFlags, { target: target.folder, onNotice: printNotice }));
  await say(await describeReviewer(target.folder, flags));
}

/** The file is offered on a terminal, but `--yes` alone does not write it. */
async function ciStep({ target, flags }: Run): Promise<string[]> {
  let host = flags.ci;
  if (!host && !flags.yes && ciFilesThatScan(target.folder).length === 0) {
    const forge = (await findWebPage(target))?.forge;
    if ((forge === 'github' || forge === 'gitlab') && (await confirm(`Write a CI file for ${forge}?`, 'no')))
      host = forge;
  }
  if (!host) return [];
  const { lines, file } = await writeCiFile(host, target.folder);
  await say(...lines);
  return file ? [file] : [];
}

export async function runInit(flags: InitFlags, hookFlags: readonly string[]): Promise<void> {
  if (!flags.yes && !canAsk())
    throw new SecretscanError('usage', 'init asks before each change; off a terminal, give --yes');
  const { repository, folder } = await openTarget(flags.target ?? '.');
  if (!repository?.workTree)
    throw new SecretscanError('git', `init needs a git work tree, and ${folder} is not in one`);
  const target = await openTarget(repository.workTree);
  const run: Run = {
    target,
    flags,
    options: { ...scanOptionsOf(flags), target: target.folder, out: hookOutFolder(repository) },
    agrees: async (question) => flags.yes ?? confirm(question, 'yes'),
  };
  const changed = [...(await importStep(run)), ...(await baselineStep(run))];
  await hookStep(run, hookFlags);
  changed.push(...(await ciStep(run)));
  if (changed.length === 0) return;
  const paths = [...new Set(changed)].map((file) => shownPath(join(target.folder, file)));
  await say('', `To share this with your team and CI, commit it to the default branch: git add ${paths.join(' ')}`);
}
