/** Drives `report.html` in Chromium. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findProgram, sandbox } from './sandbox.js';

export const PHONE = { viewport: { width: 360, height: 700 } };

/** Gives a function that opens a report from disk. A test fails if the page asks for anything else, shows a dialog or logs. */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findProgram('chromium') });
  });
  afterAll(() => browser?.close());
  return async (box, { at = '', out = 'runs', ...options } = {}) => {
    const url = pathToFileURL(join(box.dir, out, 'report.html')).href;
    const context = await browser.newContext({ offline: true, ...options });
    const page = await context.newPage();
    const trouble = [];
    page.on('request', (request) => request.url().split('#')[0] !== url && trouble.push(request.url()));
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('console', (message) => trouble.push(message.text()));
    page.on('dialog', (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
    onTestFinished(async () => {
      await context.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(`${url}#${at}`);
    return Object.assign(page, { trouble });
  };
}

export async function scanned(files, args = []) {
  const box = sandbox();
  box.commit(files);
  return { ...box, report: await box.scan(args) };
}

/** The page draws a moment after an event, so what it shows is awaited. */
export const eventually = (read) => expect.poll(read, { timeout: 15_000 });
export const texts = (page, selector) => eventually(() => page.locator(selector).allTextContents());
export const listed = (page) => texts(page, '.list .where code');
export const row = (page, text) => page.locator('.list .line', { hasText: text });
export const tab = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click();

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** The ids of the rules that axe finds broken, each with the elements that break it. */
export async function violations(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(() => axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}
