import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { freePort } from '../support/free-port.js';
import { organisation, where } from '../support/organisation.js';
import { seeded } from '../support/random.js';
import { expectNoFragment, findProgram } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

const random = seeded('gitea');
/** Gitea does not run as root, so root starts it as `nobody`, with copies of the programs that it needs. */
const SERVER_USER = userInfo().uid === 0 ? { uid: 65534, gid: 65534 } : {};

const settingsOf = (port) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[api]
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
`;

async function startGitea(org) {
  const [home, port] = [join(org.root, 'gitea'), await freePort()];
  const program = join(org.bin, 'gitea');
  mkdirSync(home);
  org.write({ [join(home, 'custom/conf/app.ini')]: settingsOf(port) });
  org.link('bash', 'cat', 'basename', 'dirname');
  rmSync(join(org.bin, 'node'));
  copyFileSync(process.execPath, join(org.bin, 'node'));
  copyFileSync(findProgram('gitea'), program);
  chmodSync(org.root, 0o755);
  if (SERVER_USER.uid) execFileSync('chown', ['-R', `${SERVER_USER.uid}:${SERVER_USER.gid}`, home]);
  const env = {
    PATH: org.bin,
    HOME: home,
    GITEA_WORK_DIR: home,
    USER: SERVER_USER.uid ? 'nobody' : userInfo().username,
  };
  const options = { ...SERVER_USER, env, cwd: home };
  const onServer = (file, ...args) => execFileSync(file, args, { ...options, encoding: 'utf8', stdio: 'pipe' });

  onServer(program, 'migrate');
  const user = ['--username', 'lead', '--email', 'lead@example.com', '--password', random.password(), '--admin'];
  const [token] = /[0-9a-f]{40}/.exec(onServer(program, 'admin', 'user', 'create', ...user, '--access-token'));
  const server = spawn(program, ['web'], { ...options, stdio: 'ignore' });
  onTestFinished(() => server.kill('SIGKILL') && once(server, 'exit'));
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${url}/api/healthz`), { timeout: 90_000, interval: 200 });
  const api = async (path, body, method = 'POST') => {
    const headers = { authorization: `token ${token}`, 'content-type': 'application/json' };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  };
  const push = (repository, name, ...refs) =>
    org.exec(
      'git',
      ['-c', `http.extraHeader=Authorization: token ${token}`, 'push', `${url}/acme/${name}.git`, ...refs],
      {
        cwd: repository.path,
      },
    );
  return { url, home, token, api, push, onServer };
}

it('lists and clones a private organisation with a token, and guards a push', async () => {
  const org = organisation();
  const { url, home, token, api, push, onServer } = await startGitea(org);
  const secrets = Array.from({ length: 3 }, random.githubToken);
  await api('/orgs', { username: 'acme', visibility: 'private' });
  for (const name of ['api', 'empty', 'old']) await api('/orgs/acme/repos', { name, private: true });
  await api('/repos/acme/old', { archived: true }, 'PATCH');
  const clone = org.repository('api', { '.gitea/CODEOWNERS': 'src/.* @acme/pay\n', 'src/a.js': tokenFile(secrets[0]) });
  clone.git('switch', '-qc', 'feature');
  clone.commit({ 'b.js': tokenFile(secrets[1]) });
  expect(await push(clone, 'api', 'main', 'feature')).toMatchObject({ code: 0 });
  const pull = { base: 'main', head: 'feature', title: 'Feature' };
  await vi.waitFor(() => api('/repos/acme/api/pulls', pull), { timeout: 60_000, interval: 500 });
  expect(await push(clone, 'api', ':feature')).toMatchObject({ code: 0 });

  const trace = join(org.tmp, 'git-trace');
  const flags = ['--gitea-org', 'acme', '--api-url', url];
  const audit = await org.audit(flags, { env: { GITEA_TOKEN: token, GIT_TRACE: trace } });
  expect([audit.complete, Object.keys(audit.named)]).toEqual([true, ['acme/api', 'acme/empty']]);
  expect(audit.stderr).toContain('left out 1 of the 3');
  expect(audit.findings.map(where)).toEqual([['acme/api:src/a.js'], ['acme/api:b.js']]);
  expect(audit.findings[0].locations[0].team).toBe('@acme/pay');
  expect(audit.named['acme/api'].web).toEqual({ url: `${url}/acme/api`, forge: 'gitea' });
  expect(org.read(trace)).toContain('git fetch');
  expectNoFragment(org.written() + audit.stderr, token, btoa(`oauth2:${token}`), ...secrets);
  await expect(org.audit(flags, { env: { GITEA_TOKEN: random.chars(40) } })).rejects.toThrow('check GITEA_TOKEN');
  expect((await org.audit([`${url}/acme/api.git`])).named['acme/api'].error).toContain('wants a token');

  const bare = join(home, 'data/gitea-repositories/acme/api.git');
  const installed = onServer(
    join(org.bin, 'node'),
    org.copyPackage(),
    'hook',
    'install',
    'pre-receive',
    '--target',
    bare,
  );
  expect(installed).toContain('pre-receive.d/secretscan');
  clone.git('switch', '-q', 'main');
  clone.commit({ 'clean.js': 'run();\n' });
  expect(await push(clone, 'api', 'main')).toMatchObject({ code: 0 });
  clone.commit({ 'c.js': tokenFile(secrets[2]) });
  const { code, stderr } = await push(clone, 'api', 'main');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/this push is refused.*c\.js:1/s)]);
  expect(stderr).not.toContain(org.root);
  expectNoFragment(stderr, secrets[2]);
});
