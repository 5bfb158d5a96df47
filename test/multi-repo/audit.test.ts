import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { organisation, serve, where } from '../support/organisation.js';
import { seeded } from '../support/random.js';
import { expectNoFragment } from '../support/sandbox.js';
import { passwordFile, tokenFile } from '../support/waivers.js';

const random = seeded('audit');

it('reports each value once, with all that is known of each location, and goes on past failures', async () => {
  const org = organisation();
  const [shared, inPull, one, other] = [
    random.githubToken(),
    random.githubToken(),
    random.password(),
    random.password(),
  ];
  const api = org.repository('api', { '.github/CODEOWNERS': '* @acme/all\n/src/ @acme/pay @ada\n' });
  const added = api.commit(
    { 'src/a.js': tokenFile(shared), 'app.py': passwordFile(one) },
    ...['--author', '=Ada <ada@example.com>', '--date', '2020-01-02T03:04:05+01:00'],
  );
  api.git('remote', 'add', 'origin', 'git@github.com:acme/api.git');
  const web = org.repository('team/web', { 'b.js': tokenFile(shared), 'app.py': passwordFile(other) }, [
    '--object-format=sha256',
  ]);
  web.commit({ 'b.js': '' });
  web.git('update-ref', 'refs/pull/7/head', web.commit({ 'c.js': tokenFile(inPull) }));
  web.git('reset', '-q', '--hard', 'HEAD^');
  org.repository('empty');
  org.repository('broken', { '.secretscan.toml': 'exclude = 1' });
  org.git('clone', '-q', '--depth=1', `file://${org.repository('../deep', { a: '' }).path}`, 'clones/shallow');

  const audit = await org.audit(['clones', 'clones/api', 'missing']);
  expect(audit).toMatchObject({ code: 3, verdict: 'BLOCK', complete: false });
  expect(audit.repositories).toMatchObject([
    { name: 'api', verdict: 'BLOCK', complete: true, head: added, web: { url: 'https://github.com/acme/api' } },
    { name: 'broken', verdict: 'WARN', complete: false, error: expect.stringContaining("'exclude'") },
    { name: 'empty', verdict: 'PASS', complete: true, head: null },
    { name: 'missing', complete: false, error: 'there is no such folder' },
    { name: 'shallow', complete: false, gaps: [expect.stringContaining('shallow')] },
    { name: 'team/web', complete: true },
  ]);
  expect(audit.findings.map((it) => where(it).sort().join()).sort()).toEqual([
    'api:app.py',
    'api:src/a.js,team/web:b.js',
    'team/web:app.py',
    'team/web:c.js',
  ]);
  expect(new Set(audit.findings.map(({ id }) => id)).size).toBe(4);
  expect(audit.findings[0].locations).toMatchObject([
    {
      commit: added,
      author: '=Ada <ada@example.com>',
      date: '2020-01-02T03:04:05+01:00',
      inHead: true,
      team: '@acme/pay',
    },
    { commit: web.first, inHead: false },
  ]);
  expect(where(audit.findings.at(-1))).toEqual(['team/web:c.js']);
  expect(JSON.parse(org.read('runs/audit.json')).findings).toEqual(audit.findings);
  expect(org.read('runs/summary.md')).toMatch(
    /\| 1 \| BLOCK .*api: src\/a.js:1 in HEAD, and in 1 repository more.*acme\/pay/,
  );

  expect(org.read('runs/report.html')).toContain(audit.findings[0].id);

  const { stdout: csv } = await org.run(['audit', 'clones/api', '--format', 'csv']);
  expect(csv).toContain(`api,'@acme/pay,src/a.js,,1,${added},'=Ada <ada@example.com>`);
  expect(csv).toContain(`https://github.com/acme/api/blob/${added}/src/a.js#L1`);
  expectNoFragment(org.written() + csv + audit.stderr, shared, inPull, one, other);
  const cache = join(org.home, '.cache/secretscan/secretscan-mirrors');
  const modes = ['.', ...readdirSync(cache)].map((name) => statSync(join(cache, name)).mode & 0o077);
  expect(new Set(modes)).toEqual(new Set([0]));
});

it("adds the organisation's settings to each repository's, and keeps only them under --strict", async () => {
  const org = organisation();
  const rule = (pattern) => `[[rules]]\nid = "acme"\npattern = '${pattern}'\n`;
  org.write({ 'org.toml': 'extends = "more/rules.toml"\n', 'more/rules.toml': rule('acme_[A-Za-z0-9]{24}') });
  org.repository('api', {
    '.secretscan.toml': `exclude = ["old/"]\n${rule('never-matches')}`,
    'old/a.js': tokenFile(random.githubToken()),
    'b.js': `use("acme_${random.chars(24)}")`,
  });
  const paths = async (...flags) => (await org.audit(['clones', ...flags])).findings.flatMap(where).sort();
  expect(await paths()).toEqual([]);
  expect(await paths('--settings', 'org.toml')).toEqual(['api:b.js']);
  expect(await paths('--settings', 'org.toml', '--strict')).toEqual(['api:b.js', 'api:old/a.js']);
});

it('gives up on a server that does not answer, and exits as a scan does', async () => {
  const org = organisation();
  const url = await serve(() => {});
  const audit = await org.audit([`${url}/acme/slow.git`, '--timeout', '1', '--fail-on', 'warn']);
  expect(audit).toMatchObject({ code: 2, verdict: 'WARN', complete: false });
  expect(audit.named['acme/slow'].error).toContain('time limit of 1 s');
});

it('says how to get BullMQ when it is absent', async () => {
  const org = organisation();
  const { code, stderr } = await org.exec('node', [
    org.copyPackage(),
    'worker',
    '--queue',
    await serve(() => {}).then((url) => url.replace('http', 'redis')),
  ]);
  expect([code, stderr]).toEqual([4, expect.stringContaining('npm install bullmq ioredis')]);
});

it("leaves another program's audit.json alone", async () => {
  const org = organisation();
  org.repository('api');
  org.write({ 'runs/audit.json': '{"vulnerabilities": []}' });
  expect(await org.run(['audit', 'clones'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('did not write'),
  });
  expect(org.read('runs/audit.json')).toBe('{"vulnerabilities": []}');
});
