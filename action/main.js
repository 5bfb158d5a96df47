// The scanning step of action.yml. It exits as secretscan does.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Checkout } from './checkout.js';
import { planScan } from './plan.js';

const BINARY = fileURLToPath(new URL('../bin/secretscan.js', import.meta.url));
const EXIT_ERROR = 4;
const { env } = process;

function setOutputs(outputs) {
  for (const [name, value] of Object.entries(outputs)) appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);
}

function main() {
  const target = env.INPUT_TARGET || '.';
  const event = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8'));
  const run = { scope: env.INPUT_SCOPE || 'auto', eventName: env.GITHUB_EVENT_NAME, event, ref: env.GITHUB_REF };
  const checkout = new Checkout(target);
  const planned = planScan(run, checkout);
  if (planned === undefined) {
    console.log('The push only deletes a ref, so there is nothing to scan.');
    setOutputs({ verdict: 'PASS', score: 100 });
    return 0;
  }

  checkout.fetchMissingFiles();
  const out = mkdtempSync(join(env.RUNNER_TEMP, 'secretscan-'));
  // Of a repeated flag the last counts, so `args` can replace those before it. What a runner has installed changes nothing.
  const flags = [
    ...['--backend', 'offline', '--scanners', 'builtin', ...planned],
    ...(env.INPUT_ARGS?.match(/\S+/g) ?? []),
    ...['--target', target, '--fail-on', env.INPUT_FAIL_ON || 'block', '--format', 'github', '--out', out],
  ];
  const { status } = spawnSync(process.execPath, [BINARY, 'scan', ...flags], { stdio: 'inherit' });
  if (existsSync(join(out, 'state.json'))) {
    const { verdict, score } = JSON.parse(readFileSync(join(out, 'state.json'), 'utf8'));
    setOutputs({ verdict, score, 'report-folder': out, 'sarif-file': join(out, 'report.sarif') });
  }
  return status ?? EXIT_ERROR;
}

try {
  process.exitCode = main();
} catch (error) {
  console.log(`::error title=secretscan::${error.message.replaceAll('\n', ' ')}`);
  process.exitCode = EXIT_ERROR;
}
