import { cpSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PROJECT, sandbox } from './sandbox.js';

/** A sandbox with a folder `clones`, in which `repository` makes one repository after another. */
export function organisation() {
  const box = sandbox({ git: false });
  const repository = (name, files, init = []) => {
    const path = join(box.dir, 'clones', name);
    mkdirSync(path, { recursive: true });
    const git = (...args) => box.git('-C', path, ...args);
    const commit = (more = {}, ...flags) => {
      box.write(Object.fromEntries(Object.entries(more).map(([file, text]) => [join(path, file), text])));
      git('add', '-A');
      git('commit', '-q', '--allow-empty', '-m', 'Change', ...flags);
      return git('rev-parse', 'HEAD');
    };
    git('init', '-q', '-b', 'main', ...init);
    return { path, git, commit, first: files && commit(files) };
  };
  /** The JSON of `audit` or `merge`, with the exit code and stderr, and the repositories by name as `named`. */
  const json = async (args, options) => {
    const { code, stdout, stderr } = await box.run(['--backend', 'offline', ...args, '--format', 'json'], options);
    if (code === 4) throw new Error(stderr);
    const audit = JSON.parse(stdout);
    return { ...audit, code, stderr, named: Object.fromEntries(audit.repositories.map((it) => [it.name, it])) };
  };
  const audit = (args = ['clones'], options = {}) => json(['audit', ...args], options);
  /** A copy of the built package, with no node_modules near it. Returns its program. */
  const copyPackage = () => {
    for (const name of ['bin', 'dist', 'specs', 'package.json'])
      cpSync(join(PROJECT, name), join(box.root, 'package', name), { recursive: true });
    return join(box.root, 'package/bin/secretscan.js');
  };
  return { ...box, repository, json, audit, copyPackage };
}

export const where = ({ locations }) => locations.map(({ repository, path }) => `${repository}:${path}`);

/** Without what depends on the previous audit. */
export const findingsOf = ({ findings }) => findings.map(({ new: _, ...finding }) => finding);

export async function serve(handle) {
  const server = createServer(handle);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
