/** The repositories that a URL, a path or a folder of clones stands for. */
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Forge } from '../../domain/audit.js';
import { SecretscanError } from '../../domain/errors.js';
import { ScanMasker } from '../../scanners/mask/scan-masker.js';
import { webPageOf } from '../../system/git/remote.js';
import type { Remote } from './remote.js';

const MAX_DEPTH = 4;
/** git's short form, `user@host:path`. A single letter before the colon is a drive. */
const SHORT_FORM = /^((?:[\w.-]+@)?\w[\w.-]+):(?!\/\/|:)\/?/;
const PROTOCOLS = ['https:', 'http:', 'ssh:', 'git:'];
const PUBLIC_FORGES = new Map<string, Forge>([
  ['https://github.com', 'github'],
  ['https://gitlab.com', 'gitlab'],
]);

const withoutSuffix = (path: string): string => path.replace(/\/?(?:\.git)?\/*$/, '');

/** The message does not repeat the URL, since no rule can know every password. */
function remoteAt(address: string, where: string): Remote {
  const refuse = (cause: string): SecretscanError => new SecretscanError('usage', `${where} ${cause}`);
  const url = URL.parse(address.replace(SHORT_FORM, 'ssh://$1/'));
  if (!url || !PROTOCOLS.includes(url.protocol)) throw refuse('is not an https, http, ssh, git or file URL');
  const { username, password, search, hash, host, pathname } = url;
  if (password || search || hash || pathname.includes('@') || new ScanMasker().text(username) !== username)
    throw refuse("seems to hold a credential. Take it out, and use a token's variable or git's credential helper");
  const path = withoutSuffix(pathname).slice(1);
  return {
    names: [path || host, `${host}/${path}`, address],
    url: address,
    web: webPageOf(address),
    tokenOf: PUBLIC_FORGES.get(url.origin),
  };
}

const isRepository = (folder: string): boolean =>
  existsSync(join(folder, '.git')) || ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));

/** A folder that cannot be listed is taken for a repository, so that the audit names it as failed. */
function repositoriesIn(folder: string, depth: number): string[] {
  if (isRepository(folder)) return [folder];
  if (depth === MAX_DEPTH) return [];
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name))
      .filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
      .flatMap((path) => repositoriesIn(path, depth + 1));
  } catch {
    return [folder];
  }
}

/** A path with no repository is kept too, and fails in its turn. */
function remotesUnder(top: string): Remote[] {
  const found = repositoriesIn(top, 0);
  return (found.length > 0 ? found : [top]).map((path) => {
    const parts = withoutSuffix(path.replaceAll(sep, '/')).split('/');
    const below = withoutSuffix(relative(top, path).replaceAll(sep, '/'));
    const name = below || parts.at(-1) || basename(path);
    const longer = parts.slice(-name.split('/').length - 1).join('/');
    return { names: [name, longer, path], url: existsSync(path) ? realpathSync.native(path) : path };
  });
}

/** A relative path starts at `base`. `where` names the address in an error, as in "source 2". */
export function remotesAt(address: string, base: string, where: string): Remote[] {
  if (address.startsWith('file://')) return remotesUnder(resolve(fileURLToPath(address)));
  const path = resolve(base, address);
  const isUrl = !existsSync(path) && (/^[\w+.-]+:(?:\/\/|:)/.test(address) || SHORT_FORM.test(address));
  return isUrl ? [remoteAt(address, where)] : remotesUnder(path);
}
