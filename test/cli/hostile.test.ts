// Odd repositories, odd files and interrupted runs: nothing hangs, and nothing is lost.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { MAX_FILE_BYTES } from '../../src/domain/limits.js';
import { seeded } from '../support/random.js';
import { BINARY, findProgram, places, sandbox } from '../support/sandbox.js';

const random = seeded('hostile');
const TOK = random.githubToken();

describe('files', () => {
  it.each([true, false])('follows no link and waits on no FIFO (git: %s)', async (git) => {
    const box = sandbox({ git });
    box.write({ '../outside.txt': random.githubToken(), pipe: '' });
    if (git) box.commit();
    rmSync(join(box.dir, 'pipe'));
    execFileSync('mkfifo', [join(box.dir, 'pipe')]);
    for (const [name, to] of Object.entries({ loop: 'loop', up: '.', out: '../outside.txt', held: TOK }))
      symlinkSync(to, join(box.dir, name));
    const { raised, coverage, complete } = await box.scan();
    expect(raised.flatMap(places)).toEqual(['held:1']);
    expect([coverage.skipped, complete]).toEqual([[{ path: 'pipe', reason: 'special-file' }], true]);
  });

  it.each([true, false])('reads a file whose name is not UTF-8 (git: %s)', async (git) => {
    const box = sandbox({ git });
    writeFileSync(Buffer.from(`${box.dir}/caf\xe9.txt`, 'latin1'), TOK);
    box.write({ 'naïve 日本.txt': TOK });
    if (git) box.commit();
    for (const scope of git ? [[], ['--history']] : [[]]) {
      expect((await box.scan(scope)).raised.flatMap(places)).toEqual(['caf\ufffd.txt:1', 'naïve 日本.txt:1']);
    }
  });

  it.each([true, false])('does not pass with a file or folder that it may not read (git: %s)', async (git) => {
    const box = sandbox({ git });
    box.write({ 'app/locked.txt': 'a', 'app/closed/a.txt': 'a' });
    // Root may read anything, so the run gives that up once its code is loaded.
    const script = `
      const { scan } = await import(${JSON.stringify(join(BINARY, '../../dist/index.js'))});
      const options = { backend: 'offline', target: 'app', out: '../tmp' };
      await scan(options);
      const { chmodSync, chownSync } = await import('node:fs');
      for (const path of ['app/locked.txt', 'app/closed']) chmodSync(path, 0);
      if (process.getuid() === 0) {
        for (const path of ${git} ? ['.', '.git'] : []) chownSync(path, 65534, 0);
        process.seteuid(65534);
      }
      console.log(JSON.stringify(await scan(options)));`;
    chmodSync(box.root, 0o755);
    chmodSync(box.tmp, 0o777);
    const { stdout, stderr } = await box.exec('node', ['--input-type=module', '-e', script]);
    chmodSync(join(box.dir, 'app/closed'), 0o755);
    expect(stderr).toBe('');
    const { verdict, complete, coverage } = JSON.parse(stdout);
    expect([verdict, complete]).toEqual(['WARN', false]);
    expect(coverage.skipped).toEqual([
      { path: 'closed/', reason: 'unreadable' },
      { path: 'locked.txt', reason: 'unreadable' },
    ]);
  });

  it('refuses text past the size limit, and counts a binary file of that size as binary', async () => {
    const box = sandbox({ git: false });
    box.write({ 'huge.txt': 'text\n'.repeat(2000), 'huge.bin': random.bytes(9000) });
    for (const name of ['huge.txt', 'huge.bin']) truncateSync(join(box.dir, name), MAX_FILE_BYTES + 1);
    expect(await box.scan()).toMatchObject({
      verdict: 'WARN',
      gaps: [expect.stringContaining('size limit')],
      coverage: { binary: 1, skipped: [{ path: 'huge.txt', reason: 'too-large' }] },
    });
  });

  it('reads a spec and notes as Windows editors save them', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': TOK });
    const spec = box.read(join(BINARY, '../../specs/default.toml')).replace('tier = 1', 'tier = "1"');
    const windows = `\ufeff${spec.replaceAll('\n', '\r\n')}`;
    const { findings, policies } = await box.scan();
    for (const saved of [windows, Buffer.from(windows, 'utf16le')]) {
      box.write({ '../spec.toml': saved });
      expect(await box.scan(['--spec', '../spec.toml', '--notes', '../spec.toml'])).toMatchObject({
        findings,
        policies,
      });
    }
  });
});

