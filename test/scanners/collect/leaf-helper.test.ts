import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, it, onTestFinished, vi } from 'vitest';
import { BatchCollector } from '../../../src/scanners/collect/batch-collector.js';
import { digest, image, raisedAt, tar } from '../../support/containers.js';
import { seeded } from '../../support/random.js';
import { PROJECT, sandbox } from '../../support/sandbox.js';

const random = seeded('leaf helpers');
const FILLER = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`filler${n}`, `${n} filler\n`.repeat(50_000)]));
const SOURCE = { kind: 'file', tracked: false, places: [{ kind: 'file', path: 'a.tar', name: 'a.tar' }] };

async function collect(box, helper) {
  const setup = { git: { folder: box.dir }, rules: { disabled: [] } };
  const worker = await helper?.(setup);
  const start = () => {
    queueMicrotask(() => worker.emit('message', 'ready'));
    return worker;
  };
  const [result] = await (await BatchCollector.create(setup, worker && start)).collect([SOURCE]);
  return result;
}

it('gives the same result when a worker searches some of the members', async () => {
  const box = sandbox({ git: false });
  const files = Array.from({ length: 300 }, (_, n) => [`usr/f${n}`, n % 3 ? `${n}` : `a\n${random.githubToken()}`]);
  const sums = files.slice(0, 150).map(([path, text]) => `${digest(text, 'md5')}  ${path}\n`);
  const base = { ...FILLER, ...Object.fromEntries(files), 'var/lib/dpkg/info/a.md5sums': sums.join('') };
  box.write({ 'a.tar': tar(image([['ADD base /', base]]).files) });
  let sent = vi.fn();
  const shared = await collect(box, async (workerData) => {
    const worker = new Worker(join(PROJECT, 'dist/scan-worker.cjs'), { workerData, execArgv: [] });
    onTestFinished(() => worker.terminate());
    sent = vi.spyOn(worker, 'postMessage');
    await once(worker, 'message');
    return worker;
  });
  expect(sent.mock.calls.flatMap(([{ leaves }]) => leaves).length).toBeGreaterThan(0);
  expect([shared.occurrences.length, shared.members.stock]).toEqual([50, 50]);
  expect(shared).toEqual(await collect(box));
});

it('fails, and does not pass the members over, when the worker does', async () => {
  const box = sandbox({ git: false });
  box.write({ 'a.tar': tar(FILLER) });
  const worker = Object.assign(new EventEmitter(), { postMessage: () => worker.emit('error', new Error('no memory')) });
  await expect(collect(box, () => worker)).rejects.toThrow('no memory');
});

it('reports a file in each layer that stores it, and judges it anew at another path or with other content', async () => {
  const box = sandbox({ git: false });
  const line = `db_password = "${random.password()}"\n`;
  const { files } = image([
    ['COPY . /app', { 'app/tests/db.py': line, 'app/a.py': line, 'app/b.py': 'clean' }],
    ['RUN chown -R app /app', { 'app/a.py': line, 'app/b.py': `token = "${random.githubToken()}"` }],
  ]);
  box.write({ 'a.tar': tar(files) });
  const report = await box.scan();
  const places = report.raised.map(({ locations }) => locations.map(({ member }) => member.replace(/ \(\w+\)/, '')));
  expect(places.sort()).toEqual([
    ['layer 1!app/a.py', 'layer 1!app/tests/db.py', 'layer 2!app/a.py'],
    ['layer 2!app/b.py'],
  ]);
  expect(raisedAt(report)).toContain('a.tar!layer 1!app/a.py:1');
});
