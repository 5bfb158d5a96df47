import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { sandbox } from '../support/sandbox.js';

it('names the masked author and the date wherever a location names a commit', async () => {
  const random = seeded('authors');
  const [inFile, inMessage, inName] = [random.githubToken(), random.githubToken(), random.githubToken()];
  const box = sandbox();
  const commit = (author, message) => {
    box.git('add', '-A');
    box.git('commit', '-q', '--allow-empty', '--author', author, '--date', '2021-03-04T05:06:07+02:00', '-m', message);
  };
  const zoe = 'Zoë Adler <41898282+zoe-adler@users.noreply.github.com>';
  box.write({ 'app.py': `token = "${inFile}"\n` });
  commit(zoe, 'Start');
  commit(`${inName} <bot@example.com>`, `Use ${inMessage}`);
  box.git('config', 'log.showSignature', 'true');
  Object.assign(box.env, { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'credential.helper', GIT_CONFIG_VALUE_0: 'store' });

  const { stdout } = await box.run(['--backend', 'offline', 'scan', '--history', '--format', 'json']);
  const locations = JSON.parse(stdout).findings.flatMap((finding) => finding.locations);
  expect(locations.find(({ path }) => path === 'app.py')).toMatchObject({
    author: zoe,
    date: '2021-03-04T05:06:07+02:00',
  });
  expect(locations.find(({ path }) => path === '(commit message)').author).toMatch(/^\*+ <bot@example.com>$/);
  expect(stdout).not.toContain(inName);
});
