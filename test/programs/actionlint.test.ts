import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findProgram, PROJECT, sandbox } from '../support/sandbox.js';

const ACTION = readFileSync(join(PROJECT, 'action.yml'), 'utf8');
const MANUAL = readFileSync(join(PROJECT, 'docs/ci.md'), 'utf8');

const block = (action, key) => new RegExp(`^ *${key}:\\n([\\s\\S]*?)(?:\\n\\n|$(?![\\s\\S]))`, 'm').exec(action)[1];
const indent = (text, spaces) => text.replace(/^/gm, ' '.repeat(spaces));

/** actionlint reads an action's metadata but not its steps, so they are also put to it as a reusable workflow. */
function asWorkflow(action) {
  const inputs = block(action, 'inputs').replace(/^ {4}default:/gm, '    type: string\n$&');
  const outputs = block(action, 'outputs').replace(/\n.*description:.*\n +value:/g, '');
  return `on:
  workflow_call:
    inputs:
${indent(inputs, 4)}
jobs:
  action:
    runs-on: ubuntu-latest
    outputs:
${indent(outputs, 4)}
    steps:
${indent(block(action, 'steps'), 2)}`;
}

function lint(action, workflows) {
  const box = sandbox();
  box.write({ 'action.yml': action });
  for (const [index, text] of workflows.entries()) box.write({ [`.github/workflows/${index}.yml`]: text });
  return box.exec(findProgram('actionlint'), ['-oneline']);
}

const examples = [...MANUAL.matchAll(/```yaml\n(# \.github[\s\S]*?)```/g)].map(([, text]) =>
  text.replace(/OWNER\/secretscan@\w+/, './'),
);

it("passes the action, its steps and the manual's workflows", async () => {
  expect(examples).toHaveLength(2);
  expect(await lint(ACTION, [asWorkflow(ACTION), ...examples])).toMatchObject({ code: 0, stdout: '' });
});

it('passes the workflow that audits in shards', async () => {
  const [, workflow] = /```yaml\n(name: Audit\n[\s\S]*?)```/.exec(readFileSync(join(PROJECT, 'docs/audit.md'), 'utf8'));
  expect(await lint(ACTION, [workflow])).toMatchObject({ code: 0, stdout: '' });
});

it.each([
  ['a step', 'inputs.target', 'inputs.folder', 'folder'],
  ['an output', 'id: scan', 'id: other', 'scan'],
  ['the metadata', 'icon: lock', 'icon: padlock', 'padlock'],
  ['an input that the manual uses', '  scope:', '  reach:', 'input "scope" is not defined'],
])('would notice a mistake in %s', async (_, right, wrong, complaint) => {
  const action = ACTION.replace(right, wrong);
  const { code, stdout } = await lint(action, [asWorkflow(action), ...examples]);
  expect([code, stdout]).toEqual([1, expect.stringContaining(complaint)]);
});
