import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { sandbox } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

const random = seeded('ask-past');

it('says offline who added a secret, when, and whether HEAD has it', async () => {
  const box = sandbox();
  const [kept, gone, fresh] = Array.from({ length: 3 }, () => tokenFile(random.githubToken()));
  box.write({ 'a.js': kept, 'b.js': gone });
  box.git('add', '-A');
  box.git('commit', '-q', '-m', 'Add', '--author', 'First <first@example.com>', '--date', '2021-03-04T05:06:07Z');
  box.commit({ 'a.js': `\n${kept}`, 'b.js': '' });
  box.write({ 'c.js': fresh });
  const ask = async (...args) => (await box.run(['--backend', 'offline', 'ask', ...args])).stdout;
  const tree = await ask('Who added the GitHub tokens, and when?');
  expect(tree).toMatch(
    /added: First <first@example.com> on 2021-03-04, in commit \w+\n {2}in HEAD: yes, at a.js:2\n[\s\S]*c.js:1.*\n {2}added: in no commit yet/,
  );
  expect(tree).not.toContain('needs a model');
  expect(await ask('--history', 'Is the secret in b.js still in HEAD?')).toMatch(
    /^1 finding[\s\S]*in HEAD: no, but history/,
  );
});
