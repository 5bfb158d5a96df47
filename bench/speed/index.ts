/** Prints the table of docs/speed.md, which also describes the flags. */
import { availableParallelism, cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { generateHistory, generateTree, generateWorkInProgress } from './generate.js';
import { type Job, medians, ours, peakMegabytes, SCRATCH, versionOf } from './measure.js';
import { findPeers, type Work } from './peers.js';

const HOOK_RUNS = 41;

const { values } = parseArgs({
  options: {
    tree: { type: 'string' },
    repo: { type: 'string', multiple: true },
    node: { type: 'string', multiple: true, default: [process.execPath] },
    peers: { type: 'string', default: 'betterleaks,kingfisher' },
    runs: { type: 'string', default: '5' },
    only: { type: 'string', default: 'tree,history,gitleaks,hook,memory' },
  },
});
const runs = Number(values.runs);
const peers = findPeers(values.peers.split(','));
const scratch = (name: string): string => join(SCRATCH, name);
const seconds = (ms = 0): string => `${(ms / 1000).toFixed(2)} s`;
const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
const ratio = (ms = 0, base = 1): string => (ms / base).toFixed(2);
const scanOf = (work: Work): string[] => (work === 'tree' ? ['scan'] : ['scan', '--history']);

let repositories = values.repo?.map((folder) => resolve(folder));
const histories = (): string[] => (repositories ??= [generateHistory(scratch('generated'), 4000)]);

function compare(work: Work, folder: string): void {
  const own = ours(folder, scanOf(work));
  const { megabytes, output } = peakMegabytes(own);
  const [ownMs, ...peerMs] = medians([own, ...peers.map((peer) => peer.job(work, folder))], runs);
  const size = /^Scanned .*?: (.*?B)/m.exec(output)?.[1];
  const others = peers.map(({ name }, index) => `${name} ${seconds(peerMs[index])}`).join(', ');
  const lead = peers.length > 0 ? ratio(ownMs, Math.min(...peerMs)) : '';
  printRow(`${work} of ${basename(folder)}: ${size}`, `${seconds(ownMs)}, ${megabytes} MB`, others, lead);
}

function withGitleaks(): void {
  const [folder = ''] = histories();
  for (const gitleaks of findPeers(['gitleaks'])) {
    const both = ours(folder, [...scanOf('history'), '--scanners', 'builtin,gitleaks']);
    const jobs = [both, ours(folder, scanOf('history')), gitleaks.job('history', folder)];
    const [bothMs, ownMs = 0, theirMs = 0] = medians(jobs, runs);
    const apart = `alone ${seconds(ownMs)}, then gitleaks ${seconds(theirMs)}`;
    printRow(`history of ${basename(folder)}, with gitleaks`, seconds(bothMs), apart, ratio(bothMs, ownMs + theirMs));
  }
}

function hook(files: number): void {
  const { folder, hookInput } = generateWorkInProgress(scratch(`hook-${files}`), files);
  const scans = {
    'pre-push': ours(folder, ['pre-push', 'origin', 'url'], hookInput),
    staged: ours(folder, ['scan', '--staged']),
  };
  for (const node of values.node) {
    const bare: Job = { command: [node, '-e', '0'], cwd: SCRATCH, codes: [0] };
    const jobs = Object.values(scans).map((job) => ({ ...job, command: job.command.with(0, node) }));
    const [bareMs, ...scanMs] = medians([bare, ...jobs], HOOK_RUNS);
    for (const [index, name] of Object.keys(scans).entries()) {
      const [work, ms] = [`${name}, ${files} files, Node ${versionOf(node)}`, scanMs[index]];
      printRow(work, `${ms?.toFixed(0)} ms`, `bare Node ${bareMs?.toFixed(0)} ms`, ratio(ms, bareMs));
    }
  }
}

function memory(): void {
  const { megabytes, ms } = peakMegabytes(ours(generateTree(scratch('secrets'), 12, 50_000), ['scan']));
  printRow('50,000 secrets', `${seconds(ms)}, ${megabytes} MB`, '', '');
}

function scale(): void {
  const works: Record<string, (factor: number) => Job> = {
    'a tree of 100 MB': (factor) => ours(generateTree(scratch(`tree-${factor}`), 100 * factor, 50), ['scan']),
    '4,000 commits': (factor) => ours(generateHistory(scratch(`history-${factor}`), 4000 * factor), scanOf('history')),
  };
  for (const [name, make] of Object.entries(works)) {
    const [small, large] = [make(1), make(10)];
    const [once, tenfold] = medians([small, large], runs);
    const own = `${seconds(tenfold)}, ${peakMegabytes(large).megabytes} MB`;
    printRow(`ten times ${name}`, own, `once ${seconds(once)}`, ratio(tenfold, once));
  }
  hook(100_000);
}

const PARTS: Record<string, () => void> = {
  tree: () => compare('tree', values.tree ? resolve(values.tree) : generateTree(scratch('tree'), 100, 50)),
  history() {
    for (const folder of histories()) compare('history', folder);
  },
  gitleaks: withGitleaks,
  hook: () => hook(100),
  memory,
  scale,
};

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}. Medians of ${runs} runs.\n`,
);
printRow('Work', 'secretscan', 'Compared with', 'Ratio');
printRow('---', '---', '---', '---');
for (const name of values.only.split(',')) {
  const part = PARTS[name];
  if (!part) throw new Error(`--only takes ${Object.keys(PARTS).join(', ')}`);
  part();
}
