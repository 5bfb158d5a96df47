import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { PROJECT, sandbox } from '../support/sandbox.js';

const random = seeded('output');

it('says in three lines that a clean run is clean, and what it scanned', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': 'hello\n' });
  const { stdout, stderr } = await box.run(['scan']);
  expect(stdout.split('\n')).toEqual([
    'Scanned the tree: 1 file, 6 B.',
    'No secrets found. Report: runs/report.md',
    'verdict=PASS score=100/100',
    '',
  ]);
  expect(stderr).toBe('');
});

it('shows what blocks first, with its place, preview, reason and next step', async () => {
  const box = sandbox();
  const token = random.githubToken();
  box.commit({ 'a/users.conf': `admin:$2b$12$${random.chars(53)}\n`, 'src/deploy.js': `\nconst auth = "${token}";\n` });
  const { stdout } = await box.run(['--backend', 'offline', 'scan']);
  expect(stdout).toMatch(
    /^BLOCK src\/deploy\.js:2\n +what: GitHub .*\n +line: const auth = "\[SECRET]";\n +why: .*checksum is valid.*\n +next: .*https:\/\/github\.com/,
  );
  expect(stdout).toContain(`${token.slice(0, 6)}****...****${token.slice(-6)} (len=40)`);
  expect(stdout).toMatch(/\nWARN {2}a\/users\.conf:1\n/);
  expect(stdout).toContain('no model was used');
  const headings = box.read('runs/report.md').match(/^#{1,2} .*/gm);
  expect(headings).toEqual(
    expect.arrayContaining([
      '# secretscan: BLOCK',
      '## Coverage',
      '## Checks',
      '## Policies',
      '## Findings',
      '## Discourse',
    ]),
  );
});

it('prints as JSON what state.json holds', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': `${random.githubToken()}\nghp_${'x'.repeat(36)}` });
  const { stdout } = await box.run(['--backend', 'offline', 'scan', '--format', 'json']);
  expect(stdout).toBe(box.read('runs/state.json'));
  expect(JSON.parse(stdout)).toMatchObject({
    schemaVersion: 1,
    round: 1,
    complete: true,
    reviewer: { backend: 'offline', calls: 0 },
    findings: [
      {
        status: 'CONFIRMED',
        sources: ['builtin'],
        ballots: expect.arrayContaining([expect.objectContaining({ lens: 'credential_liveness' })]),
      },
      { status: 'REJECTED', reason: 'It is a placeholder.', ballots: [] },
    ],
  });
});

it('colours only a terminal, and not under NO_COLOR', async () => {
  const box = sandbox();
  box.write({ '../terminal.cjs': 'process.stdout.isTTY = true;' });
  const terminal = { NODE_OPTIONS: `--require ${box.root}/terminal.cjs` };
  expect((await box.run(['scan'], { env: terminal })).stdout).toContain('\x1b[1;32mverdict=PASS');
  expect((await box.run(['scan'], { env: { ...terminal, NO_COLOR: '1' } })).stdout).not.toContain('\x1b');
});

it('adds the lenses that are always on to pinned ones', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': random.githubToken() });
  const { findings } = await box.scan(['--lenses', 'compliance_exposure']);
  expect(findings[0].ballots.map(({ lens }) => lens)).toEqual([
    'credential_liveness',
    'false_positive_discipline',
    'compliance_exposure',
  ]);
});

it('offers the scan as a library call', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': random.githubToken() });
  const script = `
    const { scan, SecretscanError } = await import(${JSON.stringify(`${PROJECT}dist/index.js`)});
    const report = await scan({ backend: 'offline', scope: { kind: 'history' } });
    const error = await scan({ target: 'nosuch' }).catch((error) => error);
    console.log(report.verdict, report.findings.length, error instanceof SecretscanError, error.kind);`;
  expect((await box.exec('node', ['--input-type=module', '-e', script])).stdout).toBe('BLOCK 1 true io\n');
});

it('keeps the bundle ASCII, since one other character makes every hook wait while all of it is decoded', () => {
  const chunks = readdirSync(join(PROJECT, 'dist')).filter((name) => /^(?:cli|chunk-\w+)\.cjs$/.test(name));
  const bundle = chunks.map((name) => readFileSync(join(PROJECT, 'dist', name), 'latin1')).join('');
  expect(chunks).toContain('cli.cjs');
  expect(bundle.match(/.{0,30}[\x80-\xff]/g)).toBeNull();
});
