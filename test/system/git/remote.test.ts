import { expect, it } from 'vitest';
import { webPageOf } from '../../../src/system/git/remote.js';
import { seeded } from '../../support/random.js';
import { expectNoFragment, sandbox } from '../../support/sandbox.js';

const random = seeded('remotes');
const password = random.password().replace(/\W/g, '');

it.each([
  ['https://github.com/acme/shop.git', 'https://github.com/acme/shop', 'github'],
  ['git@github.com:acme/shop.git', 'https://github.com/acme/shop', 'github'],
  ['git@github.com-work:acme/shop', 'https://github.com/acme/shop', 'github'],
  ['ssh://git@ssh.github.com:443/acme/shop.git/', 'https://github.com/acme/shop', 'github'],
  ['ssh://git@GitLab.example.com:2222/a/b/shop.git', 'https://gitlab.example.com/a/b/shop', 'gitlab'],
  ['http://gitea.example.com:3000/acme/shop', 'http://gitea.example.com:3000/acme/shop', 'gitea'],
  ['https://codeberg.org/acme/shop.git?a=b#c', 'https://codeberg.org/acme/shop', 'gitea'],
])('finds the page of %s', (remote, url, forge) => {
  expect(webPageOf(remote)).toEqual({ url, forge });
});

it.each([
  '/srv/github.com/acme/shop.git',
  'file:///srv/github.com/shop',
  'C:\\github.com\\shop',
  'github:acme/shop',
  'https://git.example.com/acme/shop',
  'https://github.com/',
  'ext::ssh github.com shop',
])('finds no page for %s', (remote) => {
  expect(webPageOf(remote)).toBeUndefined();
});

it('leaves out a password, even one that breaks the address', () => {
  expect(webPageOf(`https://ci:${password}@gitlab.com/acme/shop`).url).toBe('https://gitlab.com/acme/shop');
  for (const mark of '/?#') {
    expect(webPageOf(`https://gitlab.ci:12${mark}${password}@gitlab.com/acme/shop`)).toBeUndefined();
  }
});

it('names the repository in a report, and asks for its remote only if a forge could show a finding', async () => {
  const box = sandbox();
  const token = random.githubToken();
  box.git('remote', 'add', 'fork', 'https://gitlab.com/someone/shop');
  box.git('remote', 'add', 'origin', `https://${token}@github.com/acme/shop.git`);
  box.write({ 'a.txt': random.githubToken() });
  box.git('add', 'a.txt');
  expect((await box.scan(['--staged'])).repository).toEqual({ name: 'repo' });
  const head = box.commit();
  const { repository, reviewer } = await box.scan();
  expect(repository).toEqual({ name: 'repo', head, web: { url: 'https://github.com/acme/shop', forge: 'github' } });
  expect(reviewer.panel.map(({ id }) => id).sort()).toEqual(reviewer.lenses.toSorted());
  expect(reviewer.panel[0]).toEqual({
    id: 'credential_liveness',
    title: 'Credential liveness',
    role: 'breach researcher',
    question: expect.stringMatching(/^[^?]+\?$/),
  });
  expectNoFragment(box.written(), token);
});
