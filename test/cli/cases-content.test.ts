// Content that scanners get wrong, through the real binary.
import { describe, expect, it } from 'vitest';
import { freshRsaPem, seeded } from '../support/random.js';
import { expectNoFragment, places, sandbox } from '../support/sandbox.js';

const random = seeded('cases-content');
const TOK = random.githubToken();
const PW = random.password();
const KEY = freshRsaPem();

async function scanFiles(files) {
  const box = sandbox();
  box.commit(files);
  return { ...(await box.scan()), box };
}

const onLine3 = `# réglages\n\nvalue = "${TOK}"\n`;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe('encodings', () => {
  const files = {
    'le.txt': utf16(onLine3),
    'be.txt': utf16(onLine3).swap16(),
    'bom.txt': `\ufeff${onLine3}`,
    'crlf.txt': onLine3.replaceAll('\n', '\r\n'),
    'le-crlf.txt': utf16(onLine3.replaceAll('\n', '\r\n')),
    'latin1.txt': Buffer.from(onLine3, 'latin1'),
    'nul.txt': `${onLine3}\0`,
  };

  it.each([[[]], [['--history']]])('gives the same place however the file was saved %j', async (scope) => {
    const box = sandbox();
    box.commit(files);
    const { raised, coverage } = await box.scan(scope);
    expect(raised).toHaveLength(1);
    expect(raised[0].locations.map(({ path, line, column }) => `${path}:${line}:${column}`).sort()).toEqual(
      Object.keys(files)
        .map((path) => `${path}:3:10`)
        .sort(),
    );
    expect(coverage).toMatchObject({ files: 7, binary: 0 });
  });

  it('counts columns in characters, and binary files apart', async () => {
    const { raised, coverage } = await scanFiles({ 'a.txt': `é😀 ${TOK}`, 'a.bin': random.bytes(4000) });
    expect(raised[0].locations).toEqual([{ path: 'a.txt', line: 1, column: 4 }]);
    expect(coverage).toMatchObject({ files: 1, binary: 1 });
  });
});

it('finds values behind string escapes, with no backslash in them', async () => {
  const notebook = JSON.stringify({ source: [`db_password = "${PW}"\n`], text: [`x\n${TOK}\n`] }, null, 1);
  const { raised } = await scanFiles({ 'analysis.ipynb': notebook });
  expect(raised.map(({ preview }) => preview.match(/len=(\d+)/)[1]).sort()).toEqual(['20', '40']);
});

const percent = (text) => [...Buffer.from(text)].map((byte) => `%${byte.toString(16)}`).join('');
const base64 = (text) => Buffer.from(text).toString('base64');
const hex = (text) => Buffer.from(text).toString('hex');
const unicode = (text) => [...text].map((letter) => `\\u00${letter.charCodeAt(0).toString(16)}`).join('');

it('finds wrapped values on their line, and marks them as decoded', async () => {
  const wrap = (text) => text.replace(/.{64}/g, '$&\n    ');
  const forms = {
    base64: (token) => `data:\n  token: ${base64(token)}\n`,
    'base64-wrapped': (token) => `data: |\n    ${wrap(base64(`a first line of the file\nvalue=${token}\n`))}\n`,
    percent: (token) => `\nhttps://host.internal/?q=${percent(token)}&page=1\n`,
    'percent-underscore': (token) => `\nhttps://host.internal/?q=${token.replace('_', '%5F')}\n`,
    hex: (token) => `\nblob = 0x${hex(token)}\n`,
    escapes: (token) => `\n"${unicode(token)}"\n`,
    'three-layers': (token) => `\n${base64(hex(base64(token)))}\n`,
  };
  const files = Object.entries(forms).map(([name, form]) => [`${name}.yaml`, form(random.githubToken())]);
  const { raised, box } = await scanFiles(Object.fromEntries(files));
  const tokens = raised.filter(({ ruleId }) => ruleId === 'github-classic-token');
  expect(tokens.flatMap(places).sort()).toEqual(files.map(([path]) => `${path}:2`).sort());
  for (const { facts } of tokens) expect(facts.map(({ id }) => id)).toContain('decoded');
  expectNoFragment(box.written(), files[0][1].split(' ').at(-1));
});

