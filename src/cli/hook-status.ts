/** `hook status`: what protects this clone, and who reviews. */
import { ciFilesThatScan } from '../commands/hook/ci-files.js';
import { findHooks } from '../commands/hook/install.js';
import { describeReviewer } from '../commands/hook/reviewer.js';
import { HOOKS, type Hook, SERVER_HOOK } from '../commands/hook/script.js';
import { type Protection, protectionsOf } from '../commands/hook/status.js';
import { describeUnimported, unimportedFiles } from '../config/other-tools.js';
import { loadRepositoryConfig } from '../config/repository-config.js';
import { BACKENDS, type ReviewOptions } from '../domain/review.js';
import { plainLine } from '../report/escape.js';
import { count } from '../report/wording.js';
import { ScanMasker } from '../scanners/mask/scan-masker.js';
import { openTarget } from '../system/git/target.js';
import { shownPath } from './shown-path.js';

const NOUNS: Readonly<Record<Hook, string>> = {
  'pre-push': 'Pushes',
  'pre-commit': 'Commits',
  'pre-receive': 'Incoming pushes',
};

function reviewOptionsOf(flags: readonly string[]): ReviewOptions {
  const given = (name: string): string | undefined =>
    flags.find((flag) => flag.startsWith(`${name}=`))?.slice(name.length + 1);
  return {
    backend: BACKENDS.find((name) => name === given('--backend')),
    baseUrl: given('--base-url'),
    claudeBin: given('--claude-bin'),
  };
}

function describeHook(hook: Hook, protections: readonly Protection[]): string[] {
  const lines = protections.map(({ path, isShared, flags = [], fault }) => {
    if (fault) return `${NOUNS[hook]}: ${shownPath(path)} does not scan, because ${fault}.`;
    const how = `${isShared ? ', which other repositories share' : ''}${flags.length > 0 ? `, with ${flags.join(' ')}` : ''}`;
    return `${NOUNS[hook]}: scanned by ${shownPath(path)}${how}.`;
  });
  const isScanned = protections.some(({ fault }) => !fault);
  return isScanned ? lines : [...lines, `${NOUNS[hook]}: not scanned. To change that: secretscan hook install ${hook}`];
}

export async function describeStatus(path: string): Promise<string> {
  const folders = await findHooks(path);
  const target = await openTarget(folders.top);
  const { settings, waivers } = await loadRepositoryConfig(target, {});
  const isServer = target.repository?.workTree === undefined;
  const hooks: readonly Hook[] = isServer ? [SERVER_HOOK] : HOOKS;
  const working = hooks.flatMap((hook) => protectionsOf(folders, hook)).find(({ fault }) => !fault);
  const [ci, unimported] = [ciFilesThatScan(folders.top), unimportedFiles(target, settings)];
  const lines = [
    ...hooks.flatMap((hook) => describeHook(hook, protectionsOf(folders, hook))),
    ...(isServer ? [] : [await describeReviewer(path, reviewOptionsOf(working?.flags ?? []))]),
    ci.length > 0
      ? `CI: ${ci.join(', ')}.`
      : 'CI: no GitHub or GitLab file here runs secretscan, and a hook can be skipped.',
    `This repository has ${count(settings.customRules.length, 'rule')} of its own, ${count(settings.allowlists?.length ?? 0, 'allowlist')} and ${count(waivers.length, 'waiver')}.`,
    ...(unimported.length > 0 ? [`Note: ${describeUnimported(unimported)}.`] : []),
  ];
  const masker = new ScanMasker();
  return lines.map((line) => `${plainLine(masker.maskName(line))}\n`).join('');
}
