/** From the sources that the user gave to a list of repositories, each with a name of its own. */
import { dirname } from 'node:path';
import { FORGES } from '../../domain/audit.js';
import { groupBy } from '../../domain/collections.js';
import { SecretscanError } from '../../domain/errors.js';
import { type Masked, masked } from '../../domain/masked.js';
import { ScanMasker } from '../../scanners/mask/scan-masker.js';
import { readTextFile } from '../../system/text.js';
import { remotesAt } from './addresses.js';
import { type ForgeOptions, remotesOn } from './forges.js';
import type { Remote } from './remote.js';

export interface SourceOptions extends ForgeOptions {
  /** Clone URLs, paths of repositories, and folders of clones. */
  readonly sources?: readonly string[];
  /** A file with one such source on each line. */
  readonly repos?: string;
  readonly githubOrg?: readonly string[];
  readonly gitlabGroup?: readonly string[];
  readonly giteaOrg?: readonly string[];
}

export interface NamedRemote extends Omit<Remote, 'names'> {
  readonly name: Masked;
}

const MAX_LIST_BYTES = 16 * 2 ** 20;

function remotesListedIn(file: string): Remote[] {
  return readTextFile(file, 'the list of repositories', MAX_LIST_BYTES)
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/(?:^|\s)#.*/, '').trim())
    .flatMap((line, index) => (line === '' ? [] : remotesAt(line, dirname(file), `line ${index + 1} of ${file}`)));
}

/** Those that would share a name all take a longer one. Masking can make even the longest alike. */
function named(remotes: readonly Remote[], level: number, masker: ScanMasker): NamedRemote[] {
  const nameOf = ({ names }: Remote): Masked => masker.maskName(names[Math.min(level, names.length - 1)] as string);
  return [...groupBy(remotes, nameOf).values()].flatMap((alike) => {
    if (alike.length > 1 && alike.some(({ names }) => names.length > level + 1)) return named(alike, level + 1, masker);
    return alike.map((remote) => {
      const { url, web, tokenOf } = remote;
      return { name: nameOf(remote), url, web, tokenOf };
    });
  });
}

function numberRepeats(remotes: readonly NamedRemote[]): NamedRemote[] {
  return [...groupBy(remotes, ({ name }) => name).values()].flatMap((alike) =>
    alike.map((remote, index) => (index === 0 ? remote : { ...remote, name: masked`${remote.name} (${index + 1})` })),
  );
}

/** Sorted by URL, so that the order of the sources changes nothing. */
export async function listRemotes(options: SourceOptions): Promise<NamedRemote[]> {
  const { sources = [], repos, githubOrg = [], gitlabGroup = [], giteaOrg = [], apiUrl } = options;
  const owners = { github: githubOrg, gitlab: gitlabGroup, gitea: giteaOrg };
  const forges = FORGES.filter((forge) => owners[forge].length > 0);
  const refuse = (message: string): SecretscanError => new SecretscanError('usage', message);
  if (sources.length + forges.length === 0 && repos === undefined)
    throw refuse('name what to audit: URLs, paths, --repos, --github-org, --gitlab-group or --gitea-org');
  if (sources.includes('')) throw refuse('a source is empty');
  if (apiUrl !== undefined && forges.length !== 1)
    throw refuse('--api-url goes with exactly one of --github-org, --gitlab-group and --gitea-org');

  const found = sources.map((source, index) => remotesAt(source, '.', `source ${index + 1}`));
  if (repos !== undefined) found.push(remotesListedIn(repos));
  for (const forge of forges) for (const owner of owners[forge]) found.push(await remotesOn(forge, owner, options));
  const keyOf = ({ url }: Remote): string => (url.includes('://') ? url.replace(/(?:\.git)?\/*$/, '') : url);
  const distinct = [...new Map(found.flat().map((remote) => [keyOf(remote), remote])).values()];
  if (distinct.length === 0) throw refuse('the sources hold no repository, so nothing was audited');
  distinct.sort((a, b) => (a.url < b.url ? -1 : 1));
  return numberRepeats(named(distinct, 0, new ScanMasker()));
}
