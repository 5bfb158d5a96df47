import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { findingsOf, organisation, where } from '../support/organisation.js';
import { seeded } from '../support/random.js';
import { passwordFile, tokenFile, waive } from '../support/waivers.js';

const random = seeded('repeat');
const filler = (name) => Array.from({ length: 400 }, (_, line) => `${name}(${line});\n`).join('');

/** An audit into the usual out folder, which must find what an audit from nothing finds. */
async function auditAgain(org) {
  const fresh = `fresh-${random.chars(6)}`;
  const [again, anew] = await Promise.all([org.audit(), org.audit(['clones', '--out', fresh, '--cache-dir', fresh])]);
  expect(findingsOf(again)).toEqual(findingsOf(anew));
  return again;
}

it('reads only what is new, and finds the same as a fresh audit after a push and a force push', async () => {
  const org = organisation();
  org.repository('quiet', { 'a.js': tokenFile(random.githubToken()) });
  const api = org.repository('api', Object.fromEntries([...'abcdefgh'].map((name) => [`${name}.js`, filler(name)])));
  // Later versions only repeat the password, so they count as empty for as long as the first one is there.
  const settings = passwordFile(random.password()) + filler('use');
  api.commit({ 'app.py': settings, 'old.gz': gzipSync(tokenFile(random.githubToken())) });
  const repeating = api.commit({ 'app.py': `${settings}one()\n` });
  api.commit({ 'app.py': '' });
  const first = await org.audit();
  expect(first.comparedWith).toBeUndefined();

  api.commit({ 'new.js': tokenFile(random.githubToken()) });
  const second = await auditAgain(org);
  expect(second.repositories.map(({ unchanged }) => unchanged)).toEqual([undefined, true]);
  expect(second.findings.filter((it) => it.new).map(where)).toEqual([['api:new.js']]);
  expect(second.named.api.coverage.messages).toBe(1);
  expect(second.named.api.coverage.bytes).toBeLessThan(first.named.api.coverage.bytes / 4);

  const squashed = api.git('commit-tree', '-p', api.first, '-m', 'Squash', `${repeating}^{tree}`);
  api.git('reset', '-q', '--hard', squashed);
  api.commit({ 'app.py': '' });
  const third = await auditAgain(org);
  expect(third.fixed.map(where)).toEqual([['api:new.js']]);
  expect(third.findings.find((it) => where(it)[0] === 'api:app.py').locations).toMatchObject([{ commit: squashed }]);
});

it('heeds a new rule, a new waiver and its expiry, and calls none of them a fix', async () => {
  const org = organisation();
  const api = org.repository('api', { 'a.js': tokenFile(random.githubToken()), 'b.txt': `acme_${random.chars(24)}` });
  expect((await org.audit()).findings.map(where)).toEqual([['api:a.js']]);

  await org.scan(['--target', api.path, '--out', 'scan']);
  const expires = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  await waive(org, '--all', '--target', api.path, '--out', 'scan', '--expires', expires);
  api.commit({ '.secretscan.toml': `[[rules]]\nid = "acme"\npattern = 'acme_[A-Za-z0-9]{24}'\n` });
  const second = await auditAgain(org);
  expect(second.fixed).toEqual([]);
  expect(second.findings.map((it) => [...where(it), it.status, it.new])).toEqual([
    ['api:b.txt', 'CONFIRMED', true],
    ['api:a.js', 'WAIVED', undefined],
  ]);

  const clock = join(org.root, 'clock.cjs');
  writeFileSync(clock, 'Date = class extends Date { constructor(time = Date.now() + 4 * 864e5) { super(time); } };');
  const later = await org.audit(['clones'], { env: { NODE_OPTIONS: `--require ${clock}` } });
  expect(later.findings.filter((it) => it.new).map(where)).toEqual([['api:a.js']]);
});

it('keeps the findings of a repository that it cannot reach, and recovers from locks that a killed git left', async () => {
  const org = organisation();
  const api = org.repository('api', { 'a.js': tokenFile(random.githubToken()) });
  const first = await org.audit(['clones/api']);
  renameSync(api.path, `${api.path}-away`);
  const second = await org.audit(['clones/api']);
  expect(second).toMatchObject({ verdict: 'BLOCK', complete: false, fixed: [], findings: first.findings });

  renameSync(`${api.path}-away`, api.path);
  const cache = join(org.home, '.cache/secretscan/secretscan-mirrors');
  writeFileSync(join(cache, readdirSync(cache).at(-1), 'refs/heads/default.lock'), '');
  const head = api.commit();
  expect((await org.audit(['clones/api'])).named.api).toMatchObject({ complete: true, head });
});

it('resumes after it was killed', async () => {
  const org = organisation();
  for (const name of 'abcdef') org.repository(name, { 'a.js': tokenFile(random.githubToken()) });
  const killed = org.run(['audit', 'clones', '--jobs', '1']);
  const results = join(org.dir, 'runs/audit-results');
  await vi.waitUntil(() => existsSync(results) && readdirSync(results).some((name) => name.endsWith('.json')), {
    timeout: 60_000,
    interval: 5,
  });
  killed.child.kill('SIGKILL');
  expect((await killed).signal).toBe('SIGKILL');
  const audit = await org.audit();
  expect([audit.complete, audit.findings.length]).toEqual([true, 6]);
  expect(audit.repositories.some(({ unchanged }) => unchanged)).toBe(true);
});