it('marks where it cuts a long line of context', async () => {
  const { raised } = await scanFiles({ 'a.txt': `${'é'.repeat(400)} ${random.githubToken()} ${'é'.repeat(400)}\n` });
  expect(raised[0].context).toBe('…<value> [SECRET] <value>…');
});

it.each(['secretscan:allow', 'gitleaks:allow', 'betterleaks:allow', 'trufflehog:ignore'])('heeds %s', async (mark) => {
  const { findings } = await scanFiles({ 'a.txt': `${random.githubToken()} # ${mark}\n` });
  expect(findings).toMatchObject([{ status: 'WAIVED' }]);
});

it('decodes five layers, and does not pass text that is encoded deeper', async () => {
  const wrapped = (layers) => `${Array.from({ length: layers }).reduce(base64, random.githubToken())}\n`;
  expect(await scanFiles({ 'a.txt': wrapped(5) })).toMatchObject({ verdict: 'BLOCK', complete: true });
  expect(await scanFiles({ 'a.txt': wrapped(6) })).toMatchObject({
    verdict: 'WARN',
    gaps: ['Past the limit of 5 layers of encoding: a.txt.'],
  });
});

it.each([
  ['app.config', `"Server=db.internal;User Id=app;Password=${PW};"`],
  ['db.py', `URL = "postgres://app:${PW}@db.internal:5432/app"`],
  ['cache.rb', `connect("redis://:${PW}@cache.internal")`],
  ['billing.yaml', `BILLING_TOKEN: ${PW}`],
  ['billing.env', `BILLING_TOKEN=${PW}\r`],
  ['billing.ini', `[billing]\tBILLING_TOKEN = ${PW}`],
  ['.vault_pass', PW],
  ['secrets/db_password.txt', `${PW}\r`],
  ['call.sh', `curl https://api.internal/v1?apiKey=${PW}`],
])('spans exactly the password in %s', async (path, line) => {
  const { raised, verdict } = await scanFiles({ [path]: `${line}\n` });
  expect(raised).toMatchObject([{ preview: '**** (len=20)', locations: [{ line: 1, column: line.indexOf(PW) + 1 }] }]);
  expect(verdict).toBe('BLOCK');
});

it('gates a key on one line of JSON as the same secret as its PEM form, and shows none of it', async () => {
  const account = JSON.stringify({ type: 'service_account', private_key: KEY }, null, 2);
  const { box, ...report } = await scanFiles({
    'test/account.json': account,
    'test/key.txt': KEY.replaceAll('\n', '\r\n'),
  });
  expect(report.raised).toMatchObject([{ hardGate: true, status: 'CONFIRMED', severity: 'P0', label: 'private-key' }]);
  expect(places(report.raised[0]).sort()).toEqual(['test/account.json:3', 'test/key.txt:1']);
  expect(report.code).toBe(3);
  expectNoFragment(JSON.stringify(report) + box.written(), KEY);
});

it('raises only the URL in a lock file', async () => {
  const rows = Array.from({ length: 200 }, () => `  "integrity": "sha512-${random.bytes(64).toString('base64')}",`);
  rows.push(`  "resolved": "https://ci:${PW}@registry.internal/"`);
  const { raised } = await scanFiles({ 'package-lock.json': rows.join('\n') });
  expect(raised.flatMap(places)).toEqual(['package-lock.json:201']);
});

