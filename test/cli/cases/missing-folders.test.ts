// A missing folder is weak evidence: projects that were moved, renamed, deleted, or are on another system.
import { renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { onMachine } from '../../schedule/machine.js';
import { inHome, VAULT } from '../../support/home.js';
import { standInClient } from '../../support/stand-in-client.js';
import { DAY, folderOf, message } from '../../support/transcripts.js';
import { git } from '../../support/worktrees.js';

/** The rules that `init` wrote in 0.2.0. */
const FORMER_DEFAULT = [
  { name: 'named', action: 'retain', match: { named: true } },
  { name: 'recent-per-project', action: 'retain', last: 3, per: 'project', except: { orphaned: true } },
  { name: 'keep-small', action: 'archive', compress: true, match: { olderThan: '30d' } },
  {
    name: 'old-orphans',
    action: 'prune',
    match: { archived: true, orphaned: true, missingFor: '30d', olderThan: '90d' },
  },
];
const ORPHANS = { name: 'orphans', action: 'prune', match: { orphaned: true } };

const several = (home, count, options) => Array.from({ length: count }, () => home.session(options));
const dayIn = (home, days) => new Date(home.now + days * DAY).toISOString().slice(0, 10);
const standings = (home, days) => home.json('sessions -a', { days }).map(({ standing }) => standing);
const toldOf = ({ notices }) => notices.filter(({ kind }) => ['missing-folder', 'orphaned'].includes(kind));

function move(home, from, to) {
  home.mkdir(dirname(to));
  renameSync(home.path(from), home.path(to));
}

for (const policy of ["today's", 'the former']) {
  test(
    `under ${policy} default policy, a moved project keeps every session, and the first night gives the relink`,
    inHome((home) => {
      several(home, 5, { project: 'code/shop', age: 100 });
      home.session({ project: 'code/shop/packages/api', age: 100 });
      home.mkdir('code/other');
      if (policy === 'the former') home.policy(FORMER_DEFAULT);
      else home.ok('init');
      home.ok('apply');
      move(home, 'code/shop', 'work/shop');

      const [told, ...more] = toldOf(home.json('apply', { days: 1 }));
      assert.equal(more, []);
      assert.match(told.message, 'leaves 6 sessions. The policy prunes none of them.');
      assert.match(told.message, `"sessionctl relink ${home.path('code/shop')} ${home.path('work/shop')}"`);
      assert.match(told.message, `"sessionctl clear ${home.path('code/shop')} --under"`);
      for (const days of [2, 32, 46]) assert.equal(toldOf(home.json('apply', { days })), []);
      assert.is(standings(home, 46).length, 6);
    }),
  );
}

for (const [how, from, to] of [
  ['renamed', 'code/shop', 'code/store'],
  ['renamed and moved', 'code/shop', 'work/store'],
  ['in a folder that was renamed', 'code', 'src'],
]) {
  test(
    `a project that a run has seen is found when it is ${how}, and is an orphan once it is deleted there`,
    inHome((home) => {
      const sessions = ['code/shop', 'code/shop/web'].map((project) => home.session({ project }));
      home.mkdir('code/other');
      home.policy([{ ...ORPHANS, match: { missingFor: '3d' } }]);
      home.ok('apply');
      move(home, from, to);
      const now = home.path('code/shop'.replace(from, to));
      assert.match(toldOf(home.json('apply', { days: 1 }))[0].message, `It seems to be at ${now} now.`);
      assert.equal(home.verdicts(sessions, { days: 9 }), ['keep', 'keep']);

      home.remove(now);
      home.mkdir('code/other');
      const [told] = toldOf(home.json('apply', { days: 10 }));
      assert.match(told.message, `The policy prunes 2 of them on ${dayIn(home, 13)}.`);
      assert.equal(home.verdicts(sessions, { days: 14 }), ['prune', 'prune']);
    }),
  );
}

test(
  'a project that no run has seen is protected by each folder that has its name, or the files that were worked on',
  inHome((home) => {
    const named = home.session({ project: 'code/shop', orphan: true });
    for (const folder of ['work/shop', 'old/shop']) home.mkdir(folder);
    const edits = ['src/a.ts', 'b.md'].map((file) => {
      home.write(`code/journal/${file}`, '');
      const call = { type: 'tool_use', name: 'Edit', input: { file_path: home.path('code/blog', file) } };
      return message('assistant', [call], { id: 'blog', key: file, time: home.now - 2 * DAY });
    });
    const byFiles = home.session({ project: 'code/blog', orphan: true, records: edits });
    const deleted = home.session({ project: 'code/gone', orphan: true });
    home.policy([ORPHANS]);
    for (const pass of ['cold', 'warm'])
      assert.equal(home.verdicts([named, byFiles, deleted]), ['keep', 'keep', 'prune'], pass);
    assert.match(home.run('doctor --only orphans').stdout.replace(/\s+/g, ' '), /It may be at \S+shop or \S+shop now/);

    home.ok(`clear -s ${byFiles.id} --permanent --yes`);
    assert.not.match(Object.values(home.snapshot('.cache')).join(), 'src/a.ts');
  }),
);

test(
  'a folder that was renamed or deleted inside a living repository is no orphan, unless that repository is the home',
  inHome((home) => {
    for (const repository of ['.', 'code/shop']) git(home, repository, 'init');
    const sessions = ['code/shop/packages/api', 'code/gone'].map((project) => home.session({ project, orphan: true }));
    home.policy([ORPHANS]);
    assert.equal(home.verdicts(sessions), ['keep', 'prune']);
    move(home, 'code/shop', 'work/shop');
    assert.equal(home.verdicts(sessions), ['keep', 'prune']);
  }),
);

test(
  "under the default policy, a deleted clone's sessions stay, packed",
  inHome((home) => {
    several(home, 4, { project: 'code/clone', orphan: true, age: 100 });
    home.ok('init');
    assert.match(toldOf(home.json('apply'))[0].message, 'The policy prunes none of them.');
    home.ok('apply', { days: 300 });
    assert.equal(standings(home, 300), Array(4).fill('archived'));
    assert.is(Object.keys(home.snapshot(VAULT)).filter((path) => path.endsWith('.tar.br')).length, 4);
  }),
);

test(
  "under the default policy, a removed worktree's sessions end up packed",
  inHome((home) => {
    git(home, 'code/shop', 'init');
    git(home, 'code/shop', 'commit', '--allow-empty', '-m', 'first');
    git(home, 'code/shop', 'worktree', 'add', '../shop-a');
    several(home, 3, { project: 'code/shop-a', branch: 'shop-a' });
    home.ok('init');
    home.ok('apply');
    git(home, 'code/shop', 'worktree', 'remove', '../shop-a');
    for (const days of [200, 400]) assert.equal(toldOf(home.json('apply', { days })), []);
    assert.equal(standings(home, 400), Array(3).fill('archived'));
  }),
);

test(
  'the night that misses a deleted project says how many sessions will go and when, and notifies once',
  onMachine((machine) => {
    for (const age of [100, 100, 10]) machine.session({ project: 'code/gone', age });
    machine.session({ project: 'code/gone', name: 'Mine' });
    machine.session({ project: 'code/shop' });
    machine.ok('init --preset tidy');
    machine.ok('apply');
    machine.remove('code/gone');
    move(machine, 'code/shop', 'work/shop');
    machine.mkdir('code/other');
    const night = (days) => machine.ok('apply --if-due', { days }).replace(/\s+/g, ' ');
    // The last comes due on day 20, and may then wait a week for the next batch.
    const fate = `leaves 4 sessions. The policy prunes 3 of them between ${dayIn(machine, 8)} and ${dayIn(machine, 27)}.`;
    assert.match(night(1), fate);
    assert.not.match(night(2), 'is gone');
    assert.equal(machine.notifications(), [`${machine.path('code/gone')} is gone, and ${fate}`]);
  }),
);

test(
  'of many missing folders, a run names five and counts the others',
  inHome((home) => {
    for (let at = 0; at < 8; at++) home.session({ project: `code/gone-${at}`, orphan: true });
    home.policy([ORPHANS]);
    const told = toldOf(home.json('apply --dry-run'));
    assert.is(told.length, 6);
    assert.match(told[5].message, '3 other folders, with 3 sessions. The policy prunes 3 of them now.');
  }),
);

test(
  "the plan and doctor offer to relink another system's folder that has a retained project's name",
  inHome((home) => {
    const shop = home.mkdir('code/shop');
    const folders = ['/workspaces/shop', '\\\\wsl.localhost\\Ubuntu\\home\\pat\\code\\shop'];
    const sessions = folders.map((cwd) => home.session({ cwd, age: 20 }));
    home.session({ cwd: '/workspaces/app' });
    home.session({ project: 'code/app' });
    const retain = { name: 'shop', action: 'retain', match: { project: '~/code/shop' } };
    home.policy([retain]);
    const offers = () => home.json('apply --dry-run').notices.map(({ message }) => message);
    assert.equal(offers(), []);

    home.policy([retain, { name: 'old', action: 'prune', match: { olderThan: '30d' } }]);
    const commands = [`sessionctl relink ${folders[0]} ${shop}`, `sessionctl relink '${folders[1]}' ${shop}`];
    const commandsIn = (texts) => texts.map((text) => text.replace(/.*run: /, '')).sort();
    assert.equal(commandsIn(offers()), commands.toSorted());
    assert.match(offers()[0], `prunes 1 of them on ${dayIn(home, 10)}`);
    const { findings } = home.json('doctor --only orphans');
    assert.equal(commandsIn(findings.map(({ fix }) => fix)), commands.toSorted());

    for (const folder of folders) home.ok(['relink', folder, shop]);
    assert.equal(offers(), []);
    assert.equal(home.verdicts(sessions, { days: 20 }), ['retain', 'retain']);
  }),
);

test(
  "a link in projects/ makes another machine's sessions this project's",
  inHome((home) => {
    const started = standInClient(home);
    const app = home.mkdir('code/app');
    const session = home.session({ cwd: '/Users/pat/src/application', age: 50 });
    const old = { name: 'old', action: 'prune', match: { olderThan: '30d' } };
    home.policy([old, { name: 'app', action: 'retain', match: { project: '~/code/app' } }]);
    assert.equal(home.verdicts([session]), ['prune']);

    home.symlink(dirname(session.path), `.claude/projects/${folderOf(app)}`);
    const listed = home.json('sessions', { cwd: app }).map(({ id, project, verdict }) => [id, project, verdict]);
    assert.equal(listed, [[session.id, app, 'retain']]);
    home.ok(`resume ${session.id}`);
    assert.is(started().cwd, app);
    home.policy([{ ...old, match: { project: '~/code/app' } }]);
    assert.equal(home.verdicts([session]), ['keep']);
  }),
);

test.run();
