import { expect, it } from 'vitest';
import { PROJECT, sandbox } from '../support/sandbox.js';

/** The script signals itself and goes on without yielding, as a scan does while it masks many secrets. */
function signalled(steps) {
  const script = `
    import { writeSync } from 'node:fs';
    import { cleanUpOnSignals, onShutdown } from './src/system/shutdown.ts';
    const say = (text) => writeSync(1, text);
    const interrupt = () => process.kill(process.pid, 'SIGINT');
    cleanUpOnSignals();
    const withdraw = onShutdown(() => say('cleaned '));
    ${steps}
    await new Promise((resolve) => setTimeout(resolve, 60_000));`;
  return sandbox({ git: false }).exec('node', ['--import=tsx', '--input-type=module', '-e', script], { cwd: PROJECT });
}

it.each([
  ['at once when nothing is left to clean up', "await withdraw(); interrupt(); say('worked ');", ''],
  ['after it has cleaned up', "interrupt(); say('worked ');", 'worked cleaned '],
  ['even if the signal came just before the last clean-up went', "interrupt(); await withdraw(); say('worked ');", ''],
])('ends %s', async (_, steps, stdout) => {
  expect(await signalled(steps)).toMatchObject({ signal: 'SIGINT', stdout });
});