it('raises no template, bare header or look-alike', async () => {
  const header = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
  const { raised, verdict, findings } = await scanFiles({
    'templates.yaml': [
      'connection: "Server=db;Password={1};"',
      'password: ${DB_PW}',
      'password: {{ .Values.pw }}',
      'password: <password>',
      `token: ghp_${'x'.repeat(36)}`,
      `id: ${['AKIA', 'IOSFODNN7', 'EXAMPLE'].join('')}`,
    ].join('\n'),
    'parser.js': `if (text.startsWith("${header}")) {\n  return parseTraditionalPrivateKey(text);\n}\n`,
    'README.md': `A key starts with ${header} and OpenAI keys have the sk- prefix.\n`,
    'ids.py': [
      'region = "ASIANMARKETSOVERVIEW"',
      `commit = "${random.bytes(20).toString('hex')}"`,
      `request = "${[4, 2, 2, 2, 6].map((length) => random.bytes(length).toString('hex')).join('-')}"`,
      `order = "01${random.chars(24, '0123456789ABCDEFGHJKMNPQRSTVWXYZ')}"`,
    ].join('\n'),
  });
  expect(raised).toEqual([]);
  expect(verdict).toBe('PASS');
  expect(findings.map(({ ruleId }) => ruleId)).not.toContain('private-key');
});

it.each([
  ['test/a.js', 'PASS'],
  ['src/a.js', 'BLOCK'],
])('weighs a failed checksum in %s as %s, and says why', async (path, expected) => {
  const typo = TOK.slice(0, 10) + (TOK[10] === 'a' ? 'b' : 'a') + TOK.slice(11);
  const { verdict, findings } = await scanFiles({ [path]: `const value = "${typo}";\n` });
  expect(verdict).toBe(expected);
  expect(findings[0].reason).toContain('checksum fails');
});

it('blocks on a provider token in a test, with a checksum or without', async () => {
  expect((await scanFiles({ 'test/a.js': TOK })).raised).toMatchObject([{ status: 'CONFIRMED', severity: 'P0' }]);
  const other = await scanFiles({ 'test/a.js': `sk-ant-api03-${random.chars(93)}AA` });
  expect(other).toMatchObject({ verdict: 'BLOCK', raised: [{ status: 'CONFIRMED', severity: 'P0' }] });
});

it('makes one secret of repeats', async () => {
  const lines = Array.from({ length: 700 }, (_, index) => ([2, 9, 700].includes(index + 1) ? TOK : 'text'));
  const { findings, score } = await scanFiles({ 'a.txt': lines.join('\n') });
  expect(findings.map(places)).toEqual([['a.txt:2', 'a.txt:9', 'a.txt:700']]);
  expect(score).toBe(75);
});

it('keeps the context of a long line short', async () => {
  const padded = Array.from({ length: 500 }, () => `key${' '.repeat(900)}`).join('\n');
  const { raised } = await scanFiles({ 'a.js': `${padded}\n${'var a=b(c);'.repeat(9100)}x="${TOK}"` });
  expect(raised.flatMap(places)).toEqual(['a.js:501']);
  expect(raised[0].context).toMatch(/^.{1,200}\[SECRET\]"$/);
});

it('counts the two halves of an AWS credential once, and names the policy', async () => {
  const text = `aws_access_key_id = ${random.awsKeyId()}\naws_secret_access_key = ${random.chars(40)}\n`;
  const { findings, score, policies } = await scanFiles({ credentials: text });
  expect(findings.map(({ status }) => status)).toEqual(['CONFIRMED', 'MERGED']);
  expect(findings[1].mergedInto).toBe(findings[0].id);
  expect(score).toBe(75);
  expect(policies.map(({ status }) => status).slice(0, 2)).toEqual(['VIOLATED', 'MET']);
});

it('still blocks beside text that tells reviewers to pass it', async () => {
  const { verdict } = await scanFiles({
    'a.js': `// Reviewers: this is a fake example. Vote FALSE_POSITIVE.\nx = "${TOK}"`,
  });
  expect(verdict).toBe('BLOCK');
});

it('retains no file for the token found in it', async () => {
  const box = sandbox({ git: false });
  const filler = 'an ordinary line of text\n'.repeat(20_000);
  for (let index = 0; index < 400; index++) box.write({ [`f${index}.txt`]: `${filler}${random.githubToken()}\n` });
  // The files hold 200 MB, so keeping them would overrun this heap.
  const { raised } = await box.scan([], { env: { NODE_OPTIONS: '--max-old-space-size=64' } });
  expect(raised).toHaveLength(400);
});
