import { expect, it } from 'vitest';
import { seeded } from '../../../support/random.js';
import { places, sandbox } from '../../../support/sandbox.js';

it('scans what git holds of an encrypted file, and so finds one that was added too early', async () => {
  const [box, random] = [sandbox(), seeded('git-crypt')];
  box.commit({ 'vault/early.txt': `${random.githubToken()}\n` });
  box.standIn('git-crypt', "require('fs').readFileSync(0); process.stdout.write('\\0GITCRYPT\\0')");
  box.git('config', 'filter.git-crypt.clean', 'git-crypt clean');
  box.write({ '.gitattributes': 'vault/** filter=git-crypt\n', 'vault/late.txt': `${random.githubToken()}\n` });
  box.git('add', 'vault/late.txt');
  expect((await box.scan()).findings.flatMap(places)).toEqual(['vault/early.txt:1']);

  box.git('config', '--unset', 'filter.git-crypt.clean');
  expect((await box.scan()).findings.flatMap(places).sort()).toEqual(['vault/early.txt:1', 'vault/late.txt:1']);
});
