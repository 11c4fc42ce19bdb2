import { execFileSync } from 'node:child_process';
import { chmodSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stringify } from 'yaml';
import { formatBytes } from '../../src/model/units.js';
import { shortNames } from '../../src/page/words.js';
import { overviewOf } from '../report/support.js';
import { CLI, Home, inHome } from '../support/home.js';
import { column, status, useBrowser, visit } from './browser.js';

useBrowser(test);

const texts = (page, selector) => page.locator(selector).allTextContents();

test(
  "the page's figures are those of report --json, and its shares those of the terminal",
  inHome(async (outer) => {
    outer.ok('demo there');
    const home = new Home(outer.path('there'));
    home.policy(home.read('example.yaml'));
    home.ok('apply');
    overviewOf(home);
    const { bytes, projects, kinds, profiles, vault, trash, verdicts, forecast } = home.json('report');
    const terminal = home.ok('report --limit 0');
    const sizes = (rows) => rows.map((row) => formatBytes(row.bytes));
    assert.match(terminal, `${formatBytes(forecast.withPolicy.bytes)}  With the policy`);
    await visit(home, async (page) => {
      const decided = ['retain', 'prune'].map((name) => verdicts.find((it) => it.verdict === name) ?? { bytes: 0 });
      assert.equal(await texts(page, '.figure'), sizes([{ bytes }, ...decided, forecast.withPolicy]));
      assert.equal(await texts(page, '#kinds li > :last-child'), sizes(kinds));
      assert.equal(await texts(page, '#places li > :last-child'), sizes([...profiles, vault, trash]));
      const ends = await texts(page, '#projection .legend li');
      sizes([forecast.withPolicy, forecast.builtinAlone]).forEach((size, at) =>
        assert.match(ends[at], `at ${size} in`),
      );
      for (const [at, { project, sessions, bytes }] of projects.entries()) {
        const name = project.replace(home.dir, '~');
        const [, counted, size, share] = await texts(page, `#projects tbody tr:nth-child(${at + 1}) td`);
        assert.equal([counted, size], [String(sessions), formatBytes(bytes)]);
        assert.match(
          terminal.split('\n').find((line) => line.includes(` ${name}  `)),
          new RegExp(`${size} +${share} `),
        );
        await page.getByRole('combobox', { name: 'Project' }).selectOption(name);
        assert.match(await status(page), new RegExp(`\\b${sessions} sessions?, ${size}$`));
      }
    });
  }),
);

