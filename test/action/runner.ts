import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT, sandbox } from '../support/sandbox.js';

export const ZEROS = '0'.repeat(40);
const ACTION = readFileSync(join(PROJECT, 'action.yml'), 'utf8');

/** The scanning step as action.yml gives it: its command, and its variables with the inputs or their defaults. */
function scanStep(inputs) {
  const defaultOf = (name) => new RegExp(`^  ${name}:\\n.*\\n    default: ["']?(.*?)["']?$`, 'm').exec(ACTION)[1];
  const variables = [...ACTION.matchAll(/^ +(\w+): \$\{\{ inputs\.([\w-]+) \}\}$/gm)];
  return {
    command: /^ +run: (node .*)$/m.exec(ACTION)[1],
    env: Object.fromEntries(variables.map(([, variable, name]) => [variable, inputs[name] ?? defaultOf(name)])),
  };
}

/** A sandbox whose repository is the remote, and a runner that checks it out as actions/checkout does. */
export function hosted() {
  const box = sandbox();
  box.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  box.git('config', 'uploadpack.allowFilter', 'true');

  const runAction = async (name, event, options) => {
    const { ref, sha, inputs = {}, full = false, credentials = true, sparse = false, path = box.bin } = options;
    const job = mkdtempSync(join(box.root, 'job-'));
    const [workspace, eventPath, outputPath, summaryPath] = ['work', 'event.json', 'output', 'summary'].map((file) =>
      join(job, file),
    );
    const git = (...args) => box.git('-C', workspace, ...args);
    box.git('init', '-q', workspace);
    git('remote', 'add', 'origin', `file://${box.dir}`);
    git(
      'fetch',
      '-q',
      '--no-tags',
      ...(sparse ? ['--filter=blob:none'] : []),
      ...(full ? ['origin', '+refs/heads/*:refs/remotes/origin/*'] : ['--depth=1', 'origin']),
      sha,
    );
    if (sparse) git('sparse-checkout', 'set', 'app');
    git('checkout', '-q', '--detach', sha);
    if (!credentials) git('remote', 'set-url', 'origin', `file://${job}/refused`);
    writeFileSync(eventPath, JSON.stringify({ repository: { default_branch: 'main' }, ...event }));

    const { command, env } = scanStep(inputs);
    const result = await box.exec('sh', ['-c', command], {
      cwd: workspace,
      env: {
        ...env,
        PATH: path,
        GITHUB_ACTION_PATH: PROJECT,
        GITHUB_EVENT_NAME: name,
        GITHUB_EVENT_PATH: eventPath,
        GITHUB_REF: ref,
        GITHUB_OUTPUT: outputPath,
        GITHUB_STEP_SUMMARY: summaryPath,
        RUNNER_TEMP: job,
      },
    });
    const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');
    return {
      ...result,
      outputs: Object.fromEntries([...read(outputPath).matchAll(/^([\w-]+)=(.*)$/gm)].map((match) => match.slice(1))),
      summary: read(summaryPath),
      annotated: [...result.stdout.matchAll(/^::error file=([^,]+)/gm)].map(([, path]) => path).sort(),
      changes: git('status', '--porcelain', '--ignored'),
    };
  };

  const push = (branch, before, options = {}) => {
    const [ref, sha] = [`refs/heads/${branch}`, box.git('rev-parse', branch)];
    return runAction('push', { ref, before, after: sha }, { ref, sha, ...options });
  };

  /** GitHub checks out a merge of the two sides, which only `refs/pull/N/merge` reaches. */
  const pullRequest = (branch, { base = 'main', baseSha = box.git('rev-parse', base), ...options } = {}) => {
    const head = box.git('rev-parse', branch);
    const tree = box.git('merge-tree', '--write-tree', baseSha, head);
    const [ref, sha] = ['refs/pull/1/merge', box.git('commit-tree', '-p', baseSha, '-p', head, '-m', 'Merge', tree)];
    box.git('update-ref', ref, sha);
    const event = { pull_request: { base: { ref: base, sha: baseSha }, head: { sha: head } } };
    return runAction('pull_request', event, { ref, sha, ...options });
  };

  return { ...box, runAction, push, pullRequest };
}