describe('repositories', () => {
  it.each([[[]], [['--staged']], [['--history']]])('passes an empty one %j', async (scope) => {
    expect(await sandbox().scan(scope)).toMatchObject({ verdict: 'PASS', complete: true, coverage: { files: 0 } });
  });

  it('reads a SHA-256 one', async () => {
    const box = sandbox({ init: ['--object-format=sha256'] });
    box.write({ 'a.txt': TOK });
    box.git('add', '-A');
    expect((await box.scan(['--staged'])).verdict).toBe('BLOCK');
    const commit = box.commit();
    expect(commit).toHaveLength(64);
    expect((await box.scan(['--history'])).raised[0].locations[0].commit).toBe(commit);
  });

  it('reads a bare one, whose tree is that of HEAD', async () => {
    const box = sandbox();
    box.commit({ 'old.txt': random.githubToken() });
    box.commit({ 'old.txt': 'clean', 'a.txt': TOK });
    box.git('clone', '-q', '--bare', '.', '../bare.git');
    const target = ['--target', '../bare.git'];
    expect((await box.scan(target)).raised.flatMap(places)).toEqual(['a.txt:1']);
    expect((await box.scan([...target, '--history'])).raised).toHaveLength(2);
    expect(await box.run(['scan', ...target, '--staged'])).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('bare'),
    });
  });

  it('fetches nothing for a partial clone, and says what it lacks', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': 'first', 'gone.txt': 'an old file' });
    box.git('rm', '-q', 'gone.txt');
    box.commit({ 'a.txt': TOK, 'new.txt': 'a new file' });
    box.git('config', 'uploadpack.allowFilter', 'true');
    box.git('clone', '-q', '--filter=blob:none', `file://${box.dir}`, '../partial');
    const packs = () => readdirSync(join(box.root, 'partial/.git/objects/pack'));
    const before = packs();
    const history = await box.scan(['--target', '../partial', '--history']);
    expect(history).toMatchObject({
      verdict: 'BLOCK',
      complete: false,
      gaps: [expect.stringMatching(/gone\.txt.*partial clone/)],
    });
    expect((await box.scan(['--target', '../partial', '--range', 'HEAD~1..HEAD'])).verdict).toBe('BLOCK');
    expect(packs()).toEqual(before);
    box.git('-C', '../partial', ...history.gaps[0].split('run: git ')[1].split(' '));
    expect((await box.scan(['--target', '../partial', '--history'])).complete).toBe(true);
  });

  it('carries on past a damaged object, and does not pass', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': random.chars(200_000), 'b.txt': 'fine' });
    const oid = box.git('rev-parse', 'HEAD:a.txt');
    const path = join(box.dir, '.git/objects', oid.slice(0, 2), oid.slice(2));
    chmodSync(path, 0o644);
    truncateSync(path, 50_000);
    expect(await box.scan(['--history'])).toMatchObject({
      verdict: 'WARN',
      coverage: { files: 1, skipped: [{ path: 'a.txt', reason: 'unreadable' }] },
    });
  });

  it("runs no program that a repository's config names", async () => {
    const box = sandbox();
    box.commit({ 'a.txt': 'a' });
    box.standIn('monitor', `require('fs').writeFileSync(${JSON.stringify(join(box.root, 'ran'))}, '')`);
    box.git('config', 'core.fsmonitor', join(box.bin, 'monitor'));
    for (const scope of [[], ['--staged'], ['--history']]) await box.scan(scope);
    expect(existsSync(join(box.root, 'ran'))).toBe(false);
  });
});

describe('interruptions', () => {
  const outFolder = (box) =>
    Object.fromEntries(readdirSync(join(box.dir, 'runs')).map((name) => [name, box.read(`runs/${name}`)]));
  const isAlive = (pid) => {
    try {
      return (
        !/^State:\s+Z/m.test(
          existsSync('/proc') ? execFileSync('cat', [`/proc/${pid}/status`], { stdio: 'pipe' }).toString() : '',
        ) && process.kill(pid, 0)
      );
    } catch {
      return false;
    }
  };

  it.each(['SIGINT', 'SIGTERM'])('ends its children on %s, and leaves the earlier reports whole', async (signal) => {
    const box = sandbox();
    box.commit({ 'a.txt': TOK });
    await box.scan();
    const before = outFolder(box);
    const pidFile = join(box.root, 'pid');
    box.standIn(
      'git',
      `const args = process.argv.slice(2);
       if (!args.includes('cat-file')) process.exit(require('child_process').spawnSync(${JSON.stringify(findProgram('git'))}, args, { stdio: 'inherit' }).status);
       require('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid));
       setTimeout(() => {}, 100_000);`,
    );
    const running = box.run(['scan', '--history']);
    await vi.waitFor(() => expect(box.read(pidFile)).not.toBe(''), 60_000);
    running.child.kill(signal);
    expect(await running).toMatchObject({ signal, stdout: '' });
    await vi.waitFor(() => expect(isAlive(Number(box.read(pidFile)))).toBe(false), 20_000);
    expect(outFolder(box)).toEqual(before);
  });

  it('leaves the earlier reports whole when the new ones do not fit', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': TOK });
    await box.scan();
    const before = outFolder(box);
    box.commit({ 'b.txt': Array.from({ length: 100 }, random.githubToken).join('\n') });
    const { code, stderr } = await box.exec('sh', [
      '-c',
      'ulimit -f 20; exec node "$0" --backend offline scan',
      BINARY,
    ]);
    expect([code, stderr]).toEqual([4, expect.stringMatching(/^secretscan: cannot write runs\/.*: file too large\n$/)]);
    expect(outFolder(box)).toEqual(before);
  });

  it('keeps its exit code and its reports when stdout is closed early', async () => {
    const box = sandbox();
    box.commit({ 'a.txt': Array.from({ length: 300 }, random.githubToken).join('\n') });
    const running = box.exec('node', [BINARY, '--backend', 'offline', 'scan', '--format', 'json']);
    running.child.stdout.destroy();
    expect(await running).toMatchObject({ code: 3, stderr: '' });
    expect(JSON.parse(box.read('runs/state.json')).findings).toHaveLength(300);
  });
});
