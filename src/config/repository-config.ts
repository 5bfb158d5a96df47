/** Loads what a repository says about itself. The validator is loaded only if there is a file to validate. */
import { MAX_CONFIG_BYTES } from '../domain/limits.js';
import { NO_SETTINGS, type Settings, WAIVER_FILE } from '../domain/settings.js';
import type { Waiver } from '../domain/waiver.js';
import { findRevision, type Revision, readRepositoryFile } from '../system/git/repository-files.js';
import type { Target } from '../system/git/target.js';
import type { SettingsCopy } from './added-settings.js';
import { type SettingsSource, sourceInRepository, sourceOnDisk } from './settings-source.js';

export interface ConfigOptions {
  /** Disregard the repository's settings, waivers and inline allows. */
  readonly strict?: boolean;
  /** A revision from which alone they are taken. Default: the files on the disk. */
  readonly settingsFrom?: string;
  /** A settings file to use in place of the repository's. It is the caller's own, so it counts under `strict` too. */
  readonly settings?: string;
  /** Settings that count as well as the repository's, and under `strict` too. */
  readonly addedSettings?: SettingsCopy | undefined;
}

export interface RepositoryConfig {
  readonly strict: boolean;
  readonly settings: Settings;
  readonly waivers: readonly Waiver[];
  /** The revision whose inline allows alone count. */
  readonly trusted: Revision | undefined;
}

export const WAIVERS = { file: WAIVER_FILE, what: 'the waiver file', maxBytes: 16 * MAX_CONFIG_BYTES };

async function settingsOf(own: SettingsSource | undefined, added: SettingsCopy | undefined): Promise<Settings> {
  const source = added ? (await import('./added-settings.js')).withAddedSettings(own, added) : own;
  return source ? (await import('./settings.js')).parseSettings(source) : NO_SETTINGS;
}

export async function loadRepositoryConfig(
  target: Target,
  { strict = false, settingsFrom, settings: file, addedSettings }: ConfigOptions,
): Promise<RepositoryConfig> {
  const given = file === undefined ? undefined : sourceOnDisk(file);
  if (strict) return { strict, settings: await settingsOf(given, addedSettings), waivers: [], trusted: undefined };
  const revision = await findRevision(target, settingsFrom);
  const [source, waivers] = await Promise.all([
    given ?? sourceInRepository(target, revision),
    readRepositoryFile(target, revision, WAIVERS),
  ]);
  return {
    strict,
    settings: await settingsOf(source, addedSettings),
    waivers: waivers ? (await import('./waiver-file.js')).parseWaivers(waivers) : [],
    trusted: settingsFrom === undefined ? undefined : revision,
  };
}
