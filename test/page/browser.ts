import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import * as assert from 'uvu/assert';

let browser;

/** Gives a test file its browser. */
export function useBrowser(test) {
  test.before(async () => {
    const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
    browser = await chromium.launch({ executablePath, args: ['--no-sandbox'] });
  });
  test.after(() => browser?.close());
}

/** Opens the home's report.html, and fails on any message, dialog or request that it causes. */
export async function visit(home, body, options = {}) {
  const url = pathToFileURL(home.path('report.html')).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const incidents = [];
  page.on('console', (message) => incidents.push(message.text()));
  page.on('pageerror', (error) => incidents.push(error.message));
  page.on('dialog', (dialog) => (incidents.push(dialog.message()), dialog.dismiss()));
  page.on('request', (request) => request.url() === url || incidents.push(request.url()));
  await page.goto(url);
  await body(page);
  await page.close();
  assert.equal(incidents, []);
}

export const column = (page, name) => page.locator(`#sessions td.${name}`).allTextContents();
export const status = (page) => page.getByRole('status').textContent();
