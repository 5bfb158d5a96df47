import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pinnedId } from '../../src/domain/marks.js';
import { renderHtml } from '../../src/report/html/index.js';
import { seeded } from '../support/random.js';
import { PROJECT, places, sandbox } from '../support/sandbox.js';

const random = seeded('the page without a browser');
const pageOf = (report) => [...renderHtml(report)].join('');
const dataOf = (page) => JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(page)[1]);

it("keeps the page's application out of all code that the product runs", () => {
  const dist = join(PROJECT, 'dist');
  const scripts = readdirSync(dist).filter((name) => /\.c?js$/.test(name));
  const holders = scripts.filter((name) => readFileSync(join(dist, name), 'utf8').includes('Mark harmless'));
  expect(holders).toEqual(['report-page.js']);
});

it('gives the verdict in a sentence, and cuts what is past its limits', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': random.githubToken() });
  const report = await box.scan();
  const [finding] = report.findings;
  const doubt = { ...finding, severity: 'P1' };
  const headline = (more) => /id="headline">([^<]*)/.exec(pageOf({ ...report, ...more }))[1];
  const failed = { id: 'tracked_sensitive_files', status: 'FAIL', detail: '', paths: ['a.key'] };
  expect([
    headline({ scope: { ...report.scope, kind: 'push' } }),
    headline({ findings: [finding, doubt, doubt], checks: [failed] }),
    headline({ findings: [doubt], verdict: 'WARN' }),
    headline({ findings: [], verdict: 'WARN', complete: false }),
  ]).toEqual([
    '1 secret blocks this push.',
    '1 secret and 1 sensitive file block publishing. 2 more secrets need a look.',
    'Nothing blocks, but 1 secret needs a look.',
    'The scan is incomplete, so it cannot pass.',
  ]);

  const locations = Array.from({ length: 70 }, (_, at) => ({ path: at < 68 ? 'a' : 'b', line: at + 1, column: 1 }));
  const [[...row]] = dataOf(pageOf({ ...report, findings: [{ ...finding, locations }] })).findings;
  expect([row.at(-2), row.at(-1).length, row.at(-1).at(-1)]).toEqual([70, 51, [1, 69]]);

  const bare = { ...finding, facts: [], ballots: [], moves: [] };
  const page = pageOf({ ...report, findings: [...Array(50_001).fill(bare), { ...bare, id: 'gate', hardGate: true }] });
  const { findings } = dataOf(page);
  expect([findings.length, findings[0][0], page.includes('has 2 more findings')]).toEqual([50_000, 'gate', true]);
});

it('waives a pinned id by its fingerprint, whichever secret has the id now', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': random.githubToken(), 'b.txt': random.githubToken() });
  const [a, b] = (await box.scan()).findings;
  const waive = (name) => box.run(['waive', name, '--reason', 'Made up']);
  expect(await waive(pinnedId(a.id, '0'.repeat(32)))).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('the value is gone'),
  });
  await waive(pinnedId(a.id, b.fingerprint));
  const { findings } = await box.scan();
  expect(findings.filter(({ status }) => status === 'WAIVED').flatMap(places)).toEqual(['b.txt:1']);
});
