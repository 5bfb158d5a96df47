/** Where a repository can be seen in a browser. */
import type { Forge } from '../../domain/audit.js';
import type { GitContext } from './context.js';
import { fieldText, gitFields } from './run.js';

/** Not masked. */
export interface RemotePage {
  readonly url: string;
  readonly forge: Forge;
}

const HOSTS: readonly (readonly [Forge, RegExp])[] = [
  ['github', /\bgithub\b|\.ghe\.com$/],
  ['gitlab', /\bgitlab\b/],
  ['gitea', /\b(?:gitea|forgejo|codeberg)\b/],
];
/** The public forges' further hosts for SSH, and the aliases that people give them, such as `github.com-work`. */
const SSH_ALIAS = /^(?:ssh\.|altssh\.)?(github\.com|gitlab\.com)(?:[-_][\w-]+)?$/;
/** git's short form, `user@host:path`. */
const SHORT_FORM = /^([^/:]+):(?!\/\/)\/?/;

/** Made from the host and the path alone, so it holds no user name, password or query. */
export function webPageOf(remoteUrl: string): RemotePage | undefined {
  const url = URL.parse(remoteUrl.replace(SHORT_FORM, 'ssh://$1/'));
  if (!url) return undefined;
  const host = url.hostname.toLowerCase().replace(SSH_ALIAS, '$1');
  const forge = HOSTS.find(([, pattern]) => pattern.test(host))?.[0];
  const path = url.pathname.replace(/(?:\.git)?\/*$/, '');
  // A `/` in a password makes its user pass for the host, and the rest of it for the path.
  if (!forge || !host.includes('.') || path === '' || /@/.test(url.pathname + url.search + url.hash)) return undefined;
  return { url: (/^https?:$/.test(url.protocol) ? url.origin : `https://${host}`) + path, forge };
}

/** That of `origin`, or else of the first remote that is on a forge. */
export async function findWebPage(git: GitContext): Promise<RemotePage | undefined> {
  const remotes = (await gitFields(git, ['remote', '-v'], '\n')).flatMap((line) => {
    const [, name, url] = /^(.*)\t(.*) \(fetch\)/.exec(fieldText(line)) ?? [];
    const page = url && webPageOf(url);
    return page ? [{ name, page }] : [];
  });
  return (remotes.find(({ name }) => name === 'origin') ?? remotes[0])?.page;
}
