import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { expectNoFragment, sandbox } from '../support/sandbox.js';

const random = seeded('terminal');

it('shows the name, line and author of a finding, and one entry for a folder of keys', async () => {
  const box = sandbox();
  const password = random.password();
  const keys = Array.from({ length: 14 }, (_, at) => [`test/certs/${at}.txt`, random.ed25519Pem()]);
  box.write({ 'config/app.yml': `db:\n  admin_password: "${password}"\n`, ...Object.fromEntries(keys) });
  box.git('add', '-A');
  box.git('commit', '-q', '-m', 'Add', '--date', '2024-05-06T07:08:09Z');
  const scan = async (...args) => (await box.run(['--backend', 'offline', 'scan', ...args])).stdout;
  const text = await scan('--history');
  expect(text.match(/^BLOCK.*/gm)).toEqual([
    expect.stringContaining('config/app.yml:2'),
    'BLOCK 14 private keys in test/certs',
  ]);
  expect(text).toMatch(
    /what: .*admin_password.*\n +line: admin_password: "\[SECRET]"\n +by: Test <test@example.com> on 2024-05-06, in commit \w{9}\n/,
  );
  expectNoFragment(text, password);
  expect((await scan('--verbose')).match(/^BLOCK/gm)).toHaveLength(15);
  const [, glob] = /secretscan waive --path (\S+)/.exec(text);
  await box.run(['waive', '--path', glob, '--reason', 'Test keys']);
  expect((await scan()).match(/^BLOCK.*/gm)).toEqual(['BLOCK config/app.yml:2']);
});
