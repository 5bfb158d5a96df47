/**
 * Times scans of archives and of a large image, beside the other scanners that are on PATH.
 * Usage: tsx bench/containers.ts [megabytes in the image, default 1000] [runs, default 3] [archives of your own...]
 */
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { seeded } from '../test/support/random.js';
import { generateTree } from './speed/generate.js';
import { type Job, medians, ours, peakMegabytes, SCRATCH } from './speed/measure.js';
import { findPeers } from './speed/peers.js';

const [megabytes = '1000', runs = '3', ...ownArchives] = process.argv.slice(2);
const TREE_MEGABYTES = Math.min(50, Number(megabytes) / 2);
/** Flags that make each open archives as deep as we do, whatever their size. */
const PEER_FLAGS: Readonly<Record<string, string[]>> = {
  betterleaks: [],
  kingfisher: ['--extraction-depth', '8', '--max-file-size', '0'],
};

const sh = (cwd: string, script: string): unknown => execFileSync('sh', ['-ec', script], { cwd });

/** Each archive lies alone in a folder, which every scanner is given. */
function folderFor(name: string): string {
  const folder = join(SCRATCH, 'archives', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** As `docker save` writes it. Half of each layer is source text, and half is a program made of random bytes. */
function saveImage(tree: string, file: string): void {
  const image = join(SCRATCH, 'image');
  mkdirSync(image);
  const layers = Array.from({ length: Math.ceil(Number(megabytes) / (2 * TREE_MEGABYTES)) }, () => {
    const program = Buffer.concat([Buffer.from('\x7fELF'), randomBytes(TREE_MEGABYTES * 1e6)]);
    writeFileSync(join(SCRATCH, 'program'), program);
    sh(SCRATCH, `tar cf layer --exclude .git program ${basename(tree)}`);
    const digest = createHash('sha256')
      .update(readFileSync(join(SCRATCH, 'layer')))
      .digest('hex');
    renameSync(join(SCRATCH, 'layer'), join(image, `${digest}.tar`));
    return digest;
  });
  const config = JSON.stringify({ rootfs: { type: 'layers', diff_ids: layers.map((digest) => `sha256:${digest}`) } });
  const configName = `${createHash('sha256').update(config).digest('hex')}.json`;
  writeFileSync(join(image, configName), config);
  const manifest = [{ Config: configName, Layers: layers.map((digest) => `${digest}.tar`) }];
  writeFileSync(join(image, 'manifest.json'), JSON.stringify(manifest));
  sh(image, `tar cf '${file}' *`);
  rmSync(image, { recursive: true });
}

function namesPlantedFile({ command: [file = '', ...args], cwd }: Job): boolean {
  const env = { PATH: process.env.PATH, HOME: SCRATCH };
  return spawnSync(file, args, { cwd, env, maxBuffer: 2 ** 30 }).stdout.includes('zz-planted');
}

const tree = generateTree(join(SCRATCH, 'tree'), TREE_MEGABYTES, 0);
writeFileSync(join(tree, 'zz-planted.env'), `TOKEN=${seeded('containers').githubToken()}\n`);
sh(
  tree,
  `tar czf '${folderFor('app.tgz')}/app.tgz' --exclude .git .; zip -qr '${folderFor('app.zip')}/app.zip' . -x '.git/*'`,
);
saveImage(tree, join(folderFor('image.tar'), 'image.tar'));
for (const path of ownArchives) copyFileSync(path, join(folderFor(basename(path)), basename(path)));

const peers = findPeers(Object.keys(PEER_FLAGS));
console.log(`| Archive | secretscan | Our peak memory |${peers.map(({ name }) => ` ${name} |`).join('')}`);
console.log(`|---|---|---|${'---|'.repeat(peers.length)}`);
for (const name of ['app.tgz', 'app.zip', 'image.tar', ...ownArchives.map((path) => basename(path))]) {
  const folder = folderFor(name);
  const isPlanted = !ownArchives.some((path) => basename(path) === name);
  const own: Job = { ...ours(folder, ['scan']), ...(isPlanted && { codes: [3] }) };
  const others = peers.map((peer): Job => {
    const job = peer.job('tree', folder);
    return { ...job, command: [...job.command, ...(PEER_FLAGS[peer.name] ?? [])] };
  });
  const times = medians([own, ...others], Number(runs)).map((ms) => `${(ms / 1000).toFixed(2)} s`);
  // A scanner that did not reach the planted token did not do the same work.
  const cells = others.map((job, at) => {
    const isMissed = isPlanted && !namesPlantedFile(job);
    return ` ${times[at + 1]}${isMissed ? ' (missed the token)' : ''} |`;
  });
  const size = Math.round(statSync(join(folder, name)).size / 1e6);
  console.log(`| ${name}, ${size} MB | ${times[0]} | ${peakMegabytes(own).megabytes} MB |${cells.join('')}`);
}