test(
  "it tells a deletion for good, a copy and the client's own cleanup apart, and a tile lists its whole project",
  inHome(async (home) => {
    home.session({ age: 2, branch: 'copied' });
    home.session({ age: 3, branch: 'secret' });
    home.session({ age: 4, branch: 'old' });
    home.session({ age: 28 });
    home.policy({
      builtinCleanup: 'leave',
      profiles: { backup: '~/.claude-profiles/backup' },
      rules: [
        { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', match: { branch: 'copied' } },
        { name: 'secret', action: 'prune', match: { branch: 'secret' }, permanent: true },
        { name: 'old', action: 'prune', match: { branch: 'old' } },
      ],
    });
    overviewOf(home);
    await visit(home, async (page) => {
      await page.locator('#projects canvas').click({ position: { x: 80, y: 120 } });
      assert.equal(await column(page, 'outcome'), ['stays', 'delete', 'prune', 'expiring']);
      const outlooks = (await texts(page, '.outlook')).join('|');
      assert.match(
        outlooks,
        /copy it to backup.*\|.*delete it for good.*\|.*prune it to the trash.*\|Claude Code deletes it from/,
      );
      assert.match(
        await page.locator('#next').textContent(),
        /secret: delete 1 session, .*, for good.*cleanup deletes 1 session/,
      );
    });
  }),
);

test(
  'a row opens by touch and by keyboard, and its commands work as copied',
  inHome(async (home) => {
    const title = `A <b>long</b> title ${'word '.repeat(40)}end`;
    const { id } = home.session({ name: title, age: 1 });
    for (let at = 0; at < 25; at++) home.session({ age: 2 + at / 10 });
    const policy = home.write("my $(rules)/it's.yaml", stringify({ rules: [{ name: 'all', action: 'retain' }] }));
    overviewOf(home, ['--titles', '--policy', policy]);
    chmodSync(home.write('bin/claude', '#!/bin/sh\necho "$@"\n'), 0o700);
    const tablet = {
      viewport: { width: 900, height: 600 },
      hasTouch: true,
      permissions: ['clipboard-read', 'clipboard-write'],
    };
    await visit(
      home,
      async (page) => {
        assert.ok((await page.locator('td.reason').first().boundingBox()).width > 300);
        await page.locator('td.project').first().tap();
        assert.equal((await texts(page, '.details dd')).slice(0, 2), [title, id]);
        for (const name of ['resume', 'show', 'explain', 'pin']) {
          await page.getByRole('button', { name: new RegExp(`^Copy: .* ${name} `) }).tap();
          const script = `sessionctl() { "$NODE" "$CLI" "$@"; }; ${await page.evaluate('navigator.clipboard.readText()')}`;
          const env = { ...home.env, PATH: home.path('bin'), NODE: process.execPath, CLI };
          assert.match(execFileSync('/bin/sh', ['-c', script], { env, encoding: 'utf8' }), id.slice(0, 8));
        }
        await page.getByRole('button', { name: 'Next' }).tap();
        assert.ok((await page.locator('#sessions h2').boundingBox()).y >= 0);
        assert.is(await page.locator('.details').count(), 0);
        await page.keyboard.press('Enter');
        assert.is(await page.locator('.row:first-child + .opened').count(), 1);
      },
      tablet,
    );
  }),
);

test(
  'runs that were undone or stopped by the limit say so',
  inHome(async (home) => {
    for (const branch of ['one', 'many', 'many']) home.session({ age: 9, branch });
    const one = { name: 'one', action: 'prune', match: { branch: 'one' } };
    home.policy([one]);
    home.ok('apply');
    home.ok('undo');
    home.session({ age: 9, branch: 'one' });
    home.policy([one, { name: 'many', action: 'prune', match: { branch: 'many' }, maxPrune: 1 }]);
    home.exits(3, 'apply');
    overviewOf(home);
    await visit(home, async (page) => {
      const [third, second, first] = await texts(page, '#runs li');
      assert.match(third, 'stopped by the safety limit');
      assert.match(second, 'Took back changes of run 1');
      assert.match(first, /applyundone by run 2.*Pruned 1 session, .*, to the trash/);
      assert.match(
        await page.locator('#next').textContent(),
        /limit stops this:many: prune 2 sessions.*--allow-over-limit/,
      );
    });
  }),
);

test(
  'runs that a person typed are all listed, in plain words',
  inHome(async (home) => {
    const { id } = home.session();
    home.session({ age: 40 });
    for (const command of [`pin ${id}`, `unpin ${id}`, 'prune -o 30 --yes', 'trash empty --yes']) home.ok(command);
    overviewOf(home);
    await visit(home, async (page) => {
      assert.match(
        (await texts(page, '#runs .remark')).join('|'),
        /^Deleted 1 entry of the trash.*\|Pruned 1 session, .*, to the trash.*\|Unpinned 1 session.*\|.*Pinned 1 session/,
      );
    });
  }),
);

test(
  "the demo's page has commands that a shell with another home can run",
  inHome(async (home) => {
    home.ok('demo there');
    execFileSync(home.path('there/try'), ['report', '--html', home.path('report.html')], {
      env: home.env,
      stdio: 'pipe',
    });
    await visit(home, async (page) => {
      await page.locator('td.project').first().click();
      const explain = await page.locator('.details code', { hasText: ' explain ' }).textContent();
      assert.match(execFileSync('/bin/sh', ['-c', explain], { env: home.env, encoding: 'utf8' }), 'Verdict: ');
    });
  }),
);

test(
  'a page that replaces a file is private',
  inHome((home) => {
    chmodSync(home.write('report.html', 'old'), 0o644);
    overviewOf(home);
    assert.is(statSync(home.path('report.html')).mode & 0o777, 0o600);
  }),
);

test('projects of one name are told apart by their parents', () => {
  const names = shortNames(['~/a/api', '~/b/x/api', '~/c/x/api', '/api', '~/shop', '/', null]);
  assert.equal([...names.values()].sort(), ['(no folder)', '/', '/api', 'a/api', 'b/x/api', 'c/x/api', 'shop']);
});

test.run();
