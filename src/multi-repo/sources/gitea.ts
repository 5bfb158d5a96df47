import { type ForgeApi, githubListing, type Listed, patientClient } from './forge-api.js';

/** A server may give fewer than `limit` to a page, so a short page is not the last. */
export async function listRepositories(org: string, api: ForgeApi): Promise<Listed[]> {
  const client = patientClient(api);
  const address = `${api.url.replace(/\/api\/v1$/, '')}/api/v1/orgs/${encodeURIComponent(org)}/repos`;
  const headers = api.token ? { authorization: `token ${api.token}` } : {};
  const listed = new Map<string, Listed>();
  for (let page = 1; ; page++) {
    const response = await client.get(address, { headers, searchParams: { page, limit: 50 } });
    const before = listed.size;
    for (const repository of githubListing.parse(await response.json())) listed.set(repository.name, repository);
    const total = Number(response.headers.get('x-total-count') ?? Infinity);
    if (listed.size === before || listed.size >= total) return [...listed.values()];
  }
}
