// The page shows the plan that the dry run shows, and can list the sessions behind each line of it.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { overviewOf } from '../report/support.js';
import { inHome } from '../support/home.js';
import { column, status, useBrowser, visit } from './browser.js';

useBrowser(test);

const ARCHIVE = { name: 'keep-small', action: 'archive', match: { olderThan: '30d' } };
const SNAPSHOT = (at) => `.claude/shell-snapshots/snapshot-bash-170000000000${at}-abcdef.sh`;

const workInDryRun = (home) =>
  /^Would do\n((?: {2}.*\n)+)/m.exec(home.ok('apply --dry-run'))[1].match(/(?<=^ {2})\S.*/gm);
const workOn = async (page) =>
  (await page.locator('#next li').allTextContents()).map((line) => line.replace(/ (Show which)?$/, ''));

test(
  'packing, from a profile or in the archive, is named with its rule and can be listed',
  inHome(async (home) => {
    home.session({ age: 50, project: 'code/plain' });
    home.policy([ARCHIVE]);
    home.ok('apply');
    home.session({ age: 40, project: 'code/live' });
    home.session({ age: 2 });
    for (const at of [1, 2, 3]) home.write(SNAPSHOT(at), 'x', 40);
    home.policy([
      { ...ARCHIVE, compress: true },
      { name: 'leftovers', action: 'sweep', what: 'caches', olderThan: '30d' },
    ]);
    overviewOf(home);
    await visit(home, async (page) => {
      const work = await workOn(page);
      assert.equal(work.toSorted(), workInDryRun(home).sort());
      assert.ok(work.includes('leftovers: prune 3 leftover files, 3 B, to the trash'), work.join('\n'));
      for (const [where, project] of [
        ['into', '~/code/live'],
        ['in', '~/code/plain'],
      ]) {
        const hasText = new RegExp(`^keep-small: pack 1 session, .*, ${where} the archive`);
        await page.locator('#next li', { hasText }).getByRole('button').click();
        assert.equal([await column(page, 'project'), await column(page, 'outcome')], [[project], ['pack']]);
      }
    });
  }),
);

for (const [situation, prepare] of Object.entries({
  'before the first apply': (home) => home.ok('init'),
  'with one pin and no policy': (home, { id }) => home.ok(['pin', id]),
}))
  test(
    `${situation}, it counts what Claude Code deletes as doctor does, and shows the dry run's work`,
    inHome(async (home) => {
      for (const age of [40, 50, 60]) home.session({ age });
      prepare(home, home.session({ age: 2 }));
      assert.match(home.json('doctor --only builtin-cleanup').findings[0].message, 'take 3 sessions at its next start');
      overviewOf(home);
      await visit(home, async (page) => {
        assert.match(
          await page.locator('#due').textContent(),
          /deletes 3 sessions .* unless “sessionctl apply” runs first/,
        );
        assert.equal((await workOn(page)).sort(), workInDryRun(home).sort());
        await page.locator('#due button').click();
        assert.match(await status(page), /^3 sessions/);
      });
      home.ok('apply');
      assert.not(overviewOf(home).sessions.some(({ isDue }) => isDue));
    }),
  );

test(
  'the search finds the words that a row shows, whatever their accents',
  inHome(async (home) => {
    home.session({ age: 50, project: 'code/small' });
    home.policy([{ ...ARCHIVE, compress: true }]);
    home.ok('apply');
    home.session({ project: 'code/café' });
    home.session({ project: 'code/doomed', branch: 'gone' });
    home.policy([{ name: 'merged', action: 'prune', match: { branch: 'gone' } }]);
    overviewOf(home);
    await visit(home, async (page) => {
      for (const [word, project] of Object.entries({ packed: 'small', trash: 'doomed', cafe: 'café' })) {
        await page.getByRole('searchbox').fill(word);
        assert.equal(await column(page, 'project'), [`~/code/${project}`]);
      }
    });
  }),
);

test(
  "with 60 projects on a phone, the treemap has no colour but its outcomes', and a tap presses nothing else",
  inHome(async (home) => {
    for (let at = 0; at < 60; at++)
      home.session({
        project: `code/p${at}`,
        files: { 'SIDE/tool-results/a.txt': 'x'.repeat(Math.round(300_000 / (at + 1) ** 2)) },
      });
    for (let at = 0; at < 19; at++) home.session({ project: 'code/p0' });
    overviewOf(home);
    const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
    await visit(
      home,
      async (page) => {
        const treemap = page.locator('#projects canvas');
        // No rule removes any session, and that outcome is grey.
        const colourfulPixels = await treemap.evaluate((canvas) => {
          const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          let found = 0;
          for (let at = 0; at < data.length; at += 4)
            if (data[at + 3] === 255 && Math.max(...data.slice(at, at + 3)) - Math.min(...data.slice(at, at + 3)) > 40)
              found++;
          return found;
        });
        assert.is(colourfulPixels, 0);
        await page.evaluate(
          `window.pressed = []; addEventListener('click', ({ target }) => pressed.push(target.tagName))`,
        );
        await treemap.tap({ position: { x: 60, y: 120 } });
        await page.waitForFunction('pressed.length > 0');
        assert.equal(await page.evaluate('pressed'), ['CANVAS']);
        assert.equal(new Set(await column(page, 'project')), new Set(['~/code/p0']));
      },
      phone,
    );
  }),
);

test.run();
