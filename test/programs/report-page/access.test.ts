import { expect, it } from 'vitest';
import { mixedFiles } from '../../report/hostile.js';
import { PHONE, press, scanned, tab, texts, useBrowser, violations } from '../../support/page.js';
import { seeded } from '../../support/random.js';

const random = seeded('access to the page');
const open = useBrowser();

/** A second round with every kind of row, and a path and a name that are wider than a phone. */
async function fullReport() {
  const box = await scanned({
    ...mixedFiles().files,
    'gone.txt': random.githubToken(),
    'ok.txt': random.githubToken(),
  });
  const { id } = box.report.findings.find(({ locations }) => locations[0].path === 'ok.txt');
  await box.run(['waive', id, '--reason', 'Made up']);
  box.git('remote', 'add', 'origin', 'https://github.com/acme/shop');
  box.commit({
    'docs/setup.md': `postgres://app:${random.password()}@db.corp-billing.net/app`,
    'test/db.yaml': `password: ${random.password()}`,
    'gone.txt': '',
    [`test/${'long_'.repeat(30)}.js`]: `const ${'wide_'.repeat(11)}key = "${random.awsKeyId()}";`,
  });
  await box.scan(['--prior', 'runs']);
  return box;
}

/** Elements that reach past the screen, or hide a part of their content to the side. */
const cutOff = (page) =>
  page
    .locator('body *:visible:not(select, input, option)')
    .evaluateAll((all) =>
      all
        .filter((one) => one.getBoundingClientRect().right > innerWidth || one.scrollWidth > one.clientWidth + 1)
        .map((one) => one.outerHTML.slice(0, 80)),
    );

it.each([
  ['a desktop, light', {}],
  ['a desktop, dark', { colorScheme: 'dark' }],
  ['a phone', PHONE],
])('breaks no rule of axe and cuts nothing off on %s', async (_, options) => {
  const page = await open(await fullReport(), options);
  const check = async (state) => expect([state, await violations(page), await cutOff(page)]).toEqual([state, [], []]);
  await page.getByText('What the words mean').click();
  await check('overview');
  for (const name of ['Changes', 'Scan details']) {
    await tab(page, name);
    await check(name);
  }
  await page.evaluate(() =>
    location.assign('#view=findings&group=rule&status=blocking,to-check,test-data,waived,rejected'),
  );
  if (options === PHONE) await page.getByRole('button', { name: 'Filter, sort and group' }).click();
  await page.locator('.row', { hasText: 'wide_' }).focus();
  await press(page, 'x');
  await check('list');
  await press(page, 'h');
  await check('reason');
  await press(page, 'x', 'Enter', 'Enter');
  await texts(page, '#finding-title').toEqual([expect.stringContaining('wide_')]);
  await check('finding');
  await press(page, 'e');
  await check('export');
});

it('moves the focus into a finding on a phone, and back to its row', async () => {
  const page = await open(await scanned(mixedFiles().files), { at: 'view=findings', ...PHONE });
  const rows = await page.locator('.list .row').allTextContents();
  await page.locator('.list .row').first().click();
  await texts(page, ':focus').toEqual([await page.locator('#finding-title').textContent()]);
  expect(await page.locator('.list').isVisible()).toBe(false);
  await page.getByRole('button', { name: 'Next finding' }).click();
  await page.getByRole('link', { name: 'List' }).click();
  await texts(page, ':focus').toEqual([rows[1]]);
});

it('prints in black on white, without its controls', async () => {
  const page = await open(await scanned(mixedFiles().files), { at: 'view=findings', colorScheme: 'dark' });
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  expect(await ink()).toBe('rgb(228, 233, 239)');
  await page.emulateMedia({ media: 'print' });
  expect(await ink()).toBe('rgb(26, 32, 40)');
  expect(await page.locator(':is(input, select, button, nav):visible').count()).toBe(0);
  expect(await page.locator('.row:visible').count()).toBeGreaterThan(3);
});

it('gives the verdict and the checks without a script', async () => {
  const page = await open(await scanned(mixedFiles().files), { javaScriptEnabled: false });
  expect(await page.locator('body').innerText()).toMatch(/BLOCK.*server\.key.*needs JavaScript.*Checks/s);
});
