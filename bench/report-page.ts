/**
 * How long report.html takes with 50,000 findings. Run `npm run bundle` and `.ci/steps/install-chromium.sh` first, then
 * `npx tsx bench/report-page.ts`. Each step is timed until the next frame, and given as the median of several runs.
 */
import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import type { Finding, Report } from '../src/domain/report.js';
import { renderHtml } from '../src/report/html/index.js';
import { seeded } from '../test/support/random.js';

const FINDINGS = 50_000;
const FILES = 100;
const PER_FILE = 10;
const RUNS = 5;
const random = seeded('page benchmark');
const LINES = [
  (name: string) => `${name}_auth = "${random.githubToken()}"`,
  (name: string) => `${name}_password = "${random.password()}"`,
];
const STEPS: Record<string, string> = {
  'show the list': 'view=findings',
  search: 'view=findings&q=service4',
  filter: 'view=findings&rule=GitHub+token',
  sort: 'view=findings&sort=name',
  group: 'view=findings&group=folder',
  'open a finding': 'view=findings&group=folder&finding=ID',
};

/** One scan's findings are copied, each copy with its own id, fingerprint, name, context and files. */
function writeReport(scratch: string): string {
  for (let file = 0; file < FILES; file++) {
    const folder = join(scratch, 'tree', file % 3 ? 'src' : 'test', `service${file}`);
    const lines = Array.from({ length: PER_FILE }, (_, line) => LINES[line % LINES.length](`client${file}_${line}`));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'settings.py'), lines.join('\n'));
  }
  const args = ['--backend', 'offline', 'scan', '--scanners', 'builtin', '--target', 'tree'];
  const env = { PATH: process.env.PATH, HOME: scratch };
  spawnSync(process.execPath, [resolve('bin/secretscan.js'), ...args], { cwd: scratch, env, stdio: 'ignore' });
  const report: Report = JSON.parse(readFileSync(join(scratch, 'runs/state.json'), 'utf8'));
  const findings = Array.from({ length: FINDINGS }, (_, index): Finding => {
    const copy = Math.floor(index / report.findings.length);
    const text = JSON.stringify(report.findings[index % report.findings.length]);
    const fingerprint = hash('md5', String(index));
    const finding = JSON.parse(text.replace(/client|settings(?=\.py)/g, `$&${copy}_`));
    return { ...finding, id: fingerprint.slice(-10), fingerprint };
  });
  const path = join(scratch, 'report.html');
  writeFileSync(path, [...renderHtml({ ...report, findings })].join(''));
  return path;
}

/** Gives a function that times a step, in milliseconds of the clock and of the page's own thread. */
async function timerOf(page: Page): Promise<(step: () => Promise<unknown>) => Promise<number[]>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const cpu = async (): Promise<number> =>
    1000 *
    ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')?.value ?? 0);
  return async (step) => {
    const [cpuBefore, before] = [await cpu(), performance.now()];
    await step();
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
    return [performance.now() - before, (await cpu()) - cpuBefore];
  };
}

const scratch = mkdtempSync(join(tmpdir(), 'secretscan-bench-'));
const browser = await chromium.launch({ executablePath: resolve('.tools/bin/chromium') });
try {
  const path = writeReport(scratch);
  const times = new Map<string, number[][]>();
  const record = (name: string, time: number[]): unknown => times.set(name, [...(times.get(name) ?? []), time]);
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ offline: true });
    const timed = await timerOf(page);
    record('open', await timed(() => page.goto(pathToFileURL(path).href)));
    const id = (await page.locator('.first .row').first().getAttribute('href'))?.split('=').at(-1) ?? '';
    for (const [name, address] of Object.entries(STEPS)) {
      record(name, await timed(() => page.evaluate(`location.assign('#${address.replace('ID', id)}')`)));
    }
    if (run === 0)
      console.log(`${await page.getByRole('status').textContent()} findings, ${statSync(path).size} bytes`);
    await page.close();
  }
  const median = (runs: number[][], column: number): number =>
    Math.round(runs.map((time) => time[column]).sort((a, b) => a - b)[RUNS >> 1]);
  console.table(Array.from(times, ([step, runs]) => ({ step, 'wall ms': median(runs, 0), 'CPU ms': median(runs, 1) })));
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
