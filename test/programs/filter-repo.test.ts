import { expect, it } from 'vitest';
import { freshRsaPem, seeded } from '../support/random.js';
import { withRemote } from '../support/remote.js';
import { expectNoFragment, findProgram, sandbox } from '../support/sandbox.js';

const random = seeded('filter-repo');
const [TOK, OTHER] = [random.githubToken(), random.githubToken()];
const PW = `${random.chars(8)}==>é*${random.chars(8)}`;
const WORD = `sunshine${random.int(90) + 10}`;
const KEY = freshRsaPem();
const base64 = (text) => Buffer.from(text).toString('base64');

function boxWithTools(box = sandbox()) {
  box.link('git-filter-repo', 'mktemp', 'tail', 'head', 'od', 'tr', 'sed', 'rm');
  return box;
}

/** Runs the page's commands as a person would, committing after each block. */
async function follow(box, ...flags) {
  const { stdout } = await box.run(['--backend', 'offline', 'improve', ...flags]);
  expectNoFragment(stdout, TOK, OTHER, PW, KEY);
  for (const [, commands] of box.read('runs/improve.md').matchAll(/^```sh\n(.*?)\n```$/gms)) {
    expect(await box.exec(findProgram('sh'), ['-ec', commands])).toMatchObject({ code: 0 });
    box.commit();
  }
  return { after: await box.scan(['--history']), objects: box.git('cat-file', '--batch-all-objects', '--batch') };
}

it('clears a history scan of every kind of secret, and keeps the rest', async () => {
  const box = boxWithTools();
  box.commit({
    'src/ci.py': `# héllo\r\ntoken = "${TOK}"; other = "${OTHER}"\r\n`,
    'notes.txt': `${WORD} is a song\n`,
  });
  box.git('mv', 'src/ci.py', 'src/deploy.py');
  box.commit({}, `Use ${TOK}`);
  box.git('tag', '-a', 'v1', '-m', `Released with ${OTHER}`);
  box.git('notes', 'add', '-m', `Try ${TOK}`);
  box.git('checkout', '-qb', 'side');
  box.commit({
    'k8s.yml': `data:\n  token: ${base64(TOK)}\n`,
    'win.ps1': Buffer.from(`\ufeff$t = "${TOK}"`, 'utf16le'),
  });
  box.git('checkout', '-q', 'main');
  box.commit({
    'src/db.py': `db_password = "${PW}"\nadmin_password = "${WORD}"\nport = 5432\n`,
    'src/sign.js': `const key = \`${KEY}\`;\nsign(key);\n`,
    'account.json': JSON.stringify({ private_key: KEY, id: 7 }),
    "it's here/id_rsa": KEY,
    '.env': 'MODE=production\n',
  });
  expect((await box.scan(['--history'])).raised).toHaveLength(5);

  const { after, objects } = await follow(box, '--history');
  expect(after).toMatchObject({ verdict: 'PASS', raised: [] });
  expectNoFragment(objects + box.written(), TOK, OTHER, PW, KEY);
  expect(box.git('log', '--format=%s', 'main')).toContain('Use ***REMOVED***');
  expect(box.read('notes.txt')).toContain(WORD);
  expect(box.read('src/db.py')).toContain('port = 5432');
  expect(box.read('src/sign.js')).toContain('sign(key);');
  expect(JSON.parse(box.read('account.json')).id).toBe(7);
  expect(box.read('.env')).toBe('MODE=production\n');
});

it("clears a folder's secret from the rest of history too, and leaves other secrets alone", async () => {
  const box = boxWithTools();
  box.commit({ 'old/ci.py': `token = "${TOK}"\n`, 'old/other.py': `token = "${OTHER}"\n` });
  box.commit({ 'old/ci.py': '', 'app/ci.py': `key = "${TOK}"\n` });
  const { after, objects } = await follow(box, '--target', 'app');
  expectNoFragment(objects, TOK);
  expect(after.raised).toMatchObject([{ locations: [{ path: 'old/other.py' }] }]);
});

it('clears in a second pass a spelling that only a middle version had', async () => {
  const box = boxWithTools();
  for (const value of [TOK, base64(TOK), '']) box.commit({ 'k8s.yml': `token: ${value}\n` });
  expect((await follow(box, '--history')).after.verdict).toBe('BLOCK');
  expect((await follow(box, '--history')).after.verdict).toBe('PASS');
});

/** Adds a signature to the last commit. It need not be valid: `git filter-repo` strips any. */
function sign(box) {
  const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n none\n -----END PGP SIGNATURE-----';
  box.write({ '../commit': `${box.git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`)}\n` });
  box.git('reset', '-q', '--soft', box.git('hash-object', '-w', '-t', 'commit', '../commit'));
}

it('changes no commit that is older than the secret or merged in, and keeps the remote', async () => {
  const box = boxWithTools(await withRemote({ install: false }));
  const commitSigned = (files) => {
    box.commit(files);
    sign(box);
  };
  commitSigned({ 'ci.py': '' });
  box.git('tag', '-a', 'v1', '-m', 'Release');
  box.git('tag', '-a', 'leaky', '-m', `Released with ${OTHER}`);
  box.git('checkout', '-qb', 'copy');
  box.commit({ 'ci.py': `token = "${TOK}"\n` }, 'The same change on another branch');
  box.git('checkout', '-qb', 'topic', 'main');
  commitSigned({ 'a.txt': 'a' });
  box.git('branch', 'before');
  box.commit({ 'ci.py': `token = "${TOK}"\n` });
  box.git('checkout', '-q', 'main');
  commitSigned({ 'b.txt': 'b' });
  box.git('push', '-q', '-u', 'origin', 'main');
  box.git('checkout', '-q', 'topic');
  box.git('merge', '-q', 'main');
  const kept = () => [box.git('rev-parse', 'main', 'origin/main', 'before', 'v1', 'leaky^{}'), box.git('remote', '-v')];
  const before = kept();

  const { after, objects } = await follow(box, '--history');
  expect(box.read('runs/improve.md')).toContain('This rewrites 3 commits');
  expect([after.verdict, kept()]).toEqual(['PASS', before]);
  expectNoFragment(objects, TOK, OTHER);
  for (const ancestor of ['main', 'before']) box.git('merge-base', '--is-ancestor', ancestor, 'topic');
  expect(box.git('ls-tree', '--name-only', 'topic').split('\n')).toEqual(['a.txt', 'b.txt', 'ci.py']);
});

it('keeps the published versions of a file that later gained a secret, and the copy on the disk', async () => {
  const box = boxWithTools(await withRemote({ files: { '.env': 'MODE=dev\n' }, install: false }));
  const published = box.git('rev-parse', 'HEAD');
  box.commit({ '.env': `MODE=dev\nTOKEN=${TOK}\n` });
  const { objects } = await follow(box);
  expectNoFragment(objects, TOK);
  box.git('merge-base', '--is-ancestor', published, 'main');
  expect([box.git('ls-files'), box.read('.env')]).toEqual(['.gitignore', `MODE=dev\nTOKEN=${TOK}\n`]);
});
