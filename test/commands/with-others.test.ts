/** Waivers, rounds and the summary, when an outside scanner or a model takes part. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fakeTool, oddToken } from '../scanners/external/stand-ins.js';
import { modelBox, PROSE_POLICY, SPEC } from '../support/model.js';
import { seeded } from '../support/random.js';
import { sandbox } from '../support/sandbox.js';
import { baseline, passwordFile, tokenFile, waive, waiversOf } from '../support/waivers.js';

const random = seeded('with others');

it('does not believe in the rotation of a value that still verifies', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': `note: ${oddToken()}\n` });
  fakeTool(
    box,
    'trufflehog',
    "report(odd.map((result) => ({ ...result, Verified: !args.includes('--no-verification') })))",
  );
  await box.scan();
  await waive(box, '--all', '--rotated');
  expect(await box.scan(['--verify', '--prior', 'runs'])).toMatchObject({
    verdict: 'BLOCK',
    prior: [{ status: 'STILL_OPEN' }],
  });
  expect(await box.run(['waive', '--all', '--rotated', '--reason', 'x'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('verified as live'),
  });
});

it('calls nothing fixed or stale on a machine that lacks the scanner which found it', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': `note: ${oddToken()}\n` });
  fakeTool(box, 'gitleaks');
  await baseline(box);
  rmSync(join(box.bin, 'gitleaks'));
  expect(await box.scan(['--prior', 'runs'])).toMatchObject({
    prior: [{ status: 'UNKNOWN' }],
    suppressions: { staleWaivers: [] },
  });
  expect([(await box.run(['waive', '--prune'])).code, waiversOf(box).length]).toEqual([4, 1]);
});

it('shows what each scanner did, in the terminal and in report.md', async () => {
  const box = sandbox();
  box.commit({ 'a.txt': `note: ${oddToken()}\n`, '.gitleaksignore': 'nothing:here:1\n' });
  fakeTool(box, 'gitleaks');
  fakeTool(box, 'trufflehog', 'process.exit(9)');
  const { stdout } = await box.run(['--backend', 'offline', 'scan']);
  expect(stdout).toMatch(
    /Scanners: builtin \S+ \(0 hits, [\d.]+ s\), gitleaks 9\.8\.7 \(1 hit, [\d.]+ s\), trufflehog 9\.8\.7 \(failed/,
  );
  expect(stdout).toContain('gitleaks: Used .gitleaksignore');
  expect(box.read('runs/report.md')).toMatch(/\| gitleaks \| 9\.8\.7 \| ok \| 1 \| \d+ ms \| .*Used \.gitleaksignore/);
});

it('shows what the model cost and what it left, and spends nothing on what is waived', async () => {
  const box = await modelBox({ 'a.toml': passwordFile(random.password()), ...PROSE_POLICY });
  const { stdout } = await box.run([
    ...box.flags,
    '--model',
    'big',
    '--cheap-model',
    'small',
    'scan',
    ...SPEC,
    '--review=full',
    '--max-calls',
    '2',
  ]);
  for (const text of [stdout, box.read('runs/report.md').replaceAll('\\', '')]) {
    expect(text).toContain(
      '(big and small): 2 calls, 200 tokens in and 20 out, $0.0020. Left to the offline reviewer: 1 secret.',
    );
  }
  await waive(box, '--all');
  expect(await box.review()).toMatchObject({ verdict: 'PASS', reviewer: { calls: 0 } });
});

it('keeps report.md and the terminal short among thousands of rejected candidates', async () => {
  const box = sandbox();
  const placeholders = Array.from({ length: 3000 }, (_, index) => `ghp_${String(index).padStart(36, 'x')}\n`);
  box.write({ 'a.txt': placeholders.join(''), 'b.js': tokenFile(random.githubToken()) });
  const { stdout } = await box.run(['--backend', 'offline', 'scan']);
  expect(stdout).toContain('1 blocking, 3000 rejected');
  expect(box.read('runs/report.md')).toContain('| 3000 | It is a placeholder. |');
  expect(Math.max(...[stdout, box.read('runs/report.md')].map((text) => text.split('\n').length))).toBeLessThan(100);
});
