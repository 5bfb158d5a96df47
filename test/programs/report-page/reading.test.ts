import { expect, it } from 'vitest';
import { HOSTILE_NAMES, hostileFiles, mixedFiles } from '../../report/hostile.js';
import { CLEARS, clear, LIVENESS, modelBox, move, raise, SCEPTIC } from '../../support/model.js';
import { eventually, listed, row, scanned, tab, texts, useBrowser } from '../../support/page.js';
import { freshRsaPem, seeded } from '../../support/random.js';
import { expectNoFragment, sandbox } from '../../support/sandbox.js';

const random = seeded('reading the page');
const open = useBrowser();
const part = (page, title) => page.locator('section', { has: page.getByRole('heading', { name: title }) });
const links = (page, selector) => eventually(() => page.locator(selector).evaluateAll((all) => all.map((a) => a.href)));

async function show(page, { id }) {
  await page.evaluate((id) => location.assign(`#finding=${id}`), id);
  await page.locator('.finding', { hasText: id }).waitFor();
}

it('says what was scanned and what to do first, and links each line to its forge', async () => {
  const box = sandbox();
  box.git('remote', 'add', 'origin', 'git@gitlab.example.com:acme/shop.git');
  const head = box.commit({
    'api/a b.js': `\nconst releaseToken = "${random.githubToken()}";`,
    'api/docs/setup.md': `postgres://app:${random.password()}@db.corp-billing.net/app`,
    'api/z.txt': freshRsaPem(),
  });
  await box.scan(['--target', 'api']);
  const page = await open(box);
  await texts(page, 'h1').toEqual(['BLOCK 2 secrets block publishing. 1 more secret needs a look.']);
  expect(await page.locator('.top').textContent()).toMatch(`acme/shop: api/`);
  expect(await page.locator('.about').textContent()).toMatch(RegExp(`the tree: 3 files.*${head.slice(0, 9)}`));
  await texts(page, '.first .where code').toEqual(['z.txt:1', 'a b.js:2']);
  expect(await page.locator('.legend').textContent()).toMatch(/P0.*blocks.*P3.*Breach researcherCredential liveness/);
  await page.getByRole('link', { name: 'releaseToken' }).click();
  await links(page, '.locations a').toEqual([`https://gitlab.example.com/acme/shop/-/blob/${head}/api/a%20b.js#L2`]);
  await links(page, '.next a').toEqual(['https://github.com/settings/tokens']);
});

it("shows each secret's masked context, facts and votes, and no fragment of a value", async () => {
  const { files, values } = mixedFiles();
  const box = await scanned({ ...files, 'test/db.yaml': `password: ${random.password()}\n` });
  const page = await open(box);
  const roles = new Map(box.report.reviewer.panel.map(({ id, role }) => [id, role]));
  const lower = async (selector) => (await page.locator(selector).allTextContents()).map((text) => text.toLowerCase());
  for (const finding of box.report.raised) {
    const { context, facts, ballots, moves } = finding;
    await show(page, finding);
    expect(await page.locator('.context').textContent()).toBe(`${context}\n`);
    expect(await lower('.facts li > :last-child')).toEqual(facts.map(({ text }) => text.toLowerCase()));
    expect(await lower('.turn b')).toEqual([...ballots, ...moves].map(({ lens }) => roles.get(lens)));
    expectNoFragment(await page.content(), ...values);
  }
  expectNoFragment(box.read('runs/report.html'), ...values);
});

it("tells a model's debate as a conversation, and keeps its words as text", async () => {
  const reason = 'It is <img src=x> a fixture.';
  const box = await modelBox(
    { 'docs/setup.md': `postgres://app:${random.password()}@db.corp-billing.net/app` },
    {
      vote: (_, { lens }) => (lens === SCEPTIC ? clear({ facts: ['path-docs'], reason }) : raise()),
      move: (_, { lens }) => {
        if (lens === 'exploitability') return move('CHALLENGE', LIVENESS, { ...CLEARS, facts: ['path-docs'] });
        return lens === SCEPTIC ? move('HOLD') : move();
      },
    },
  );
  const { findings } = await box.review();
  const page = await open(box, { at: `finding=${findings[0].id}` });
  await texts(page, '.turn p:first-child').toEqual(
    expect.arrayContaining([
      'Breach researcher A real secret, P0 high confidence',
      'Application security coach Harmless high confidence',
      'Penetration tester challenges the breach researcher, and now votes Harmless',
      'Application security coach keeps its vote',
    ]),
  );
  await texts(page, '.bubble').toContain(`${reason}Evidence: it is in documentation or an example`);
  expect(await page.locator('img').count()).toBe(0);
});

