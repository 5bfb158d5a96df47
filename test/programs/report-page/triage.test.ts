import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { listed, press, row, scanned, tab, texts, useBrowser } from '../../support/page.js';
import { seeded } from '../../support/random.js';
import { BINARY, places, sandbox } from '../../support/sandbox.js';

const random = seeded('triage in the page');
const open = useBrowser();
const at = 'view=findings';
const tokens = (...names) => Object.fromEntries(names.map((name) => [`${name}.txt`, random.githubToken()]));
const button = (page, name) => page.getByRole('button', { name, exact: true }).click();
const marked = (page) => texts(page, '.row:has([data-word=marked]) .where code');
const waived = ({ findings }) =>
  findings.filter(({ status }) => status === 'WAIVED').map((finding) => `${places(finding)} ${finding.reason}`);

async function giveReason(page, reason) {
  await page.getByLabel('Reason').fill(reason);
  await press(page, 'Enter');
}

async function exported(page) {
  await button(page, 'Export');
  await page.getByRole('dialog').waitFor();
  return page.locator('dialog pre').allTextContents();
}

async function download(page, path) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByText(/^Download/).click()]);
  await file.saveAs(join(path, file.suggestedFilename()));
}

/** Runs commands as a person who pastes them does. */
function paste(box, commands, options = {}) {
  writeFileSync(join(box.bin, 'secretscan'), `#!/bin/sh\nexec node '${BINARY}' "$@"\n`, { mode: 0o755 });
  return box.exec('sh', ['-c', commands], options);
}

it('turns a selection into one command, which waives just that', async () => {
  const box = await scanned(tokens('a', 'b', 'c', 'hidden'), ['--out', 'my out']);
  const page = await open(box, { at, out: 'my out' });
  for (const name of ['a.txt', 'c.txt', 'hidden.txt']) await row(page, name).getByRole('checkbox').check();
  await page.getByRole('searchbox').fill('hidden');
  await texts(page, '.triage b').toEqual(['1 selected']);
  await page.getByRole('checkbox', { name: 'Select all that match' }).uncheck();
  await page.getByRole('searchbox').fill('');
  await button(page, 'Mark harmless');
  await giveReason(page, '   ');
  const reason = `It's "made up"; $(touch pwned) \`id\``;
  await giveReason(page, reason);
  await page.reload();
  await marked(page).toEqual(['a.txt:1', 'c.txt:1']);
  const [command] = await exported(page);
  expect(command).not.toContain('\n');
  expect((await paste(box, command)).code).toBe(0);
  expect(waived(await box.scan(['--out', 'my out']))).toEqual([
    `a.txt:1 Waived: ${reason}`,
    `c.txt:1 Waived: ${reason}`,
  ]);
  await page.reload();
  await texts(page, '.marked').toEqual([]);
});

it('can be finished with the keyboard alone, and exports a file that waive reads', async () => {
  const box = await scanned(tokens('a', 'b', 'c', 'd'));
  const page = await open(box, { at: `${at}&mark=Not+marked` });
  const focused = () => texts(page, ':focus .where code, h2:focus, button:focus');
  await press(page, 'j', 'x', 'ArrowDown', 'x', 'h');
  await page.keyboard.type('Fixtures');
  await press(page, 'Enter');
  await listed(page).toEqual(['c.txt:1', 'd.txt:1']);
  await focused().toEqual(['d.txt:1']);
  await press(page, 'k', 'Enter');
  await focused().toEqual(['GitHub token']);
  await press(page, 'Escape');
  await focused().toEqual(['c.txt:1']);
  await press(page, '?', 'Escape', 'r', 'Escape');
  await focused().toEqual(['c.txt:1']);
  await press(page, 'r');
  await page.keyboard.type('Revoked');
  await press(page, 'Enter', 'h', 'Enter');
  await listed(page).toEqual([]);
  await page.getByRole('link', { name: 'Clear filters' }).press('Enter');
  await press(page, '/');
  await page.keyboard.type('d.txt');
  await press(page, 'Enter');
  await focused().toEqual(['d.txt:1']);
  await press(page, 'u', 'e');
  await download(page, box.dir);
  const [commands, fromFile] = await page.locator('dialog pre').allTextContents();
  expect(commands).toMatch(
    /^secretscan waive \S+ \S+ --reason Fixtures\nsecretscan waive \S+ --rotated --reason Revoked$/,
  );
  expect((await paste(box, fromFile)).code).toBe(0);
  expect(waived(await box.scan())).toEqual([
    'a.txt:1 Waived: Fixtures',
    'b.txt:1 Waived: Fixtures',
    'c.txt:1 Waived as rotated: Revoked',
  ]);
});

