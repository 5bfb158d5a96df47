import { describe, expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { expectNoFragment, places, sandbox } from '../support/sandbox.js';
import { baseline, statuses, tokenFile, WAIVER_FILE } from '../support/waivers.js';

const random = seeded('settings');
const SETTINGS = '.secretscan.toml';
const leak = () => tokenFile(random.githubToken());
const allowed = (comment = 'secretscan:allow') => leak().replace('\n', ` // ${comment}\n`);
const rule = (pattern, more = '') => `[[rules]]\nid = "acme"\npattern = '${pattern}'\n${more}`;

it('excludes paths as .gitignore would, from the top, in every scope', async () => {
  const box = sandbox();
  box.commit({ [SETTINGS]: 'exclude = ["/app/data/*", "!/app/data/real.js", "*.snap"]' });
  box.commit({
    'app/data/a.js': leak(),
    'app/data/k.pem': random.ed25519Pem(),
    'app/data/real.js': leak(),
    'app/x.snap': leak(),
  });
  for (const scope of [[], ['--history'], ['--range', 'HEAD~..HEAD']]) {
    const report = await box.scan([...scope, '--target', 'app']);
    expect([report.raised.flatMap(places), report.suppressions.excludedFiles]).toEqual([['data/real.js:1'], 3]);
  }
  expect((await box.scan(['--strict'])).raised).toHaveLength(4);
});

it.each([
  ['UTF-8 with a mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('disables a rule, from a file saved as %s', async (_, save) => {
  const box = sandbox();
  box.commit({ 'a.txt': random.githubToken() });
  const [{ ruleId }] = (await box.scan()).raised;
  box.commit({ [SETTINGS]: save(`# Ours.\ndisabled_rules = ["${ruleId}"]\n`) });
  for (const args of [[], ['--settings-from', 'HEAD']]) {
    expect(await box.scan(args)).toMatchObject({ verdict: 'PASS', suppressions: { disabledRules: [ruleId] } });
  }
  expect(box.read('runs/report.md')).toContain('1 disabled rule');
});

describe('custom rules', () => {
  it('find the value group, after non-ASCII text and inside base64, and show none of it', async () => {
    const box = sandbox();
    const [plain, wrapped] = [random.chars(12), random.chars(24)];
    box.commit({
      [SETTINGS]: rule('clé (?P<value>\\S+)', 'title = "Acme key"\nkeywords = ["CL"]'),
      'a.txt': `ééé\r\nü clé ${plain}\r\n${Buffer.from(`the clé ${wrapped}`).toString('base64')}\n`,
    });
    const { raised, verdict } = await box.scan();
    expect(verdict).toBe('BLOCK');
    expect(raised.map((finding) => [finding.title, finding.preview, ...places(finding)])).toEqual([
      ['Acme key', '**** (len=12)', 'a.txt:2'],
      ['Acme key', '**** (len=24)', 'a.txt:3'],
    ]);
    expectNoFragment(box.written(), plain, wrapped);
  });

  it('win over a generic rule that would clear the value', async () => {
    const box = sandbox();
    box.commit({ 'a.py': 'password = "acme-example-password"\n' });
    expect((await box.scan()).verdict).toBe('PASS');
    box.write({ [SETTINGS]: rule('acme-[a-z-]+') });
    expect((await box.scan()).raised).toMatchObject([{ ruleId: 'acme', severity: 'P0' }]);
  });

  it('finish on a pattern that would backtrack for ever', async () => {
    const box = sandbox();
    box.commit({ [SETTINGS]: rule('^(a+)+$'), 'a.txt': `${'a'.repeat(5000)}!\n${'a'.repeat(30)}\n` });
    expect((await box.scan()).raised.flatMap(places)).toEqual(['a.txt:2']);
  });
});

it.each([
  ['excludes = ["a"]', "unknown key 'excludes'"],
  ["[[rules]]\npattern = 'a'", "missing key 'rules[1].id'"],
  [rule('a', 'regex = "b"'), "unknown key 'rules[1].regex'"],
  [rule('a') + rule('b'), 'two rules have the same id'],
  [rule('(?=a)b'), 'no look-around'],
  [rule('a*'), "'rules[1].pattern': it matches empty text"],
  ['exclude = "a"', "'exclude'"],
  ['exclude = ["a"', 'not valid TOML at line 1'],
  ['disabled_rules = ["nosuch"]', "there is no rule 'nosuch'"],
  ['disabled_rules = ["private-key"]', 'only a waiver lifts'],
  ['base_url = "http://localhost"', "unknown key 'base_url'"],
])('refuses the settings %j', async (text, cause) => {
  const box = sandbox();
  box.write({ [SETTINGS]: text });
  const { code, stderr } = await box.run(['--backend', 'offline', '--fail-on', 'never', 'scan']);
  expect([code, stderr]).toEqual([4, expect.stringContaining(cause)]);
  expect(stderr).toContain(SETTINGS);
});

describe('inline allows', () => {
  it('waive a value in each spelling, are counted, and mean nothing under --strict', async () => {
    const box = sandbox();
    const comments = ['secretscan:allow', 'gitleaks:allow', 'trufflehog:ignore', 'pragma: allowlist secret'];
    box.commit({ 'a.js': comments.map(allowed).join('') });
    expect(await box.scan()).toMatchObject({ verdict: 'PASS', suppressions: { inlineAllows: 4 } });
    expect(await box.scan(['--strict'])).toMatchObject({
      verdict: 'BLOCK',
      suppressions: { strict: true, inlineAllows: 0 },
    });
  });

  it('cover neither a copy without the comment nor a hard gate', async () => {
    const box = sandbox();
    const line = allowed();
    box.commit({
      'a.js': line,
      'b.js': line.replace(/ \/\/.*/, ''),
      'c.js': `k = ${JSON.stringify(random.ed25519Pem())} // secretscan:allow\n`,
    });
    expect(statuses(await box.scan())).toEqual(['CONFIRMED', 'CONFIRMED']);
    expect((await box.run(['--backend', 'offline', 'scan'])).stdout).toContain('1 inline allow did not count');
  });
});

describe('--settings-from', () => {
  it('lets the base excuse what it did, and a change excuse nothing', async () => {
    const box = sandbox();
    box.commit({
      [SETTINGS]: 'exclude = ["fixtures/"]',
      'fixtures/a.js': leak(),
      'old.js': leak(),
      'allowed.js': allowed(),
    });
    await baseline(box);
    const base = box.commit();
    box.write({ 'waived.js': leak() });
    await baseline(box);
    box.commit({
      [SETTINGS]: 'exclude = ["fixtures/", "hidden.js"]',
      'hidden.js': leak(),
      'allowed.js': allowed() + box.read('allowed.js'),
    });
    expect((await box.scan()).verdict).toBe('PASS');

    for (const scope of [[], ['--range', `${base}..HEAD`], ['--history']]) {
      const { raised, suppressions } = await box.scan([...scope, '--settings-from', base]);
      const open = raised.filter(({ status }) => status === 'CONFIRMED').flatMap(places);
      expect([open.sort(), suppressions.refusedAllows]).toEqual([['allowed.js:1', 'hidden.js:1', 'waived.js:1'], 1]);
    }
  });

  it('does not read the files on the disk, and refuses a revision that is not there', async () => {
    const box = sandbox();
    box.commit();
    box.commit({ [WAIVER_FILE]: '[' });
    const scanFrom = (revision) => box.run(['--backend', 'offline', 'scan', `--settings-from=${revision}`]);
    expect((await scanFrom('HEAD~')).code).toBe(0);
    expect(await scanFrom('HEAD')).toMatchObject({ code: 4, stderr: expect.stringContaining(`HEAD:${WAIVER_FILE}`) });
    for (const revision of ['nosuch', '', '--all', '^HEAD']) {
      expect(await scanFrom(revision)).toMatchObject({
        code: 4,
        stderr: expect.stringContaining('there is no commit'),
      });
    }
  });
});
