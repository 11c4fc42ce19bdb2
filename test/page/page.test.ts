import { readFileSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { reportPage } from '../../src/report/page.js';
import { MARKUP_PROJECT, MARKUP_TITLE, overviewOf } from '../report/support.js';
import { inHome, ROOT } from '../support/home.js';
import { DAY, uuidOf } from '../support/transcripts.js';
import { column, status, useBrowser, visit } from './browser.js';

useBrowser(test);

const sized = (length) => ({ 'SIDE/tool-results/a.txt': 'x'.repeat(length) });

function fill(home) {
  home.session({ project: MARKUP_PROJECT, name: MARKUP_TITLE, age: 5, files: sized(900_000) });
  home.session({ project: 'code/app', prompts: ['Confidential prompt'], age: 2, files: sized(20_000) });
  home.session({ project: 'code/app', name: 'Secret name', age: 100, files: sized(100_000) });
  home.session({
    project: 'code/site',
    profile: 'work',
    age: 9,
    records: [{ type: 'ai-title', aiTitle: 'Generated words' }],
  });
  home.policy([
    { name: 'marked', action: 'retain', match: { title: '*script*' } },
    { name: 'old', action: 'prune', match: { olderThan: '90d', title: 'Secret name' } },
  ]);
}

test(
  'the table filters and sorts, and markup stays text',
  inHome(async (home) => {
    fill(home);
    overviewOf(home, ['--titles']);
    await visit(home, async (page) => {
      const marked = `~/${MARKUP_PROJECT}`;
      assert.equal(await column(page, 'project'), ['~/code/app', marked, '~/code/site', '~/code/app']);
      await page.getByRole('button', { name: 'Size' }).click();
      assert.equal(await column(page, 'outcome'), ['retained', 'prune', 'stays', 'stays']);
      assert.is(await page.locator('td .title').first().textContent(), MARKUP_TITLE);
      await page.getByRole('button', { name: 'Size' }).click();
      assert.equal(await column(page, 'project'), ['~/code/site', '~/code/app', '~/code/app', marked]);
      assert.is(await page.locator('[aria-sort=ascending]').textContent(), 'Size on disk');

      await page.getByRole('searchbox').fill('APP older');
      assert.equal(await column(page, 'reason .why'), ['old: older than 90d (100d), its title matches']);
      await page.getByRole('searchbox').fill('<b>nothing');
      assert.is(await status(page), 'No session matches.');
      await page.getByRole('searchbox').fill('');
      await page.getByRole('combobox', { name: 'Outcome' }).selectOption('keep');
      await page.getByRole('combobox', { name: 'Profile' }).selectOption('work');
      assert.equal(await column(page, 'project'), ['~/code/site']);

      const treemap = page.locator('#projects canvas');
      await treemap.hover({ position: { x: 80, y: 120 } });
      assert.is(await page.locator('#projects .tip div').first().textContent(), marked);
      await treemap.click({ position: { x: 80, y: 120 } });
      assert.equal(await column(page, 'project'), [marked]);

      await page.locator('#projection canvas').hover();
      assert.match(
        await page.locator('#projection .tip').textContent(),
        /With the policy .*Claude Code's cleanup alone /,
      );
      assert.is(await page.locator('img, script').count(), 2);
    });
  }),
);

test(
  'a mark of the timeline tells of its session, and leads to its row',
  inHome(async (home) => {
    const { id } = home.session({ project: MARKUP_PROJECT, name: MARKUP_TITLE, age: 0 });
    overviewOf(home, ['--titles']);
    await visit(home, async (page) => {
      // A lone session of this moment lies in the middle of the only lane.
      const timeline = page.locator('#timeline canvas');
      const position = { x: ((await timeline.boundingBox()).width + 168) / 2, y: 34 };
      await timeline.hover({ position });
      const lines = await page.locator('#timeline .tip div').allTextContents();
      assert.equal(lines.slice(0, 2), [MARKUP_TITLE, `~/${MARKUP_PROJECT}`]);
      await timeline.click({ position });
      assert.is(await page.getByRole('searchbox').inputValue(), id);
    });
  }),
);

test(
  'without --titles the file has no title, no prompt and no path of the home',
  inHome((home) => {
    fill(home);
    home.ok(['handoff', 'work', 'Secret name', '--copy']);
    home.ok('apply');
    assert.match(home.exits(0, 'report --html').stderr, 'Wrote ~/sessionctl-report.html, without');
    const text = home.read('sessionctl-report.html');
    for (const words of ['alert(2)', 'Confidential', 'Secret name', 'Generated words', 'prompt 1', home.dir])
      assert.not(text.includes(words), words);
    assert.is(statSync(home.path('sessionctl-report.html')).mode & 0o777, 0o600);
    assert.match(
      text,
      /Content-Security-Policy" content="default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';/,
    );
    assert.ok(text.includes(readFileSync(`${ROOT}/node_modules/echarts/NOTICE`, 'utf8')));
  }),
);

test(
  "it shows doctor's findings and the runs, fits a phone, and follows the theme",
  inHome(async (home) => {
    fill(home);
    home.session({ project: `code/${'long'.repeat(40)}`, name: 'word'.repeat(50) });
    home.ok('apply');
    home.write(`.claude/file-history/${uuidOf('gone')}/a@v1`, 'left over', 50);
    overviewOf(home, ['--titles']);
    const phone = { viewport: { width: 320, height: 700 }, colorScheme: 'dark' };
    await visit(
      home,
      async (page) => {
        assert.match(await page.locator('#doctor').textContent(), 'traces of sessions that are gone');
        assert.match(await page.locator('#runs').textContent(), /Run 1: apply.*Pruned 1 session, 101 KB, to the trash/);
        for (const summary of await page.locator('summary').all()) await summary.click();
        assert.is(await page.evaluate('document.documentElement.scrollWidth'), 320);
        const sizes = await page.locator('.bars li > :last-child').all();
        const heights = await Promise.all(sizes.map(async (size) => (await size.boundingBox()).height));
        assert.is(new Set(heights).size, 1, 'no size wraps');

        const looks = () =>
          page.evaluate(
            `[getComputedStyle(document.body).backgroundColor, document.querySelector('canvas').toDataURL()]`,
          );
        const [background, drawing] = await looks();
        assert.is(background, 'rgb(15, 18, 24)');
        await page.getByRole('button', { name: 'Light theme' }).click();
        const light = await looks();
        assert.is(light[0], 'rgb(245, 246, 248)');
        assert.ok(light[1] !== drawing);
      },
      phone,
    );
  }),
);

test(
  '10,000 sessions are searched, sorted and paged by the keyboard alone, with one page of rows in the document',
  inHome(async (home) => {
    fill(home);
    const small = overviewOf(home);
    const sessions = Array.from({ length: 10_000 }, (_, at) => ({
      ...small.sessions[at % 4],
      id: uuidOf(at),
      lastActive: home.now - (at * DAY) / 30,
      turns: at,
    }));
    const [script, styles] = ['js', 'css'].map((type) => readFileSync(`${ROOT}/dist/page/report.${type}`, 'utf8'));
    home.write('report.html', reportPage({ ...small, sessions }, { script, styles }, { home: home.dir }));
    await visit(home, async (page) => {
      const { keyboard } = page;
      const tabTo = async (label) => {
        for (let presses = 0; presses < 40; presses++) {
          await keyboard.press('Tab');
          if ((await page.evaluate('document.activeElement.textContent')) === label) return keyboard.press('Enter');
        }
        assert.unreachable(`the keyboard does not reach ${label}`);
      };
      await page.locator('#timeline canvas').first().waitFor();
      assert.match(await status(page), '1–20 of 10,000 sessions');
      await keyboard.press('/');
      await keyboard.type('code/site');
      await tabTo('Turns');
      await tabTo('Next');
      assert.match(await status(page), '21–40 of 2,500 sessions');
      const turns = await column(page, 'turns');
      assert.equal([turns.length, turns[0]], [20, '9,918']);
    });
  }),
);

test(
  'an empty home, without a policy, has a page too',
  inHome(async (home) => {
    overviewOf(home);
    await visit(home, async (page) =>
      assert.match(await page.locator('main').textContent(), /None yet.*no sessions yet/),
    );
  }),
);

test.run();
