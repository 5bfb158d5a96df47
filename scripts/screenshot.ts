/**
 * Writes docs/report-page.png from a scan of a made-up repository. Run `npm run bundle` and
 * `.ci/steps/install-chromium.sh` first, then `npx tsx scripts/screenshot.ts`.
 */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { freshRsaPem, seeded } from '../test/support/random.js';

const random = seeded('screenshot');
const FILES = {
  'deploy/signing.txt': freshRsaPem(),
  'scripts/release.js': `const { version } = readPackage();\nconst github = new Octokit({\n  auth: '${random.githubToken()}',\n});\nawait github.repos.createRelease({ tag_name: version });\n`,
  'config/production.yml': `database:\n  host: db.shop-prod.net\n  password: ${random.password()}\n`,
  'docs/setup.md': `DATABASE_URL=postgres://app:${random.password()}@db.shop-staging.net/app\n`,
  'test/login.test.js': `const password = '${random.password()}';\n`,
  'test/webhooks.test.js': `const signingSecret = '${random.password()}';\n`,
  '.env.example': `GITHUB_TOKEN=ghp_${'x'.repeat(36)}\n`,
};

const scratch = mkdtempSync(join(tmpdir(), 'secretscan-screenshot-'));
const options = { cwd: join(scratch, 'shop'), env: { PATH: process.env.PATH, HOME: scratch } };
const git = (...args: string[]): unknown => execFileSync('git', args, options);
const browser = await chromium.launch({ executablePath: resolve('.tools/bin/chromium') });
try {
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(options.cwd, path)), { recursive: true });
    writeFileSync(join(options.cwd, path), content);
  }
  git('init', '-q', '-b', 'main');
  git('remote', 'add', 'origin', 'https://github.example.com/example/shop');
  git('add', '.');
  git('-c', 'user.name=Example', '-c', 'user.email=dev@example.com', 'commit', '-qm', 'Start');
  const scan = [resolve('bin/secretscan.js'), '--backend', 'offline', 'scan', '--scanners', 'builtin'];
  spawnSync(process.execPath, scan, options);

  const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 815 } });
  await page.goto(`${pathToFileURL(join(options.cwd, 'runs/report.html'))}#view=findings`);
  await page.locator('.line', { hasText: 'docs/setup.md' }).getByRole('checkbox').check();
  await page.getByRole('button', { name: 'Mark harmless' }).click();
  await page.getByLabel('Reason').fill('An example in the manual');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'scripts/release.js' }).click();
  await page.screenshot({ path: 'docs/report-page.png' });
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
}