it('keeps markup in paths, content and reasons as text, and runs no other script', async () => {
  const markup = '<img src=x onerror=alert(1)></script>';
  const box = await scanned({
    ...hostileFiles().files,
    'gone.txt': random.githubToken(),
    [`${markup}.key`]: 'private',
  });
  const gone = box.report.findings.find(({ locations }) => locations[0].path === 'gone.txt');
  await box.run(['waive', gone.id, '--reason', markup]);
  box.commit({ 'gone.txt': '' });
  const { raised } = await box.scan(['--prior', 'runs']);
  const page = await open(box, { at: `view=findings&group=${markup}&sort=constructor&finding=${markup}` });
  await listed(page).toHaveLength(HOSTILE_NAMES.length);
  await listed(page).toEqual(expect.arrayContaining(['a|b`c<b>.txt:2', '[link](x)\\u202e.txt:2']));
  for (const finding of raised) await show(page, finding);
  expect(await page.locator('.notices').textContent()).toContain(`${markup}.key`);
  expect(await page.locator('[data-view=details]').textContent()).toContain(markup);
  expect([
    await page.locator('img, a:not([href^="#"], .next a)').count(),
    await page.locator('script').count(),
  ]).toEqual([0, 1]);
  expect(box.read('runs/report.html')).not.toMatch(/[\x1b\u202e]/);

  const inject = () => Object.assign(document.body.appendChild(document.createElement('p')), { innerHTML: '<i>' });
  await expect(page.evaluate(inject)).rejects.toThrow('TrustedHTML');
  const other = await page.context().newPage();
  box.write({ 'other.html': box.read('runs/report.html').replace('<body>', '$&<script>window.ran = true</script>') });
  await other.goto(`file://${box.dir}/other.html`);
  expect(await other.evaluate(() => [window.ran, document.querySelector('nav') !== null])).toEqual([undefined, true]);
  expect(page.trouble.splice(0)).toEqual([expect.stringContaining('TrustedHTML')]);
});

it('shows what became of the last round, and calls a waived secret waived', async () => {
  const box = await scanned(
    Object.fromEntries(['fixed', 'open', 'waived'].map((name) => [`${name}.txt`, random.githubToken()])),
  );
  await box.run(['waive', box.report.findings[2].id, '--reason', 'Revoked in March']);
  box.commit({ 'fixed.txt': '', 'new.txt': random.githubToken() });
  const { prior } = await box.scan(['--prior', 'runs']);
  expect(prior.map(({ status }) => status)).toEqual(['FIXED', 'STILL_OPEN', 'STILL_OPEN']);
  const page = await open(box);
  await tab(page, 'Changes');
  const changes = part(page, 'Since last round');
  await texts(changes, 'p').toEqual(['1 fixed, 1 waived, 1 new, 1 still open.']);
  await texts(changes, 'td:nth-child(odd)').toEqual(
    ['Fixed', 'Waived', 'New', 'Still open'].flatMap((word) => [word, `${word.split(' ').at(-1).toLowerCase()}.txt:1`]),
  );
  await changes.locator('tr', { hasText: 'waived.txt' }).getByRole('link').click();
  expect(await page.locator('.finding').textContent()).toMatch(/Waived by the waiver fileWaived: Revoked in March/);
  expect(await page.locator('body').textContent()).not.toContain('STILL_OPEN');
  await texts(row(page, 'new.txt'), '.badge').toEqual(['Blocking', 'New']);
  await tab(page, 'Scan details');
  expect(await part(page, 'Suppressions').textContent()).toContain('1 waived secret');
});

it('says that a clean scan is clean, with no script', async () => {
  const page = await open(await scanned({ 'a.txt': 'a' }));
  expect([await page.title(), await page.locator('#headline').textContent()]).toEqual([
    'secretscan: PASS - repo',
    'No secret needs attention.',
  ]);
  expect(await page.locator('script').count()).toBe(0);
});
