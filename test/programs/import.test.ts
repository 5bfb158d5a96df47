import { expect, it } from 'vitest';
import { ALPHABETS, seeded } from '../support/random.js';
import { findProgram, places, sandbox } from '../support/sandbox.js';
import { passwordFile, tokenFile } from '../support/waivers.js';

const random = seeded('import');

function leaks() {
  return {
    'a.js': tokenFile(random.githubToken()),
    'aws.ini': `aws_access_key_id = ${random.awsKeyId()}\naws_secret_access_key = ${random.chars(40, ALPHABETS.base64)}\n`,
    'settings.py': `\napi_key = "${random.chars(32)}"\n`,
    'keys/server.pem': random.ed25519Pem(),
  };
}

/** After the import, all that the tool passes over is waived, and a new secret beside it is not. */
async function expectCarriedOver(box) {
  const builtin = ['--scanners', 'builtin'];
  expect((await box.scan(builtin)).verdict).toBe('BLOCK');
  await box.run(['--backend', 'offline', 'init', '--yes', '--no-baseline', '--no-hook', ...builtin]);
  box.commit();
  expect((await box.scan(['--history', ...builtin])).verdict).toBe('PASS');
  box.write({ 'a.js': tokenFile(random.githubToken()) + box.read('a.js') });
  expect((await box.scan(builtin)).raised.filter(({ status }) => status !== 'WAIVED').flatMap(places)).toEqual([
    'a.js:1',
  ]);
}

it.each([['git'], ['dir']])('carries over the fingerprints that `gitleaks %s` prints', async (mode) => {
  const box = sandbox();
  box.commit(leaks());
  const { stdout } = await box.exec(findProgram('gitleaks'), [mode, '.', '-f', 'json', '-r', '-']);
  box.commit({
    '.gitleaksignore': JSON.parse(stdout)
      .map(({ Fingerprint }) => `${Fingerprint}\n`)
      .join(''),
  });
  await expectCarriedOver(box);
});

it('carries over the baseline that detect-secrets writes', async () => {
  const box = sandbox();
  box.commit({ ...leaks(), 'db.toml': passwordFile(random.password()) });
  const { stdout } = await box.exec(findProgram('detect-secrets'), ['scan', '--no-verify']);
  box.commit({ '.secrets.baseline': stdout });
  await expectCarriedOver(box);
});
