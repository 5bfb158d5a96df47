import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { type ForgeApi, githubListing, type Listed, REQUEST_TIMEOUT_MS, RETRIES } from './forge-api.js';

const silence = (): void => {};

export async function listRepositories(org: string, { url, token, onNotice }: ForgeApi): Promise<Listed[]> {
  const onLimit = (seconds: number, _request: unknown, _client: unknown, retries: number): boolean => {
    if (retries < RETRIES) onNotice(`waiting ${seconds} s for GitHub's rate limit`);
    return retries < RETRIES;
  };
  // Octokit would send the token to whichever host the link to the next page names.
  const fetchFromApi = async (address: string, init: RequestInit): Promise<Response> =>
    new URL(address).origin === new URL(url).origin
      ? fetch(address, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) })
      : Response.json({ message: 'the next page is on another host than --api-url' }, { status: 400 });
  const client = new (Octokit.plugin(paginateRest, throttling, retry))({
    baseUrl: url,
    auth: token,
    userAgent: 'secretscan',
    request: { fetch: fetchFromApi },
    throttle: { onRateLimit: onLimit, onSecondaryRateLimit: onLimit },
    log: { debug: silence, info: silence, warn: silence, error: silence },
  });
  // Sorted by age, a repository that is made or renamed meanwhile moves no other to a page that was read.
  const query = { org, type: 'all', sort: 'created', direction: 'asc', per_page: 100 } as const;
  return client.paginate('GET /orgs/{org}/repos', query, ({ data }) => githubListing.parse(data));
}
