import { expect, it } from 'vitest';
import { freshRsaPem } from '../../support/random.js';
import { expectNoFragment, places, sandbox } from '../../support/sandbox.js';
import { fakeTool, oddToken, random, sha1, toolReporting } from './stand-ins.js';

/** Scans one file, for which a tool reports the given results. */
async function scanWith(text, tool, results, args = []) {
  const box = sandbox();
  box.write({ 'a.txt': text });
  toolReporting(box, tool, ...results);
  return { ...(await box.scan(args)), output: box.written() };
}

it('finds the true line and column when the tool is wrong about both', async () => {
  const value = oddToken();
  const { findings } = await scanWith(`one\ntwo\né note: ${value} end\n`, 'trufflehog', [{ value, line: 1 }]);
  expect(findings).toMatchObject([
    {
      ruleId: 'trufflehog:zqx',
      locations: [{ line: 3, column: 9 }],
      context: '<value>\n<value>\n<2 words> [SECRET] <value>',
    },
  ]);
});

it('leaves the id, rule and facts of a builtin finding as they are', async () => {
  const value = random.githubToken();
  const results = [{ value: value.slice(4), RuleID: 'generic-api-key' }, { value }];
  const [alone, joined] = await Promise.all(
    [[], results].map((some) => scanWith(`token ${value}\n`, 'gitleaks', some)),
  );
  expect(joined.findings).toMatchObject([
    { ...alone.findings[0], sources: ['builtin', 'gitleaks'], fingerprint: expect.any(String) },
  ]);
});

it('finds the encoded form of a decoded value, and hides its line from every context', async () => {
  const [value, neighbour] = [oddToken(), random.githubToken()];
  const encoded = Buffer.from(`user:${value}`).toString('base64');
  const text = `${neighbour}\nsesame ${encoded} sesame\n`;
  const { findings, output } = await scanWith(text, 'trufflehog', [{ value, line: 1, DecoderName: 'BASE64' }]);
  const found = findings.find(({ sources }) => sources.includes('trufflehog'));
  expect(places(found)).toEqual(['a.txt:2']);
  expect(found.facts.map(({ id }) => id)).toContain('decoded');
  expect(output).not.toContain('sesame');
  expectNoFragment(output, value, encoded);
});

it.each([
  ['joined by a colon', (id) => ({ RawV2: `${id}:lavender` })],
  ['joined by nothing', (id) => ({ RawV2: `${id}lavender` })],
  ['listed', (id) => ({ SecretParts: { id, secret: 'lavender' } })],
])('hides the other half of a credential whose parts are %s, and both lines', async (_, fields) => {
  const value = oddToken();
  const text = `sesame ${value}\nlavender sesame\n${'\n'.repeat(9)}lavender ${random.githubToken()}`;
  const { findings, output } = await scanWith(text, 'trufflehog', [{ value, ...fields(value) }]);
  expect(findings).toHaveLength(2);
  expect(output).not.toMatch(/sesame|lavender/);
});

it('recovers a value from its hash, hides the line and never shows the hash', async () => {
  const value = `${random.chars(9)}!${random.chars(9)}`;
  const { findings, output } = await scanWith(`sesame <${value}> sesame\n`, 'detect-secrets', [{ value }]);
  expect(findings).toMatchObject([
    { preview: '**** (len=19)', context: '****[SECRET]****', locations: [{ column: 9 }] },
  ]);
  expectNoFragment(output, value, sha1(value));
});

it('takes the hash of a prefix for every token that has it', async () => {
  const text = `${oddToken()}\nthe zqx_ prefix\n${oddToken()}\n`;
  const { findings } = await scanWith(text, 'detect-secrets', [{ value: 'zqx' }]);
  expect(findings.flatMap(places).sort()).toEqual(['a.txt:1', 'a.txt:3']);
});

it.each([
  ['a hash that fits nothing', 'detect-secrets', { value: 'other', line: 2 }, 2],
  ['a value that is nowhere', 'gitleaks', { value: random.password(), line: 2 }, 2],
  ['a line past the end', 'gitleaks', { value: random.password(), line: 99 }, 2],
  ['a rule that matches a path', 'gitleaks', { value: '', line: 0 }, 1],
])('raises and hides the whole line for %s', async (_, tool, result, line) => {
  const lines = [random.password(), random.password()].map((word) => `sesame ${word}`);
  const { raised } = await scanWith(`${lines.join('\n')}\n`, tool, [result]);
  expect(raised).toMatchObject([{ locations: [{ line, column: 1 }] }]);
  expect(raised[0].context.split('\n')[line - 1]).toBe('[SECRET]');
});

