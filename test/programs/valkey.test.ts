import { Redis } from 'ioredis';
import { expect, it, onTestFinished, vi } from 'vitest';
import { freePort } from '../support/free-port.js';
import { organisation } from '../support/organisation.js';
import { seeded } from '../support/random.js';
import { expectNoFragment, findProgram } from '../support/sandbox.js';
import { tokenFile } from '../support/waivers.js';

const random = seeded('valkey');
const until = (test) => vi.waitUntil(test, { timeout: 90_000, interval: 10 });

/** A process that is ended with the test. `log` is what it has printed so far. */
function watched(running) {
  const watch = { log: '', kill: () => running.child.kill('SIGKILL') && running };
  for (const stream of ['stdout', 'stderr']) running.child[stream].on('data', (data) => (watch.log += data));
  onTestFinished(watch.kill);
  return watch;
}

async function fleet() {
  const org = organisation();
  const [port, password] = [await freePort(), `${random.chars(20)}/@#`];
  const flags = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', password];
  const server = watched(org.exec(findProgram('valkey-server'), flags));
  await until(() => server.log.includes('Ready to accept'));
  Object.assign(org.env, { SECRETSCAN_KEY: random.chars(32), SECRETSCAN_QUEUE_PASSWORD: password });
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const client = new Redis({ host: '127.0.0.1', port, password });
  onTestFinished(() => client.disconnect());
  const startWorker = async (env = {}) => {
    const worker = watched(org.run(['worker', ...queue, '--jobs', '1', '--cache-dir', random.chars(8)], { env }));
    await until(() => worker.log.includes('waiting for jobs'));
    return worker;
  };
  return { ...org, queue, client, startWorker };
}

it('loses nothing and counts nothing twice when one of three workers is killed in mid-job', async () => {
  const org = await fleet();
  const [shared, ...own] = Array.from({ length: 10 }, random.githubToken);
  for (const [at, token] of own.entries())
    org.repository(`r${at}`, { 'a.js': tokenFile(token), 'b.js': tokenFile(shared) });
  const monitor = await org.client.monitor();
  onTestFinished(() => monitor.disconnect());
  let traffic = '';
  monitor.on('monitor', (_time, args) => (traffic += args.join(' ')));
  // Its scans never end, so it is surely in mid-job when it is killed.
  org.write({ '../stall.cjs': 'if (process.send) process.send = () => {};' });
  const [victim, ...others] = await Promise.all([
    org.startWorker({ NODE_OPTIONS: `--require ${org.root}/stall.cjs` }),
    org.startWorker(),
    org.startWorker(),
  ]);

  const running = org.audit(['clones', 'missing', ...org.queue]);
  await until(() => /r\d: started/.test(victim.log));
  await victim.kill();
  const [queued, local] = await Promise.all([running, org.audit(['clones', '--out', 'local'])]);
  expect(queued.findings).toEqual(local.findings);
  expect(queued.findings.map(({ locations }) => locations.length)).toEqual([9, ...own.map(() => 1)]);
  expect(queued.repositories.filter(({ complete }) => !complete)).toMatchObject([
    { name: 'missing', error: 'there is no such folder' },
  ]);
  const logs = others.map(({ log }) => log).join('');
  expect(logs.match(/r\d: BLOCK/g).sort()).toEqual(own.map((_, at) => `r${at}: BLOCK`));
  expect(traffic).toContain('secretscan-audit');
  expectNoFragment(traffic + logs + org.written(), shared, ...own, org.env.SECRETSCAN_KEY);
  expect(await org.client.keys('*:job-*')).toEqual([]);

  const again = await org.audit(['clones', ...org.queue]);
  expect(again.repositories.map(({ unchanged }) => unchanged)).toEqual(own.map(() => true));
});

it('takes up what a killed audit left in the queue', async () => {
  const org = await fleet();
  org.repository('api', { 'a.js': tokenFile(random.githubToken()) });
  const killed = watched(org.run(['audit', 'clones', ...org.queue]));
  await until(async () => (await org.client.keys('*:job-*')).length > 0);
  await killed.kill();
  expect(killed.log).toContain('waiting for a worker');
  const worker = await org.startWorker();
  expect((await org.audit(['clones', ...org.queue])).findings).toHaveLength(1);
  expect(worker.log.match(/api: (?:BLOCK|unchanged)/g)).toEqual(['api: BLOCK', 'api: unchanged']);
});

it('names a worker with another key, a wrong password and a server that is down', async () => {
  const org = await fleet();
  org.repository('api', { a: '' });
  await org.startWorker({ SECRETSCAN_KEY: random.chars(32) });
  expect((await org.audit(['clones', ...org.queue])).named.api.error).toContain('the same SECRETSCAN_KEY');
  const wrong = random.chars(12);
  const refused = await org.run(['audit', 'clones', ...org.queue], { env: { SECRETSCAN_QUEUE_PASSWORD: wrong } });
  expect(refused).toMatchObject({ code: 4, stderr: expect.stringContaining('cannot reach the queue') });
  expect(refused.stderr).not.toContain(wrong);
  const down = await org.run(['worker', '--queue', `redis://127.0.0.1:${await freePort()}`]);
  expect(down).toMatchObject({ code: 4, stderr: expect.stringContaining('ECONNREFUSED') });
});
