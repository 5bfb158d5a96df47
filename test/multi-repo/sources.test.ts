import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { listRemotes } from '../../src/multi-repo/sources/index.js';
import { organisation, serve } from '../support/organisation.js';
import { seeded } from '../support/random.js';

const random = seeded('sources');
const TOKEN = random.chars(30);
const list = (options) => listRemotes({ onNotice: () => {}, ...options });
const names = async (options) => (await list(options)).map(({ name }) => name).sort();

beforeEach(() => {
  for (const name of ['GITHUB_TOKEN', 'GITLAB_TOKEN', 'GITEA_TOKEN']) vi.stubEnv(name, `${TOKEN}\n`);
});
afterEach(() => vi.unstubAllEnvs());

it('reads a list as people save it, and gives each repository a name of its own', async () => {
  const org = organisation();
  for (const name of ['one/api', 'two/api', 'with space']) org.repository(name);
  const lines = ['# ours', ' one/api ', 'two/api/ # theirs', '', 'with space', 'git@a.invalid:acme/web.git'];
  lines.push('https://b.invalid/acme/web', 'https://b.invalid/acme/web.git', 'https://b.invalid/acme/docs.git');
  org.write({ 'clones/list.txt': Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le') });
  expect(await names({ repos: `${org.dir}/clones/list.txt` })).toEqual([
    'a.invalid/acme/web',
    'acme/docs',
    'b.invalid/acme/web',
    'one/api',
    'two/api',
    'with space',
  ]);
});

it.each([
  [{}, 'name what to audit'],
  [{ sources: [`https://me:${TOKEN}@a.invalid/a.git`] }, 'source 1 seems to hold a credential'],
  [{ sources: [`https://${random.githubToken()}@a.invalid/a.git`] }, 'seems to hold a credential'],
  [{ sources: ['ftp://a.invalid/a.git'] }, 'is not an https'],
  [{ giteaOrg: ['acme'] }, '--api-url must give the address of Gitea'],
  [{ sources: ['a'], apiUrl: 'http://127.0.0.1' }, '--api-url goes with'],
])('refuses bad sources, case %#', async (options, message) => {
  const error = await list(options).catch((caught) => caught);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain(TOKEN);
});

const asGithub = (name, at) => ({
  full_name: name,
  clone_url: `https://forge.invalid/${name}.git`,
  fork: at === 0,
  archived: at === 1,
});
const asGitlab = (name, at) => ({
  path_with_namespace: name,
  http_url_to_repo: `https://forge.invalid/${name}.git`,
  forked_from_project: at === 0 ? { id: 1 } : undefined,
  archived: at === 1,
});
const resetSoon = () => ({ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Math.floor(Date.now() / 1000) + 1 });
const retryAfter = () => ({ 'retry-after': '1' });

describe.each([
  ['githubOrg', '/orgs/acme/repos', asGithub, [403, resetSoon, 'API rate limit exceeded']],
  ['githubOrg', '/orgs/acme/repos', asGithub, [429, retryAfter, 'You have exceeded a secondary rate limit']],
  ['gitlabGroup', '/api/v4/groups/acme/projects', asGitlab, [429, retryAfter, 'Retry later']],
  ['giteaOrg', '/api/v1/orgs/acme/repos', asGithub, [429, retryAfter, 'Slow down']],
])('%s, case %#', (flag, path, describeRepository, [status, limitHeaders, message]) => {
  it('follows the pages, waits out a rate limit, and leaves out forks and archives unless asked', async () => {
    const all = Array.from({ length: 7 }, (_, at) => describeRepository(`acme/r${at}`, at));
    const requests = [];
    let limitedUntil = 0;
    const apiUrl = await serve((request, response) => {
      const url = new URL(request.url, apiUrl);
      const page = Number(url.searchParams.get('page') ?? 1);
      const send = (code, headers, body) =>
        response.writeHead(code, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
      requests.push({ page, url: request.url });
      if (!request.headers.authorization?.endsWith(` ${TOKEN}`)) return send(401, {}, { message: 'No' });
      if (url.pathname !== path) return send(404, {}, { message: request.headers.authorization });
      if (page === 2) limitedUntil ||= Date.now() + 900;
      if (page === 2 && Date.now() < limitedUntil) return send(status, limitHeaders(), { message });
      url.searchParams.set('page', page + 1);
      const link = page * 3 < all.length && { link: `<${url}>; rel="next"` };
      send(200, { ...link, 'x-total-count': all.length }, all.slice(page * 3 - 3, page * 3));
    });
    expect(await names({ [flag]: ['acme'], apiUrl })).toEqual([2, 3, 4, 5, 6].map((at) => `acme/r${at}`));
    expect(requests.map(({ page }) => page)).toEqual([1, 2, 2, 3]);
    expect(JSON.stringify(requests)).not.toContain(TOKEN);
    if (flag === 'gitlabGroup') expect(requests.at(-1).url).toContain('include_subgroups=true');
    expect(await names({ [flag]: ['acme'], apiUrl, includeForks: true, includeArchived: true })).toHaveLength(7);
    const error = await list({ [flag]: ['other'], apiUrl }).catch((caught) => caught);
    expect(error.message).toMatch(/^cannot list the repositories of other on \w+: the server answered 404/);
    expect(error.message).not.toContain(TOKEN);
  });
});

it('sends the token to no other server that a next page names', async () => {
  const elsewhere = vi.fn((_, response) => response.end('[]'));
  const link = `<${await serve(elsewhere)}/next>; rel="next"`;
  const apiUrl = await serve((_, response) =>
    response.writeHead(200, { link, 'content-type': 'application/json' }).end('[]'),
  );
  await expect(list({ githubOrg: ['acme'], apiUrl })).rejects.toThrow('another host');
  expect(elsewhere).not.toHaveBeenCalled();
});