it('never lets a mark land on the secret that has its id after a new scan', async () => {
  const config = () => ({ 'app.py': `url = "postgres://app:${random.password()}@db.corp-billing.net/app"\n` });
  const box = await scanned(config());
  const page = await open(box, { at });
  await press(page, 'j', 'h');
  await giveReason(page, 'Made up');
  const [command, fromFile] = await exported(page);
  await download(page, box.dir);
  box.commit(config());
  const { raised } = await box.scan();
  expect(raised.map(({ id }) => id)).toEqual([box.report.findings[0].id]);
  await page.reload();
  await listed(page).toEqual(['app.py:1']);
  await marked(page).toEqual([]);
  expect([(await paste(box, command)).code, (await paste(box, fromFile)).code]).toEqual([4, 0]);
  // The file finds the marked value in history, and waives only that.
  const { findings } = await box.scan(['--history']);
  const settled = findings.filter(({ status }) => status === 'WAIVED').map(({ fingerprint }) => fingerprint);
  expect(settled).toEqual([box.report.findings[0].fingerprint]);
});

it('keeps a mark across a new scan, until its fixture turns up in production', async () => {
  const setting = `password: ${random.password()}\n`;
  const box = await scanned({ 'test/db.yaml': setting });
  const page = await open(box, { at });
  await press(page, 'j', 'h');
  await giveReason(page, 'Made up');
  for (const [path, expected] of [
    ['test/copy.yaml', 1],
    ['config/production.yaml', 0],
  ]) {
    box.commit({ [path]: setting });
    await box.scan();
    await page.reload();
    await listed(page).toHaveLength(1);
    await marked(page).toHaveLength(expected);
  }
});

it('shares marks between tabs, and warns when the browser will not keep them', async () => {
  const page = await open(await scanned(tokens('a', 'b', 'c')), { at });
  const other = await page.context().newPage();
  await other.goto(page.url());
  await press(other, 'j', 'h');
  await giveReason(other, 'Made up');
  await marked(page).toEqual(['a.txt:1']);
  await other.close();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await press(page, 'j', 'j', 'h', 'Enter', 'j', 'h', 'Enter');
  await marked(page).toEqual(['a.txt:1', 'b.txt:1', 'c.txt:1']);
  await texts(page, '.marked b').toEqual([expect.stringContaining('will not keep them')]);
});

it('serves an audit: repositories, what is new and fixed, and a command for each repository', async () => {
  const [box, shop, blog] = [sandbox({ git: false }), sandbox(), sandbox()];
  const shared = random.githubToken();
  const key = { env: { SECRETSCAN_KEY: random.password().repeat(2) } };
  const sources = Object.entries({ shop, blog }).map(([name, { dir, root }]) => [dir, join(root, name)]);
  const audit = () => box.run(['audit', ...sources.map(([, path]) => path)], key);
  shop.commit({ 'shared.txt': shared });
  blog.commit({ 'copy.txt': shared, ...tokens('old') });
  for (const [dir, path] of sources) symlinkSync(dir, path);
  await audit();
  blog.git('rm', '-q', 'old.txt');
  blog.git('commit', '-q', '--amend', '-m', 'Change');
  shop.commit(tokens('fresh'));
  await audit();

  const page = await open(box);
  await texts(page, '#headline').toEqual(['2 secrets in 2 repositories must be rotated.']);
  await texts(page, '[data-facet=repository] li').toEqual([
    expect.stringMatching(/shop 2$/),
    expect.stringMatching(/blog 1$/),
  ]);
  await tab(page, 'Changes');
  await texts(page, '[data-view=changes] p').toEqual(['1 fixed, 1 new.']);
  await tab(page, 'Repositories');
  await page.getByRole('link', { name: '1 secret' }).click();
  await listed(page).toEqual(['copy.txt:1']);
  await press(page, 'j', 'Enter');
  await texts(page, '.turn b').toContain('Breach researcher');
  await button(page, 'Mark rotated');
  await giveReason(page, 'Revoked');
  const commands = await exported(page);
  const names = await page.locator('dialog .repository').allTextContents();
  for (const [index, name] of names.entries()) await paste(name.endsWith('shop') ? shop : blog, commands[index], key);
  expect(waived(await shop.scan([], key))).toEqual([expect.stringMatching(/^shared.txt:1/)]);
  expect(waived(await blog.scan([], key))).toEqual([expect.stringMatching(/^copy.txt:1/)]);
});
