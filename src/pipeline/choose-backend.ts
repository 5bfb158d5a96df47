/** Settles who may review: the flags say it, else the environment, and the repository can rule out any model. */
import { type ConfigOptions, loadRepositoryConfig, type RepositoryConfig } from '../config/repository-config.js';
import { SecretscanError } from '../domain/errors.js';
import { BACKENDS, type Backend, type ReviewOptions } from '../domain/review.js';
import { findClaude } from '../llm/endpoint.js';
import type { Target } from '../system/git/target.js';

export interface BackendChoice {
  /** Absent where it is left to `--base-url`, or to whether Claude Code is logged in. */
  readonly backend: Backend | undefined;
  /** Why no model reviews, although one would have. */
  readonly refusal?: string;
}

function backendInEnvironment(): Backend | undefined {
  const name = process.env.SECRETSCAN_BACKEND?.trim().toLowerCase();
  const backend = BACKENDS.find((known) => known === name);
  if (name && !backend) throw new SecretscanError('usage', `SECRETSCAN_BACKEND must be one of ${BACKENDS.join(', ')}`);
  return backend;
}

/** `models = false` can only keep text on this machine, so it counts even where the file's other settings do not. */
async function refusalOf(
  target: Target,
  { settings }: RepositoryConfig,
  options: ConfigOptions,
): Promise<string | undefined> {
  const forbidden = 'the settings say models = false';
  if (settings.models === false) return forbidden;
  if (!options.strict && options.settingsFrom === undefined && options.settings === undefined) return undefined;
  try {
    return (await loadRepositoryConfig(target, {})).settings.models === false ? forbidden : undefined;
  } catch (error) {
    if (!(error instanceof SecretscanError)) throw error;
    return "the repository's settings cannot be read, and may say models = false";
  }
}

export async function chooseBackend(
  target: Target,
  config: RepositoryConfig,
  options: ReviewOptions & ConfigOptions,
): Promise<BackendChoice> {
  const backend = options.backend ?? backendInEnvironment();
  const wantsModel = backend ? backend !== 'offline' : options.baseUrl !== undefined || findClaude(options.claudeBin);
  const refusal = wantsModel ? await refusalOf(target, config, options) : undefined;
  return refusal === undefined ? { backend } : { backend: 'offline', refusal };
}
