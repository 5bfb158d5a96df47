import { expect, it } from 'vitest';
import { scopeOf } from '../../src/pipeline/scope-options.js';
import { seeded } from '../support/random.js';
import { PROJECT, sandbox } from '../support/sandbox.js';

it("gives the library the scope that a flag's name asks for", async () => {
  const box = sandbox();
  box.commit();
  box.commit({ 'a.txt': seeded('scope').githubToken() });
  box.commit({ 'a.txt': '' });
  const script = `
    const { scan, describe } = await import(${JSON.stringify(`${PROJECT}dist/index.js`)});
    const options = (more) => ({ backend: 'offline', ...more });
    const reports = [];
    for (const more of [{ history: true }, { range: 'HEAD~2..HEAD' }, { staged: true }, { history: false }])
      reports.push(await scan(options(more)));
    reports.push((await describe(options({ history: true }))).report);
    console.log(reports.map(({ scope, verdict }) => scope.kind + ' ' + verdict).join(', '));`;
  const { stdout } = await box.exec('node', ['--input-type=module', '-e', script]);
  expect(stdout).toBe('history BLOCK, range BLOCK, staged PASS, tree PASS, history BLOCK\n');
});

it.each([
  { scope: 'history' },
  { scope: {} },
  { scope: { kind: 'toString' } },
  { scope: { kind: 'range' } },
  { scope: { kind: 'push', objects: 'HEAD', except: [] } },
  { range: 7 },
  { history: true, staged: true },
  { history: true, scope: { kind: 'tree' } },
  { range: 'a..b', scope: { kind: 'range', range: 'a..c' } },
])('refuses %j', (options) => {
  expect(() => scopeOf(options)).toThrow(expect.objectContaining({ name: 'SecretscanError', kind: 'usage' }));
});
