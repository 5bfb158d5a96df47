import { expect, it } from 'vitest';
import { eventually, listed, press, row, scanned, tab, texts, useBrowser } from '../../support/page.js';
import { seeded } from '../../support/random.js';
import { sandbox } from '../../support/sandbox.js';

const random = seeded('the list of findings');
const open = useBrowser();
const at = 'view=findings';
const choose = (page, name, value) => page.getByRole('combobox', { name }).selectOption(value);
const files = () => ({
  'src/app.js': `const deployToken = "${random.githubToken()}";`,
  'ci/build.js': `const buildToken = "${random.githubToken()}";`,
  'docs/setup.md': `postgres://app:${random.password()}@db.corp-billing.net/app`,
  'src/template.js': `ghp_${'x'.repeat(36)}`,
});

it('searches, filters and sorts, and every count follows', async () => {
  const box = await scanned(files());
  const page = await open(box, { at });
  const search = (text) => page.getByRole('searchbox').fill(text);
  await listed(page).toEqual(['ci/build.js:1', 'src/app.js:1', 'docs/setup.md:1']);
  await texts(page, '.chip').toEqual(['Blocking 2', 'To check 1', 'Rejected 1']);
  await choose(page, 'Rule', 'GitHub token');
  await texts(page, '.chip').toEqual(['Blocking 2', 'To check 0', 'Rejected 1']);
  await page.getByRole('checkbox', { name: 'Rejected' }).check();
  await texts(page, '[aria-label=Folder] option').toEqual(['All', 'src/ (2)', 'ci/ (1)']);
  await search('SRC/');
  await listed(page).toEqual(['src/app.js:1', 'src/template.js:1']);
  await texts(page, '[role=status]').toEqual(['2 of 4']);
  for (const text of ['deploy github', 'app.js:1']) {
    await search(text);
    await listed(page).toEqual(['src/app.js:1']);
    await search('app.js:2');
    await texts(page, '.list .empty').toEqual(['Nothing matches these filters.']);
  }
  await search(box.report.findings[2].id);
  await listed(page).toEqual(['docs/setup.md:1']);
  await page.getByRole('link', { name: 'Clear filters' }).click();
  await choose(page, 'Sort by', 'path');
  await listed(page).toEqual(['ci/build.js:1', 'docs/setup.md:1', 'src/app.js:1']);
});

it('keeps its state in the address, for a link, a reload and the Back button', async () => {
  const box = await scanned(files());
  const page = await open(box, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.getByRole('link', { name: /^GitHub token/ }).click();
  await page.getByRole('searchbox').pressSequentially('deploy');
  await row(page, 'src/app.js').getByRole('link').click();
  await page.getByRole('button', { name: 'Copy link' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const colleague = await open(box, { at: link.split('#')[1] });
  await texts(colleague, '#finding-title').toEqual(['GitHub token deployToken']);
  await listed(colleague).toEqual(['src/app.js:1']);

  const controls = () => page.locator('#search, [aria-label=Rule]').evaluateAll((all) => all.map(({ value }) => value));
  await page.goBack();
  await texts(page, '#finding-title').toEqual([]);
  await page.reload();
  await eventually(controls).toEqual(['deploy', 'GitHub token']);
  await page.goBack();
  await eventually(controls).toEqual(['', 'GitHub token']);
  await listed(page).toEqual(['ci/build.js:1', 'src/app.js:1']);
  await page.goBack();
  await texts(page, '[aria-current=page]').toEqual(['Overview']);

  box.commit({ 'src/app.js': '' });
  await box.scan();
  await colleague.reload();
  await texts(colleague, '#finding-title').toEqual(['This report does not have that finding']);
});

it('gives the reasons for rejection at a glance', async () => {
  const placeholders = ['x', 'X', '0'].map((letter) => `ghp_${letter.repeat(36)}`).join('\n');
  const box = await scanned({
    ...files(),
    'a.txt': placeholders,
    'b.yml': `aws: ${['AKIAIOSFODNN7', 'EXAMPLE'].join('')}`,
  });
  const page = await open(box);
  const reasons = ['It is a placeholder. 3', 'It is a published sample value. 1'];
  await texts(page, '[data-facet=reason] li').toEqual(reasons);
  await page.getByRole('link', { name: /^4 Rejected/ }).click();
  await texts(page, '.group button').toEqual(reasons);
});

it('charts, groups and sorts a history by author and age', async () => {
  const box = sandbox();
  const commitAs = (name, days, path) => {
    Object.assign(box.env, {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_DATE: new Date(Date.now() - days * 864e5).toISOString(),
    });
    box.commit({ [path]: random.githubToken() });
  };
  commitAs('Ann', 500, 'b.txt');
  commitAs('Bo', 400, 'c.txt');
  commitAs('Bo', 3, 'a.txt');
  await box.scan(['--history']);
  const page = await open(box);
  await texts(page, '[data-facet=age] li').toEqual(['Under a month 1', '1 to 3 years 2']);
  await tab(page, 'Findings');
  await choose(page, 'Sort by', 'oldest');
  await listed(page).toEqual(['b.txt:1', 'c.txt:1', 'a.txt:1']);
  await choose(page, 'Group by', 'author');
  await texts(page, '.group button').toEqual(['Bo <test@example.com> 2', 'Ann <test@example.com> 1']);
  await page.getByRole('button', { name: /^Bo/ }).click();
  await listed(page).toEqual(['b.txt:1']);
});

it('draws thousands of findings a page at a time, and filters and marks all of them', async () => {
  const lines = () => Array.from({ length: 100 }, random.githubToken).join('\n');
  const box = await scanned(Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`part-${n}.txt`, lines()])));
  const page = await open(box, { at });
  await texts(page, '[role=status]').toEqual(['5,000 of 5,000']);
  await listed(page).toHaveLength(100);
  await page.getByRole('button', { name: 'Show 100 more of 4,900' }).click();
  await listed(page).toHaveLength(200);
  expect(await page.locator('.row').evaluateAll((all) => all.indexOf(document.activeElement))).toBe(100);
  await press(page, 'a', 'h', 'x', 'Enter');
  await page.reload();
  await texts(page, '.marked span').toEqual(['5,000 marks, not yet waived.']);
  await page.getByRole('searchbox').fill('part-49.');
  await texts(page, '[role=status]').toEqual(['100 of 5,000']);
  await texts(page, '.more').toEqual([]);
});
