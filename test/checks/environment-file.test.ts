import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { sandbox } from '../support/sandbox.js';

const random = seeded('environment file');
const checkOf = ({ checks }) => checks.find(({ id }) => id === 'tracked_sensitive_files');
const HARMLESS = {
  'settings/.env': 'PORT=80\nDEBUG=true\nDB_PASSWORD=\nAPI_KEY=${OTHER_KEY}\nREQUIRE_PASSWORD=yes\n',
  'sops/.env': `DB_PASSWORD=ENC[AES256_GCM,data:${random.chars(24)},iv:${random.chars(43)}=,type:str]\n`,
  'crypt/.env': Buffer.concat([Buffer.from('\0GITCRYPT\0'), random.bytes(400)]),
};

it('only advises on one that holds harmless settings or ciphertext', async () => {
  const box = sandbox();
  box.commit(HARMLESS);
  const report = await box.scan();
  expect(checkOf(report)).toMatchObject({ status: 'WARN', paths: Object.keys(HARMLESS).sort() });
  expect(report.verdict).toBe('PASS');
});

it("fails one that holds a raised value, or gives any literal to a credential's name", async () => {
  const failing = {
    'default/.env': 'POSTGRES_PASSWORD=postgres\n',
    'short/.env.local': 'DB_PASS=abc\r\n',
    'token/.env': `DEPLOY=${random.githubToken()}\n`,
    'unreadable/.env': Buffer.concat([Buffer.alloc(1), random.bytes(400)]),
  };
  const box = sandbox();
  box.commit({ ...HARMLESS, ...failing });
  expect(checkOf(await box.scan())).toMatchObject({ status: 'FAIL', paths: Object.keys(failing) });
});
