/** A file is opened again by where it really is, so a path that had to be masked changes no result. */
import { expect, it } from 'vitest';
import { seeded } from '../../support/random.js';
import { sandbox } from '../../support/sandbox.js';

const PASSWORD = seeded('place').password();
const PATH = `${PASSWORD}/db.py`;

it('accepts an allow comment of the trusted revision in a folder that is named for the secret', async () => {
  const box = sandbox();
  box.commit({ [PATH]: `db_password = "${PASSWORD}"  # secretscan:allow\n` });
  expect(await box.scan(['--settings-from', 'HEAD'])).toMatchObject({
    verdict: 'PASS',
    findings: [{ status: 'WAIVED', locations: [{ path: '****/db.py' }] }],
  });
});

it('says that history still holds a secret that was removed from such a folder', async () => {
  const box = sandbox();
  box.commit({ [PATH]: `db_password = "${PASSWORD}"\n` });
  await box.scan();
  box.commit({ [PATH]: '' });
  expect((await box.scan(['--prior', 'runs'])).prior).toMatchObject([{ status: 'FIXED', inHistory: true }]);
});
