/** What a scan is asked to do, and the files that it reads before it looks for secrets. */

import { describeUnimported, unimportedFiles } from '../config/other-tools.js';
import { type ConfigOptions, loadRepositoryConfig, type RepositoryConfig } from '../config/repository-config.js';
import { loadSpec } from '../config/spec.js';
import { SecretscanError } from '../domain/errors.js';
import type { ReviewOptions } from '../domain/review.js';
import type { Spec } from '../domain/spec.js';
import { checkPinnedLenses } from '../lens/panel.js';
import type { State } from '../report/state/read.js';
import { commonFolder, hasOwnRepository, withParts } from '../system/git/several-targets.js';
import { openImage, openTarget, type Target } from '../system/git/target.js';
import { readTextFile } from '../system/text.js';
import { chooseBackend } from './choose-backend.js';
import type { SearchOptions } from './find-secrets.js';
import { openOutFolder } from './out-folder.js';
import { type ScopeOptions, scopeOf } from './scope-options.js';

export const DEFAULT_OUT = 'runs';

const OTHER_REPOSITORIES =
  "the targets lie in several repositories, whose own settings and waivers are not read; 'secretscan audit' reads them";

export interface ScanOptions extends ReviewOptions, ScopeOptions, SearchOptions, ConfigOptions {
  /** A folder, a file, or `-` for standard input. Default: the working directory. */
  readonly target?: string;
  /** An image in a registry, to scan in place of a target. */
  readonly image?: string;
  /** Which of that image's platforms, such as `linux/arm64`. Default: Linux on this machine's processor. */
  readonly platform?: string;
  /** Several files and folders to scan. The target is then by default a folder that holds them all. */
  readonly paths?: readonly string[];
  /** The folder for reports. Default: `runs`. */
  readonly out?: string;
  /** A TOML file. Default: the bundled spec. */
  readonly spec?: string;
  /** A text file for the reviewers. */
  readonly notes?: string;
  /** An earlier round's `state.json`, or the folder that holds it. */
  readonly prior?: string;
}

export interface Inputs {
  readonly options: ScanOptions;
  readonly startedAt: Date;
  readonly target: Target;
  readonly spec: Spec;
  readonly config: RepositoryConfig;
  /** Not masked yet. */
  readonly notes: string | undefined;
  /** The scan round given as `--prior`. */
  readonly earlier: State | undefined;
  readonly out: string;
  readonly isOutput: Awaited<ReturnType<typeof openOutFolder>>;
  readonly onNotice: (notice: string) => void;
}

function openAsked({ target = '.', paths, image, platform, containers }: ScanOptions): Promise<Target> {
  if (image === undefined) {
    if (platform !== undefined) throw new SecretscanError('usage', '--platform needs --image');
    return openTarget(target);
  }
  if (target !== '.' || paths) throw new SecretscanError('usage', 'give either --image or a target');
  if (containers === false) throw new SecretscanError('usage', '--image cannot go with --no-containers');
  return openImage({ reference: image, platform });
}

/** Whatever is wrong with the request is refused here, before any work. */
export async function openInputs(asked: ScanOptions, opened: Target | undefined): Promise<Inputs> {
  const startedAt = new Date();
  const options = {
    ...asked,
    target: asked.target ?? (asked.paths && commonFolder(asked.paths)),
    scope: scopeOf(asked),
  };
  const { out = DEFAULT_OUT, onNotice = () => {} } = options;
  const [whole, spec] = await Promise.all([opened ?? openAsked(options), loadSpec(options.spec)]);
  const target = options.paths?.length ? await withParts(whole, options.paths) : whole;
  if (target.parts?.some((part) => hasOwnRepository(whole, part))) onNotice(OTHER_REPOSITORIES);
  checkPinnedLenses(spec, options.lenses);
  const notes = options.notes === undefined ? undefined : readTextFile(options.notes, 'the notes');
  const earlier =
    options.prior === undefined ? undefined : (await import('../report/state/read.js')).readState(options.prior);
  const config = await loadRepositoryConfig(target, options);
  const unimported = options.strict || options.settings !== undefined ? [] : unimportedFiles(target, config.settings);
  if (unimported.length > 0) onNotice(describeUnimported(unimported));
  const isOutput = await openOutFolder(target, out);
  const { backend, refusal } = await chooseBackend(target, config, options);
  if (refusal) onNotice(`reviewing offline, since ${refusal}`);
  return { options: { ...options, backend }, startedAt, target, spec, config, notes, earlier, out, isOutput, onNotice };
}
