import { expect, it } from 'vitest';
import { modelBox, standInClaude } from '../support/model.js';
import { seeded } from '../support/random.js';

const LEAK = { 'src/db.py': `db_password = "${seeded('backend').password()}"\n` };
const FORBIDDEN = { '.secretscan.toml': 'models = false\n' };

it('stays offline under models = false, whatever the flags say', async () => {
  const box = await modelBox({ '../other.toml': '' });
  box.commit(LEAK);
  box.write(FORBIDDEN);
  for (const flags of [[], ['--strict'], ['--settings-from', 'HEAD'], ['--settings', '../other.toml']]) {
    expect(await box.reviewByDefault(flags)).toMatchObject({
      verdict: 'BLOCK',
      complete: true,
      reviewer: { backend: 'offline' },
      stderr: 'secretscan: reviewing offline, since the settings say models = false\n',
    });
  }
  await box.run([...box.flags, 'ask', 'Why?']);
  box.write({ '.secretscan.toml': 'models = false\n[' });
  expect((await box.reviewByDefault(['--strict'])).stderr).toContain('cannot be read');
  expect(box.requests).toEqual([]);
});

it('takes SECRETSCAN_BACKEND where no flag names a backend', async () => {
  const box = await modelBox(LEAK);
  const claudeRuns = standInClaude(box, box.url);
  const env = { SECRETSCAN_BACKEND: 'offline' };
  expect((await box.run(['scan'], { env })).stdout).toContain('Reviewed offline');
  expect([claudeRuns(), box.requests]).toEqual([[], []]);
  expect((await box.reviewByDefault([], { env })).reviewer.backend).toBe('openai');
  expect(await box.run(['scan'], { env: { SECRETSCAN_BACKEND: 'ofline' } })).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('SECRETSCAN_BACKEND must be one of'),
  });
});

it('says on installing a hook who will review, and what is sent', async () => {
  const box = await modelBox({});
  const said = async (...flags) => {
    await box.run(['hook', 'uninstall']);
    return (await box.run([...flags, 'hook', 'install'])).stdout;
  };
  expect(await said()).toContain('Reviewed offline: nothing leaves this machine. If Claude Code is installed later');
  expect(await said(...box.flags)).toMatch(
    /the model at 127\.0\.0\.1:\d+, which is sent paths, names and masked lines/,
  );
  const claudeRuns = standInClaude(box, box.url);
  expect(await said()).toContain('Reviewed by Claude Code while it is logged in');
  box.write(FORBIDDEN);
  expect(await said()).toContain('models = false: nothing leaves this machine');
  expect(claudeRuns()).toEqual([]);
});
