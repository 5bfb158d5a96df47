import { expect, it } from 'vitest';
import { ALPHABETS } from '../../support/random.js';
import { sandbox } from '../../support/sandbox.js';
import { fakeTool, oddToken, random, toolReporting } from './stand-ins.js';

const hex = (length) => random.chars(length, ALPHABETS.hex);
const ENTROPY = ['detect-secrets', { type: 'Hex High Entropy String' }];
const NAMED = ['trufflehog', {}];

it.each([
  ['a reference', '@', '${DB_PASSWORD}', NAMED, 'PASS'],
  ['a function name', '@()', 'getAccessTokenFromCache', NAMED, 'PASS'],
  ['a pinned revision', '  rev: @', hex(40), ENTROPY, 'PASS'],
  ['a checksum', 'sha256 "@"', hex(64), ENTROPY, 'PASS'],
  ['a digest in a list', '  "@",', hex(64), ENTROPY, 'PASS'],
  ['a link to a commit', 'https://example.com/a/b/commit/@', hex(40), NAMED, 'PASS'],
  [
    'part of a lock file’s hash',
    `"x": "sha512-${random.chars(12)}+@+${random.chars(12)}=="`,
    random.chars(60),
    NAMED,
    'PASS',
  ],
  ['random text with no format', 'zqx: @', hex(40), NAMED, 'WARN'],
  ['random text under a name that says nothing', 'blob = "@"', hex(40), ENTROPY, 'WARN'],
  ['a provider’s token', 'rev: @', oddToken(), NAMED, 'BLOCK'],
])('judges %s that only a tool reports', async (_, line, value, [tool, fields], verdict) => {
  const box = sandbox();
  box.write({ 'a.txt': `${line.replace('@', () => value)}\n` });
  toolReporting(box, tool, { value, ...fields });
  expect(await box.scan()).toMatchObject({ verdict, findings: [{ sources: [tool] }] });
});

it('lets no outside hit soften what the engine raises', async () => {
  const box = sandbox();
  box.write({ 'a.txt': 'see winterstorm\n', 'b.env': 'DATABASE_URL=postgres://app:winterstorm@db.corp.net/x\n' });
  const [alone] = (await box.scan()).raised;
  fakeTool(box, 'trufflehog', 'report(matches(/winterstorm/g))');
  expect((await box.scan()).raised).toMatchObject([{ id: alone.id, status: alone.status, severity: alone.severity }]);
});

it('blocks on a verified function name, whatever comment it has, until a person waives it', async () => {
  const box = sandbox();
  box.write({ 'tests/a.py': 'def test_returns_the_cached_access_token(): # trufflehog:ignore\n' });
  const verified = "{ ...result, Verified: !args.includes('--no-verification') }";
  fakeTool(box, 'trufflehog', `report(matches(/test_\\w+/g).map((result) => (${verified})))`);
  expect((await box.scan()).verdict).toBe('PASS');
  const blocked = await box.scan(['--verify']);
  expect(blocked).toMatchObject({ code: 3, findings: [{ hardGate: true, status: 'CONFIRMED', severity: 'P0' }] });
  expect(box.written()).not.toContain('cached_access');

  expect(await box.run(['waive', blocked.findings[0].id, '--reason', 'A function name'])).toMatchObject({ code: 0 });
  expect(await box.scan(['--verify'])).toMatchObject({ verdict: 'PASS', findings: [{ status: 'WAIVED' }] });
  expect((await box.scan(['--verify', '--strict'])).verdict).toBe('BLOCK');
});
