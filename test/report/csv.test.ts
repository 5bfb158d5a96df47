import { expect, it } from 'vitest';
import { seeded } from '../support/random.js';
import { expectNoFragment, sandbox } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

it('prints a row for each location, in which no cell is a formula', async () => {
  const token = seeded('csv').githubToken();
  const cells = {
    '=1+1': "'=1+1",
    ' +1': "' +1",
    '-1': "'-1",
    '@A1': "'@A1",
    'a;=1': `"a;'=1"`,
    'a,"b"': '"a,""b"""',
    'a\n=1': 'a\\n=1',
  };
  const box = sandbox();
  box.write(Object.fromEntries(Object.keys(cells).map((path) => [path, tokenFile(token)])));
  const { code, stdout } = await box.run(['--backend', 'offline', 'scan', '--format', 'csv']);
  const [header, ...rows] = stdout.trimEnd().split('\n');
  expect([code, header]).toEqual([3, expect.stringMatching(/^id,result,.*,path,member,line,commit,author,date,/)]);
  expect(rows.map((row) => /\(len=40\),(.*?),,1,/.exec(row)[1]).sort()).toEqual(Object.values(cells).sort());
  expectNoFragment(stdout, token);
});
