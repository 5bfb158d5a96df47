// The job's checkout, which is usually one commit deep and has no other branch.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const FETCH = ['fetch', '--quiet', '--no-recurse-submodules'];
const IDENTITY = ['-c', 'user.name=secretscan', '-c', 'user.email=secretscan@example.com'];
/** Git starts here and not in the checkout, since Windows looks for a program in the working directory first. */
const ACTION_FOLDER = fileURLToPath(new URL('.', import.meta.url));

export class Checkout {
  #folder;
  /** The commits that were asked for, and so those whose files the scan may read. */
  #wanted = new Set();

  constructor(folder) {
    this.#folder = resolve(folder);
    if (this.#git('rev-parse', '--git-dir') === undefined)
      throw new Error('The target is not in a git checkout that this user owns. Run actions/checkout first.');
  }

  /** Undefined if git fails. What git says is dropped, because a remote's URL may hold a token. */
  #run(args, input) {
    const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
    const options = { cwd: ACTION_FOLDER, env, input, encoding: 'utf8', maxBuffer: Infinity };
    const { status, stdout } = spawnSync('git', ['-C', this.#folder, ...args], options);
    return status === 0 ? stdout.trim() : undefined;
  }

  #git(...args) {
    return this.#run(args);
  }

  #want(commit) {
    if (commit) this.#wanted.add(commit);
    return commit;
  }

  #resolve(revision) {
    return this.#git('rev-parse', '--verify', '--quiet', `${revision}^{commit}`);
  }

  #fetch(...args) {
    return this.#git(...FETCH, ...args) !== undefined;
  }

  /** In a shallow clone the oldest commit seems to add every file, and a range silently ends there. */
  deepen() {
    const isShallow = () => this.#git('rev-parse', '--is-shallow-repository') === 'true';
    if (isShallow()) this.#fetch('--no-tags', '--unshallow', 'origin', this.#resolve('HEAD'));
    if (isShallow())
      throw new Error(
        'The checkout is shallow and its history cannot be fetched. Give actions/checkout `fetch-depth: 0`.',
      );
  }

  /** A full checkout has these already, and may have no credentials left to fetch with. */
  fetchAllRefs() {
    this.#fetch('--tags', 'origin', '+refs/heads/*:refs/remotes/origin/*');
    for (const id of this.#git('rev-parse', '--remotes=origin', '--tags').split('\n')) this.#want(id);
  }

  /** A sparse or filtered checkout leaves files on the remote, and a scan never fetches. Call this last. */
  fetchMissingFiles() {
    if (
      this.#git('config', '--get-regexp', String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`) === undefined
    )
      return;
    this.#want(this.#resolve('HEAD'));
    const tips = `${[...this.#wanted].join('\n')}\n`;
    const isWhole = () => this.#run(['rev-list', '--objects', '--missing=print', '--quiet', '--stdin'], tips) === '';
    if (isWhole()) return;
    this.#run([...FETCH, '--no-tags', '--refetch', '--no-filter', '--stdin', 'origin'], tips);
    if (!isWhole())
      throw new Error(
        'The checkout lacks files and they cannot be fetched. Give actions/checkout no `sparse-checkout` and no `filter`.',
      );
  }

  /** The commit that an event's id stands for, fetched if need be. Undefined for zeros, or if the remote has lost it. */
  commit(id) {
    if (!OBJECT_ID.test(id) || /^0+$/.test(id)) return undefined;
    if (!this.#resolve(id)) this.#fetch('--no-tags', 'origin', id);
    return this.#want(this.#resolve(id));
  }

  /** Where a branch of the remote is now. The full name keeps a tag of the same name from standing in for it. */
  branch(name) {
    const tracking = `refs/remotes/origin/${name}`;
    this.#fetch('--no-tags', 'origin', `+refs/heads/${name}:${tracking}`);
    return this.#want(this.#git('show-ref', '--verify', '--hash', tracking));
  }

  /** One commit that reaches all that the given ones do, since a range has only one start. No ref keeps it. */
  join(commits) {
    const tips = this.#git('merge-base', '--independent', ...commits).split('\n');
    if (tips.length === 1) return tips[0];
    const parents = tips.flatMap((tip) => ['-p', tip]);
    return this.#git(
      ...IDENTITY,
      'commit-tree',
      '--no-gpg-sign',
      '-m',
      'Known commits',
      ...parents,
      `${tips[0]}^{tree}`,
    );
  }
}
