/** The repositories of an organisation on a forge. */
import type { Forge } from '../../domain/audit.js';
import { describeCause, SecretscanError } from '../../domain/errors.js';
import type { ForgeApi, Listed } from './forge-api.js';
import { type Remote, TOKEN_VARIABLES, tokenFor } from './remote.js';

export interface ForgeOptions {
  readonly apiUrl?: string;
  readonly includeForks?: boolean;
  readonly includeArchived?: boolean;
  readonly onNotice: (notice: string) => void;
}

interface Client {
  readonly title: string;
  readonly defaultUrl?: string;
  load(): Promise<{ listRepositories(owner: string, api: ForgeApi): Promise<Listed[]> }>;
}

const CLIENTS: Readonly<Record<Forge, Client>> = {
  github: { title: 'GitHub', defaultUrl: 'https://api.github.com', load: () => import('./github.js') },
  gitlab: { title: 'GitLab', defaultUrl: 'https://gitlab.com', load: () => import('./gitlab.js') },
  gitea: { title: 'Gitea', load: () => import('./gitea.js') },
};

function apiUrlOf({ title, defaultUrl }: Client, given: string | undefined): string {
  const url = URL.parse(given ?? defaultUrl ?? '');
  if (!url || !/^https?:$/.test(url.protocol))
    throw new SecretscanError('usage', `--api-url must give the address of ${title}, such as https://git.example.com`);
  if (url.username || url.password || url.search)
    throw new SecretscanError('usage', '--api-url must hold no credential; tokens come from the environment');
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** What the server said is not passed on, since it may repeat the request's headers. */
function causeOf(error: unknown, forge: Forge): string {
  const { name, response, cause } = error as Error & { response?: { status: number; url: string } };
  if (name.endsWith('ZodError') || name === 'SyntaxError') return 'the answer is no list of them; check --api-url';
  if (!response) return describeCause((cause as Error | undefined)?.cause ?? cause ?? error);
  if (response.url === '') return describeCause(error);
  const [variable] = TOKEN_VARIABLES[forge];
  const hints: Record<number, string> = {
    401: `; check ${variable}`,
    403: `; check what ${variable} may read, and its rate limit`,
    404: `; check the name, --api-url and ${variable}`,
  };
  return `the server answered ${response.status}${hints[response.status] ?? ''}`;
}

export async function remotesOn(forge: Forge, owner: string, options: ForgeOptions): Promise<Remote[]> {
  const { includeForks, includeArchived, onNotice } = options;
  const client = CLIENTS[forge];
  const api = { url: apiUrlOf(client, options.apiUrl), token: tokenFor(forge), onNotice };
  if (!api.token) onNotice(`${TOKEN_VARIABLES[forge][0]} is not set, so only public repositories are listed`);
  const listed = await (await client.load()).listRepositories(owner, api).catch((error) => {
    const cause = causeOf(error, forge);
    throw new SecretscanError('io', `cannot list the repositories of ${owner} on ${client.title}: ${cause}`);
  });
  const wanted = listed.filter((it) => (includeForks || !it.isFork) && (includeArchived || !it.isArchived));
  if (wanted.length < listed.length) {
    const amount = `${listed.length - wanted.length} of the ${listed.length} repositories of ${owner}`;
    onNotice(`left out ${amount}; --include-forks and --include-archived add them`);
  }
  return wanted.map(({ name, cloneUrl, webUrl }) => ({
    names: [name, cloneUrl],
    url: cloneUrl,
    web: webUrl === undefined ? undefined : { url: webUrl, forge },
    // A token that was sent encrypted to the API is not sent in the clear to git.
    tokenOf: cloneUrl.startsWith('https://') || api.url.startsWith('http://') ? forge : undefined,
  }));
}
