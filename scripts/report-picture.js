// Makes docs/report.png, or the file that is named: the top of the demo home's report under the default policy.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { withDir } from 'tmp-promise';

const WIDTH = 1160;
const MARGIN = 12;
const [path = 'docs/report.png'] = process.argv.slice(2);

function writeReport(home) {
  const env = { HOME: home, CLAUDE_CODE_TMPDIR: `${home}/tmp` };
  const sessionctl = (...args) =>
    execFileSync(process.execPath, ['dist/sessionctl.js', ...args], { env, stdio: 'pipe' });
  sessionctl('demo', home);
  sessionctl('report', '--html', `${home}/report.html`);
  return pathToFileURL(`${home}/report.html`).href;
}

async function photograph(url) {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: ['--no-sandbox'] });
  try {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: 900 } });
    await page.goto(url);
    const { y, height } = await page.locator('#timeline').boundingBox();
    await page.screenshot({ path, fullPage: true, clip: { x: 0, y: 0, width: WIDTH, height: y + height + MARGIN } });
  } finally {
    await browser.close();
  }
}

await withDir((folder) => photograph(writeReport(folder.path)), { unsafeCleanup: true });