it('joins a rewritten URL and a rewritten key to what the engine found', async () => {
  const [password, key] = [random.password(), freshRsaPem()];
  const text = `\ndb = postgres://app:${password}@db.internal/x\n${JSON.stringify({ key })}\n`;
  const results = [{ value: `postgresql://app:${password}@db.internal:5432` }, { value: key.replaceAll('\n', ' \n') }];
  const { findings } = await scanWith(text, 'trufflehog', results);
  expect(findings.map(({ sources }) => sources)).toEqual([
    ['builtin', 'trufflehog'],
    ['builtin', 'trufflehog'],
  ]);
});

it('takes only the password of a URL for its secret', async () => {
  const password = random.password();
  const result = { value: `zqx://app:${password}@db.internal:1234`, SecretParts: { host: 'db.internal' } };
  const { findings } = await scanWith(
    `zqx://app:${password}@db.internal/x\n`,
    'trufflehog',
    [result],
    ['--scanners', 'trufflehog'],
  );
  expect(findings).toMatchObject([{ preview: '**** (len=20)', locations: [{ column: 11 }] }]);
  expect(findings[0].context).toContain('[SECRET]@<remote host>');
});

it('keeps a short value whose rule is named for private keys', async () => {
  const value = random.password();
  expect((await scanWith(value, 'gitleaks', [{ value, RuleID: 'acme-private-key' }])).raised).toHaveLength(1);
});

it('makes no finding of a key block that holds no key', async () => {
  const [header, ...rest] = freshRsaPem().trim().split('\n');
  const value = `${header}\nYour key goes here\n${rest.at(-1)}\n-----BEGIN CERTIFICATE-----\n${random.chars(64)}\n`;
  expect((await scanWith(value, 'gitleaks', [{ value, RuleID: 'private-key' }])).findings).toEqual([]);
});

it('makes no finding of a private-key header alone', async () => {
  const header = ['BEGIN', 'RSA', 'PRIVATE', 'KEY'].join(' ');
  const { findings } = await scanWith(`if (line === '-----${header}-----') parse();\n`, 'detect-secrets', [
    { value: header, type: 'Private Key' },
  ]);
  expect(findings).toEqual([]);
});

it('counts an allow comment, which --strict disregards', async () => {
  const value = oddToken();
  const statusUnder = async (args) =>
    (await scanWith(`${value} # gitleaks:allow\n`, 'gitleaks', [{ value }], args)).findings[0].status;
  expect([await statusUnder([]), await statusUnder(['--strict'])]).toEqual(['WAIVED', 'CONFIRMED']);
});

it('lets the settings disable an outside rule, but not a verified result', async () => {
  const box = sandbox();
  box.write({ 'a.txt': `${oddToken()}\n${oddToken()}\n`, '.secretscan.toml': 'disabled_rules = ["trufflehog:zqx"]' });
  fakeTool(box, 'trufflehog', 'report(odd.map((result) => ({ ...result, Verified: result.line === 2 })))');
  expect((await box.scan(['--verify'])).findings.flatMap(places)).toEqual(['a.txt:2']);
});

it('raises only what a change introduces', async () => {
  const box = sandbox();
  const old = `note: ${oddToken()}\n`;
  box.commit({ 'a.txt': `typo\n${old}` });
  fakeTool(box, 'gitleaks');
  box.commit({ 'a.txt': `\ntypo mended\n${old}` });
  expect(await box.scan(['--range', 'HEAD~1..HEAD'])).toMatchObject({ verdict: 'PASS', findings: [] });
  box.commit({ 'a.txt': `${old}note: ${oddToken()}\n` });
  expect((await box.scan(['--range', 'HEAD~2..HEAD'])).findings.flatMap(places)).toEqual(['a.txt:2']);
});

it('raises an old id when the change adds its secret', async () => {
  const box = sandbox();
  const [id, secret] = [oddToken(), random.password()];
  box.commit({ 'a.txt': `${id}\n` });
  box.write({ 'a.txt': `${id}\n${secret}\n` });
  box.git('add', '.');
  toolReporting(box, 'trufflehog', { value: id, RawV2: `${id}:${secret}` });
  expect((await box.scan(['--staged'])).verdict).toBe('BLOCK');
});
