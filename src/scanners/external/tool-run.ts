/** One tool over one scan: its settings, its runs over each copy of the scope, and what it has to report. */
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, posix, relative, resolve, sep } from 'node:path';
import pLimit from 'p-limit';
import { type Masked, masked } from '../../domain/masked.js';
import type { ScannerRun } from '../../domain/scanner-run.js';
import type { PrivateFolder } from '../../system/private-folder.js';
import { type GroupResult, runGroup } from '../../system/process-group.js';
import type { Program, ToolName } from './choose.js';
import { detectSecrets } from './detect-secrets.js';
import { betterleaks, gitleaks } from './gitleaks.js';
import { copyConfig, findSettings, type SettingsFile, type SettingsReader, ToolFailure } from './gitleaks-settings.js';
import { environmentFor, failureOf, versionIn } from './launch.js';
import type { ScopeCopy } from './scope-copy.js';
import type { Sighting, Tool } from './tool.js';
import { trufflehog } from './trufflehog.js';

export interface RunOptions {
  readonly verify: boolean;
  readonly strict: boolean;
  readonly readSettings: SettingsReader;
  readonly secondsFor: (bytes: number) => number;
}

const TOOLS: Readonly<Record<ToolName, Tool>> = { gitleaks, betterleaks, trufflehog, 'detect-secrets': detectSecrets };
/** More than the tools' rules read around a value. */
const CONTEXT_LINES = 6;
const VERSION_SECONDS = 10;
const NOT_VERIFIED = masked`Nothing was verified. --verify lets TruffleHog send candidates to their providers.`;

export class ToolRun {
  readonly name: ToolName;
  readonly notes: Masked[] = [];
  failure: Masked | undefined;
  ignoreFile: SettingsFile | undefined;
  isScanning = false;
  readonly #path: string;
  readonly #options: RunOptions;
  readonly #verifies: boolean;
  #folder: PrivateFolder | undefined;
  #config: { readonly name: Masked; readonly path: string } | undefined;
  #version: string | undefined;
  #durationMs = 0;

  constructor({ name, path, standsIn }: Program, options: RunOptions) {
    this.name = name;
    this.#path = path;
    this.#options = options;
    this.#verifies = name === 'trufflehog' && options.verify;
    if (standsIn) this.notes.push(masked`Stands in for gitleaks.`);
    if (name === 'trufflehog') this.notes.push(options.verify ? masked`Verification was on.` : NOT_VERIFIED);
  }

  /** Makes a folder of the tool's own in `parent`, for its settings and its temporary files. */
  async prepare(parent: PrivateFolder): Promise<void> {
    const { strict, readSettings } = this.#options;
    this.#folder = { ...parent, path: join(parent.path, this.name) };
    mkdirSync(this.#folder.path);
    try {
      const config = await findSettings(this.name, 'config', readSettings);
      const ignoreFile = await findSettings(this.name, 'ignore', readSettings);
      if (strict) {
        for (const file of [config, ignoreFile])
          if (file) this.notes.push(masked`Disregarded ${file.name} under --strict.`);
        return;
      }
      this.ignoreFile = ignoreFile;
      if (!config) return;
      this.#config = { name: config.name, path: await copyConfig(config, readSettings, this.#folder.path) };
      this.notes.push(masked`Used ${config.name}.`);
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      if (!strict) this.failure = error.reason;
    }
  }

  get contextLines(): number {
    return (this.#config ? undefined : TOOLS[this.name].contextLines) ?? CONTEXT_LINES;
  }

  /** Each sighting's `file` is a key of the copy of the scope's copies. */
  async scan(scopeCopy: ScopeCopy): Promise<Sighting[]> {
    const startedAt = Date.now();
    this.isScanning = true;
    // A config's path patterns may be anchored at the repository's top, so with one the tool must start in each layer.
    const layers = this.#config === undefined ? ['.'] : [...scopeCopy.layers];
    const sightings = await pLimit(availableParallelism()).map(layers, (layer) =>
      this.failure === undefined && scopeCopy.copies.size > 0 ? this.#scanLayer(scopeCopy, layer) : [],
    );
    this.isScanning = false;
    this.#durationMs += Date.now() - startedAt;
    return sightings.flat();
  }

  /** Asks only a tool whose report did not say, since starting one can take longer than a hook's whole scan. */
  async askVersion(): Promise<void> {
    if (this.#version !== undefined || this.#folder === undefined) return;
    const seconds = Math.min(VERSION_SECONDS, this.#options.secondsFor(0));
    const { stdout, stderr } = await this.#start(['--version'], this.#folder.path, seconds);
    this.#version = versionIn(`${stdout}\n${stderr}`);
  }

  summary(): Omit<ScannerRun, 'hits'> {
    const { name, failure, notes } = this;
    return {
      name,
      version: this.#version ?? 'unknown',
      status: failure === undefined ? 'ok' : 'failed',
      durationMs: this.#durationMs,
      notes,
    };
  }

  #start(args: readonly string[], cwd: string, seconds: number): Promise<GroupResult> {
    const { path, watchdog } = this.#folder as PrivateFolder;
    const env = environmentFor(path, this.#verifies);
    return runGroup(this.#path, args, { cwd, env, timeoutMs: seconds * 1000, watchdog });
  }

  async #scanLayer(scopeCopy: ScopeCopy, layer: string): Promise<Sighting[]> {
    const tool = TOOLS[this.name];
    const cwd = join(scopeCopy.folder, layer);
    const seconds = this.#options.secondsFor(scopeCopy.bytes);
    const result = await this.#start(
      tool.args({ folder: cwd, verify: this.#verifies, config: this.#config?.path }),
      cwd,
      seconds,
    );
    const reading = tool.read(result.stdout, result.stderr);
    if (reading.version !== undefined) this.#version = versionIn(reading.version);
    const keyOf = (file: string): string => relative(scopeCopy.folder, resolve(cwd, file)).replaceAll(sep, posix.sep);
    const sightings = reading.sightings.map((sighting) => ({ ...sighting, file: keyOf(sighting.file) }));
    const known = sightings.filter(({ file }) => scopeCopy.copies.has(file));
    const stray = known.length < sightings.length ? masked`it reported a file that it was not given` : undefined;
    const failure = failureOf(result, tool, seconds) ?? reading.failure ?? stray;
    const suspect = result.ending === 'exit' && result.stdout === '' ? this.#config?.name : undefined;
    this.failure ??= failure && suspect ? masked`${failure}, perhaps because of ${suspect}` : failure;
    return known;
  }
}
