/** Loads what a repository says about itself. The validator is loaded only if there is a file to validate. */
import { MAX_CONFIG_BYTES } from '../domain/limits.js';
import { NO_SETTINGS, SETTINGS_FILE, type Settings, WAIVER_FILE } from '../domain/settings.js';
import type { Waiver } from '../domain/waiver.js';
import { findRevision, type Revision, readRepositoryFile } from '../system/git/repository-files.js';
import type { Target } from '../system/git/target.js';

export interface ConfigOptions {
  /** Disregard the repository's settings, waivers and inline allows. */
  readonly strict?: boolean;
  /** A revision from which alone they are taken. Default: the files on the disk. */
  readonly settingsFrom?: string;
}

export interface RepositoryConfig {
  readonly strict: boolean;
  readonly settings: Settings;
  readonly waivers: readonly Waiver[];
  /** The revision whose inline allows alone count. */
  readonly trusted: Revision | undefined;
}

const SETTINGS = { file: SETTINGS_FILE, what: 'the settings file', maxBytes: MAX_CONFIG_BYTES };
export const WAIVERS = { file: WAIVER_FILE, what: 'the waiver file', maxBytes: 16 * MAX_CONFIG_BYTES };

export async function loadRepositoryConfig(
  target: Target,
  { strict = false, settingsFrom }: ConfigOptions,
): Promise<RepositoryConfig> {
  if (strict) return { strict, settings: NO_SETTINGS, waivers: [], trusted: undefined };
  const revision = await findRevision(target, settingsFrom);
  const [settings, waivers] = await Promise.all(
    [SETTINGS, WAIVERS].map((file) => readRepositoryFile(target, revision, file)),
  );
  return {
    strict,
    settings: settings ? await (await import('./settings.js')).parseSettings(settings) : NO_SETTINGS,
    waivers: waivers ? (await import('./waiver-file.js')).parseWaivers(waivers) : [],
    trusted: settingsFrom === undefined ? undefined : revision,
  };
}
