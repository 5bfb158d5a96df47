import { existsSync, mkdirSync, readFileSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { PROJECT, sandbox } from '../../support/sandbox.js';
import { fakeTool, leftovers, oddToken, runOf, spyOn } from './stand-ins.js';

const PATIENCE = { timeout: 30_000, interval: 50 };

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, a killed one stays listed.
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A tool that reports, starts a worker, leaves a temporary file of its own, and then ignores polite signals. */
function hangingBox() {
  const box = sandbox();
  box.write({ 'a.txt': `note: ${oddToken()}\n` });
  const pidFile = join(box.root, 'pids');
  fakeTool(
    box,
    'trufflehog',
    `report(odd);
    fs.writeFileSync(require('os').tmpdir() + '/own', odd[0].value);
    const worker = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 100000)'], { stdio: 'inherit' });
    process.on('SIGTERM', () => {}).on('SIGINT', () => {});
    fs.writeFileSync('${pidFile}', JSON.stringify([process.pid, worker.pid]));`,
  );
  const started = () => vi.waitFor(() => JSON.parse(box.read(pidFile)), PATIENCE);
  const expectAllGone = (pids) =>
    vi.waitFor(() => expect([...pids.filter(isRunning), ...leftovers(box)]).toEqual([]), PATIENCE);
  return { box, started, expectAllGone };
}

it('ends a tool that hangs, with its workers, and keeps what it had found', async () => {
  const { box, started, expectAllGone } = hangingBox();
  const report = await box.scan([], { env: { SECRETSCAN_SCANNER_TIMEOUT: '5' } });
  expect(runOf(report, 'trufflehog')).toMatchObject({ status: 'failed', hits: 1 });
  expect(report.gaps).toEqual([expect.stringContaining('did not finish in 5 s')]);
  await expectAllGone(await started());
});

it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('has removed every copy by the time that %s ends it', async (signal) => {
  const { box, started, expectAllGone } = hangingBox();
  const scan = box.run(['--backend', 'offline', 'scan']);
  const pids = await started();
  expect(leftovers(box)).toHaveLength(1);
  scan.child.kill(signal);
  expect((await scan).signal).toBe(signal);
  expect(leftovers(box)).toEqual([]);
  await expectAllGone(pids);
});

it('leaves no copy and no tool after SIGKILL', async () => {
  const { box, started, expectAllGone } = hangingBox();
  const scan = box.run(['--backend', 'offline', 'scan']);
  const pids = await started();
  scan.child.kill('SIGKILL');
  await expectAllGone(pids);
});

it('leaves none when Ctrl-C ends a program that uses the library', async () => {
  const { box, started, expectAllGone } = hangingBox();
  const script = `import('${PROJECT}/dist/index.js').then(({ scan }) => scan({ backend: 'offline' }))`;
  const host = box.exec(process.execPath, ['-e', script]);
  const pids = await started();
  host.child.kill('SIGINT');
  await expectAllGone(pids);
});

it('sweeps what a dead run left, and nothing else', async () => {
  const box = sandbox();
  box.write({ 'a.txt': 'text' });
  fakeTool(box, 'gitleaks');
  const ended = box.exec(process.execPath, ['-e', '']);
  await ended;
  const host = hostname().replace(/\W/g, '');
  const [dead, old, ...kept] = [
    `secretscan-copy-${ended.child.pid}-${host}-aaaaaa`,
    'secretscan-copy-1-elsewhere-bbbbbb',
    `secretscan-copy-${process.pid}-${host}-cccccc`,
    `secretscan-copy-${ended.child.pid}-elsewhere-dddddd`,
    'secretscan-other',
  ];
  for (const name of [dead, old, ...kept]) mkdirSync(join(box.tmp, name, 'copy'), { recursive: true });
  utimesSync(join(box.tmp, old), 0, 0);
  await box.scan();
  expect(leftovers(box).sort()).toEqual(kept.sort());
});

it('lets only its owner into the folder of copies', async () => {
  const box = sandbox();
  box.write({ 'a.txt': 'text' });
  const mode = spyOn(box, 'gitleaks', "fs.statSync('..').mode & 0o777");
  await box.scan();
  expect(mode()).toBe(0o700);
});
