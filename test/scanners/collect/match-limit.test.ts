import { expect, it } from 'vitest';
import { MAX_HITS_PER_FILE } from '../../../src/domain/limits.js';
import { seeded } from '../../support/random.js';
import { places, sandbox } from '../../support/sandbox.js';

const random = seeded('match-limit');
const FLOOD = MAX_HITS_PER_FILE + 20_000;

it('does not count placeholders, so what follows them is found', async () => {
  const box = sandbox({ git: false });
  const secrets = `${random.githubToken()}\ndb_password=${random.chars(20)}\n`;
  box.write({ 'app.log': 'password=********\n'.repeat(FLOOD) + secrets });
  const { verdict, complete, raised } = await box.scan();
  expect({ verdict, complete }).toEqual({ verdict: 'BLOCK', complete: true });
  expect(raised.flatMap(places).sort()).toEqual([`app.log:${FLOOD + 1}`, `app.log:${FLOOD + 2}`]);
});

it('finds a token past the limit, and says that the scan is incomplete', async () => {
  const box = sandbox({ git: false });
  box.write({ 'app.log': `${`password=${random.chars(12)}\n`.repeat(FLOOD)}${random.githubToken()}\n` });
  await box.run(['--backend', 'offline', 'scan']);
  const { complete, coverage, findings } = JSON.parse(box.read('runs/state.json'));
  expect([complete, coverage.skipped]).toEqual([false, [{ path: 'app.log', reason: 'too-many-matches' }]]);
  expect(findings.filter(({ kind }) => kind === 'provider').flatMap(places)).toEqual([`app.log:${FLOOD + 1}`]);
});
