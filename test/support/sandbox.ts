import { execFileSync, spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { needsOwnProcess, runWarm } from './warm-runs.js';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const BINARY = join(PROJECT, 'bin/secretscan.js');

/** Looks in .tools/bin, where CI installs programs, then on PATH. A missing program fails the test. */
export function findProgram(name) {
  const folders = [join(PROJECT, '.tools/bin'), ...(process.env.PATH ?? '').split(delimiter)];
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (!found) throw new Error(`${name} is not installed; the scripts in .ci/steps install it`);
  return found;
}

/**
 * A scratch repository with a home, a PATH and an environment of its own, removed when the test ends. Only Node, git
 * and the shell are on that PATH, so no scanner, model or key of the machine's can be reached.
 */
export function sandbox({ git: withGit = true, init = [] } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'secretscan-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const [dir, home, bin, tmp] = ['repo', 'home', 'bin', 'tmp'].map((name) => join(root, name));
  for (const folder of [dir, home, bin, tmp]) mkdirSync(folder);
  const env = {
    PATH: bin,
    HOME: home,
    TMPDIR: tmp,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: root,
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
  };

  /** Puts real programs on the sandbox's PATH. */
  const link = (...names) => {
    for (const name of names) symlinkSync(findProgram(name), join(bin, name));
  };
  /** Puts a Node script on the sandbox's PATH as a stand-in for a program. */
  const standIn = (name, script) => {
    rmSync(join(bin, name), { force: true });
    writeFileSync(join(bin, name), `#!${process.execPath}\n${script}`, { mode: 0o755 });
  };
  /** An environment in which the product believes that the machine has this many cores. */
  const withCores = (cores) => {
    const preload = join(root, `cores-${cores}.cjs`);
    writeFileSync(preload, `require('node:os').availableParallelism = () => ${cores};`);
    return { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } };
  };
  const git = (...args) =>
    execFileSync(findProgram('git'), args, { cwd: dir, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(resolve(dir, path)), { recursive: true });
      writeFileSync(resolve(dir, path), content);
    }
  };
  const commit = (files = {}, message = 'Change') => {
    write(files);
    git('add', '-A');
    git('-c', 'maintenance.auto=false', 'commit', '-q', '--allow-empty', '-m', message);
    return git('rev-parse', 'HEAD');
  };

  /** Runs any program in the sandbox. The promise has the process as `child`. */
  const exec = (file, args, { input = '', cwd = dir, env: extra = {} } = {}) => {
    const child = spawn(file, args, { cwd, env: { ...env, ...extra } });
    const [stdout, stderr] = [[], []];
    child.stdout.on('data', (data) => stdout.push(data));
    child.stderr.on('data', (data) => stderr.push(data));
    child.stdin.on('error', () => {}).end(input);
    const done = new Promise((settle, fail) => {
      child.on('error', fail).on('close', (code, signal) => {
        settle({ code, signal, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() });
      });
    });
    return Object.assign(done, { child });
  };
  /** Runs the command line, in a process that has run it before unless one of Node's own variables is set. */
  const run = (args, options = {}) => {
    const request = { input: options.input ?? '', cwd: options.cwd ?? dir, env: { ...env, ...options.env } };
    return needsOwnProcess(request.env) ? exec(process.execPath, [BINARY, ...args], options) : runWarm(args, request);
  };

  /** An offline scan's JSON report, with its exit code as `code` and the findings that are not rejected as `raised`. */
  const scan = async (args = [], options) => {
    const { code, stdout, stderr } = await run(['--backend', 'offline', 'scan', '--format', 'json', ...args], options);
    if (code === 4) throw new Error(stderr);
    const report = JSON.parse(stdout);
    return { ...report, code, raised: report.findings.filter(({ status }) => status !== 'REJECTED') };
  };
  const read = (path) => readFileSync(resolve(dir, path), 'utf8');
  /** Everything that runs left in the out folder, the home and the temporary folder. */
  const written = (out = 'runs') =>
    [resolve(dir, out), home, tmp]
      .filter((folder) => existsSync(folder))
      .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => `${entry.name}\n${read(join(entry.parentPath, entry.name))}`)
      .join('\n');

  symlinkSync(process.execPath, join(bin, 'node'));
  link('git', 'sh');
  if (withGit) git('init', '-q', '-b', 'main', ...init);
  return {
    root,
    dir,
    home,
    bin,
    tmp,
    env,
    link,
    standIn,
    withCores,
    git,
    write,
    commit,
    exec,
    run,
    scan,
    read,
    written,
  };
}

/** Fails if any 8 characters in a row of a value's random part are in the text. */
export function expectNoFragment(text, ...values) {
  for (const value of values) {
    const random = value.replace(/^[a-z]{2,8}_|-----[A-Z ]+-----|\s/g, '');
    const leaked = Array.from({ length: random.length - 7 }, (_, at) => random.slice(at, at + 8)).filter((part) =>
      text.includes(part),
    );
    expect(leaked).toEqual([]);
  }
}

export const places = (finding) => finding.locations.map(({ path, line }) => `${path}:${line}`);
