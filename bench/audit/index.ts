/**
 * Audits generated repositories: `npx tsx bench/audit/index.ts [pool|queue] [REPOSITORIES]`, after `npm run bundle`.
 * `queue` needs two cores, `taskset`, and the Valkey that .ci/steps/install-servers.sh installs.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Audit } from '../../src/domain/audit.js';
import { freePort } from '../../test/support/free-port.js';
import { seeded } from '../../test/support/random.js';
import { generateHistory, git } from '../speed/generate.js';
import { SCRATCH } from '../speed/measure.js';
import { childSeconds, measure, megabytesIn } from './process-tree.js';

const COMMITS = 100;
const [part, amount = '200'] = process.argv.slice(2);
const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const SECRETSCAN = [process.execPath, inProject('bin/secretscan.js'), '--backend', 'offline'];
const ENV = { PATH: process.env.PATH, HOME: SCRATCH };
const CLONES = join(SCRATCH, 'clones');

const random = seeded('audit');
const histories = Array.from({ length: 5 }, (_, at) => generateHistory(join(SCRATCH, `history-${at}`), COMMITS));

/** An audit shares no work between repositories, so copies cost it as much as distinct ones. Each gains its own token. */
const repositories = Array.from({ length: Number(amount) }, (_, at) => {
  const folder = join(CLONES, `r${at}`);
  cpSync(histories[at % histories.length] as string, folder, { recursive: true });
  writeFileSync(join(folder, 'own.js'), `connect('${random.githubToken()}');\n`);
  git(folder, ['add', 'own.js']);
  git(folder, ['-c', 'maintenance.auto=false', 'commit', '-qm', 'Change']);
  return folder;
});

/** A run that misses a repository's own token is no result. */
async function audit(label: string, out: string, flags: readonly string[] = []): Promise<number> {
  const before = childSeconds();
  const command = [...SECRETSCAN, 'audit', CLONES, '--out', join(SCRATCH, out), ...flags];
  const { seconds, peakMegabytes } = await measure(command, ENV);
  const { complete, findings }: Audit = JSON.parse(readFileSync(join(SCRATCH, out, 'audit.json'), 'utf8'));
  const tokens = findings.filter(({ locations }) => locations[0]?.path === 'own.js').length;
  if (!complete || tokens !== repositories.length) throw new Error(`${label}: incomplete, or found ${tokens} tokens`);
  const cost = `${(childSeconds() - before).toFixed(1)} s of processor time, peak ${peakMegabytes.toFixed(0)} MB`;
  console.log(`${label}: ${seconds.toFixed(1)} s (${flags.length > 0 ? 'without the workers: ' : ''}${cost})`);
  return seconds;
}

async function benchPool(): Promise<void> {
  const first = await audit('First audit', 'pool');
  const unchanged = await audit('Nothing changed', 'pool');
  console.log(`Nothing changed is ${(first / unchanged).toFixed(1)} times as fast`);
  for (const folder of repositories) git(folder, ['commit', '-q', '--allow-empty', '-m', 'Change']);
  await audit('One new commit in each', 'pool');
  const [mirrors, report] = [
    megabytesIn(join(SCRATCH, '.cache')),
    statSync(join(SCRATCH, 'pool/audit.json')).size / 1e6,
  ];
  console.log(`Mirrors: ${mirrors.toFixed(0)} MB; audit.json: ${report.toFixed(2)} MB`);
}

async function start([file = '', ...args]: readonly string[], readyText: string): Promise<ChildProcess> {
  const child = spawn(file, args, { env: ENV, cwd: SCRATCH });
  process.on('exit', () => child.kill());
  await new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', () => reject(new Error(`${file} ended`)));
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (data) => data.includes(readyText) && resolve(0));
  });
  return child;
}

async function benchQueue(): Promise<void> {
  const port = String(await freePort());
  const valkey = [inProject('.tools/bin/valkey-server'), '--bind', '127.0.0.1', '--port', port, '--save', ''];
  const server = await start(valkey, 'Ready to accept');
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const withWorkers = async (count: number): Promise<number> => {
    const workers = await Promise.all(
      Array.from({ length: count }, (_, core) => {
        const worker = [...SECRETSCAN, 'worker', ...queue, '--jobs', '1', '--cache-dir', `cache-${count}-${core}`];
        return start(['taskset', '--cpu-list', String(core), ...worker], 'waiting for jobs');
      }),
    );
    const seconds = await audit(`Workers, each held to one core: ${count}`, `queue-${count}`, queue);
    const taken = workers.map((_, core) => readdirSync(join(SCRATCH, `cache-${count}-${core}/secretscan-mirrors`)));
    console.log(
      `Repositories that each took: ${taken.map((names) => names.filter((name) => name !== '.gitignore').length)}`,
    );
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, 'exit')));
    return seconds;
  };
  const [one, two] = [await withWorkers(1), await withWorkers(2)];
  console.log(`Two workers are ${(one / two).toFixed(2)} times as fast as one`);
  server.kill();
}

console.log(`${repositories.length} repositories of ${COMMITS + 1} commits`);
if (part !== 'queue') await benchPool();
if (part !== 'pool') await benchQueue();
