// A path is not an identity: a project keeps its protection under every name that it has had.
import { appendFileSync, mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Home, inHome } from '../../support/home.js';
import { jsonl } from '../../support/transcripts.js';
import { projectFolder, PRUNE_OLD } from './support.js';

const retain = (project) => ({ name: 'keep', action: 'retain', match: { project } });
const prune = (project) => ({ name: 'drop', action: 'prune', match: { project } });
const ORPHANS = { name: 'orphans', action: 'prune', match: { orphaned: true } };

function verdictsUnder(home, rules, ...sessions) {
  home.policy(rules);
  return home.verdicts(sessions).join(' ');
}

const listedIn = (home, folder) => home.json(['sessions', '-d', folder]).map(({ id }) => id);

/** As `/cd` does. */
function changeFolder(home, session, project, folder = projectFolder(home, project)) {
  const path = `${folder}/${session.id}.jsonl`;
  mkdirSync(dirname(path), { recursive: true });
  renameSync(session.path, path);
  appendFileSync(path, jsonl([{ type: 'relocated', relocatedCwd: home.mkdir(project), sessionId: session.id }]));
  return { ...session, path: home.age(path, 2) };
}

const movedToShop = (home, options) =>
  changeFolder(home, home.session({ project: 'proj', age: 50, ...options }), 'shop');

test(
  'after /cd a session is listed in its new folder, retained by either, and pruned only by both',
  inHome((home) => {
    const session = movedToShop(home);
    assert.is(home.json('sessions -a')[0].project, home.path('shop'));
    assert.is(verdictsUnder(home, [retain('~/shop'), prune('~/proj')], session), 'retain');
    assert.is(verdictsUnder(home, [retain('~/proj'), prune('~/shop')], session), 'retain');
    assert.is(verdictsUnder(home, [prune('~/proj')], session), 'keep');
    assert.is(verdictsUnder(home, [prune('~/shop')], session), 'keep');
    assert.is(verdictsUnder(home, [{ ...PRUNE_OLD, except: { project: '~/proj' } }], session), 'keep');
    assert.is(verdictsUnder(home, [prune(['~/proj', '~/shop'])], session), 'prune');
  }),
);

test(
  'after /cd a session is an orphan only when both folders are gone, and its grace starts with the second',
  inHome((home) => {
    const sessions = [movedToShop(home), home.session({ project: 'shop', age: 50 })];
    home.remove('shop');
    assert.is(verdictsUnder(home, [ORPHANS], ...sessions), 'keep prune');
    home.policy([{ ...ORPHANS, match: { missingFor: '7d' } }]);
    home.ok('apply');
    home.remove('proj');
    assert.equal(home.verdicts(sessions, { days: 8 }), ['keep', 'prune']);
    home.ok('apply', { days: 8 });
    assert.equal(home.verdicts([sessions[0]], { days: 16 }), ['prune']);
  }),
);

test(
  'after /cd the listing and clear offer a session under each folder',
  inHome((home) => {
    const { id, path } = movedToShop(home);
    home.ok('sessions -a');
    for (const folder of ['proj', 'shop']) {
      assert.equal(listedIn(home, folder), [id]);
      assert.match(home.ok(`clear ${folder} --all --dry-run`), id);
    }
    home.ok('clear proj --all --yes');
    assert.not(home.exists(path));
  }),
);

test(
  'after /cd a session ranks in both projects, and pushes nothing out of the former one',
  inHome((home) => {
    const sessions = [
      home.session({ project: 'shop', age: 40 }),
      movedToShop(home),
      home.session({ project: 'proj', age: 60 }),
      movedToShop(home, { age: 70 }),
    ];
    const newest = { name: 'newest', action: 'retain', last: 1, per: 'project' };
    const budget = { name: 'budget', action: 'prune', maxCount: 1, per: 'project' };
    assert.is(verdictsUnder(home, [budget], ...sessions), 'keep keep keep prune');
    assert.is(verdictsUnder(home, [newest, PRUNE_OLD], ...sessions), 'retain retain retain prune');
    const listed = (folder) => home.json(['sessions', '-d', folder]).map(({ verdict }) => verdict);
    assert.equal(listed('shop'), ['retain', 'retain', 'prune']);
    assert.equal(listed('proj'), ['retain', 'retain', 'prune']);
  }),
);

test(
  'after /cd a copy rule for either folder backs the session up, and an exception for either holds it back',
  inHome((home) => {
    movedToShop(home);
    const copies = (keys) => {
      const rule = { name: 'copy', action: 'handoff', mode: 'copy', to: 'backup', ...keys };
      home.policy({ profiles: { backup: '~/.claude-profiles/backup' }, rules: [rule] });
      return home.json('apply --dry-run').actions.some(({ type }) => type === 'handoff');
    };
    for (const project of ['~/proj', '~/shop']) {
      assert.ok(copies({ match: { project } }), project);
      assert.not(copies({ except: { project } }), project);
    }
  }),
);

test(
  'a /cd after a relink wins, and a relink after a /cd',
  inHome((home) => {
    const session = movedToShop(home);
    renameSync(home.path('shop'), home.path('store'));
    home.ok('relink shop store');
    assert.equal(listedIn(home, 'store'), [session.id]);
    assert.equal(listedIn(home, 'proj'), [session.id]);
    changeFolder(home, { ...session, path: `${projectFolder(home, 'store')}/${session.id}.jsonl` }, 'next');
    assert.is(home.json('sessions -a')[0].project, home.path('next'));
    assert.is(verdictsUnder(home, [retain('~/store'), PRUNE_OLD], session), 'retain');
  }),
);

test(
  'a relink of the folder from before a /cd protects under the new name, and leaves the session where it is',
  inHome((home) => {
    const session = movedToShop(home);
    renameSync(home.path('proj'), home.path('renamed'));
    home.ok('relink proj renamed');
    home.exits(2, 'relink proj renamed');
    assert.ok(home.exists(session.path));
    assert.is(verdictsUnder(home, [retain('~/renamed'), PRUNE_OLD], session), 'retain');
    home.remove('shop');
    assert.is(verdictsUnder(home, [ORPHANS], session), 'keep');
  }),
);

test(
  'every name in a chain of relinks protects, and the last one alone selects',
  inHome((home) => {
    const session = home.session({ project: 'a', age: 50 });
    for (const [from, to] of ['ab', 'bc', 'cd']) {
      renameSync(home.path(from), home.path(to));
      home.ok(['relink', from, to]);
    }
    for (const name of 'abcd') {
      assert.is(verdictsUnder(home, [retain(`~/${name}`), PRUNE_OLD], session), 'retain', name);
      assert.is(verdictsUnder(home, [prune(`~/${name}`)], session), name === 'd' ? 'prune' : 'keep', name);
    }
  }),
);

for (const [acme, other] of [
  ['/Users/alice/work/acme', '/Users/alice/work/other'],
  ['/home/alice-of-another-machine/work/acme', '/home/alice-of-another-machine/work/other'],
  ['C:\\Users\\alice\\work\\acme', 'C:\\Users\\alice\\work\\other'],
]) {
  test(
    `a rule for ~/work/acme protects ${acme}, and relink is suggested`,
    inHome((home) => {
      const sessions = [acme, other].map((cwd) => home.session({ cwd, age: 200 }));
      const here = home.mkdir('work/acme');
      assert.is(verdictsUnder(home, [prune('~/work')], ...sessions), 'keep keep');
      assert.is(verdictsUnder(home, [retain('~/work/acme'), PRUNE_OLD], ...sessions), 'retain prune');
      const command = `sessionctl relink ${acme.startsWith('/') ? acme : `'${acme}'`} ${here}`;
      assert.equal(
        home.json('doctor --only orphans').findings.map(({ fix }) => fix),
        [`Run: ${command}`],
      );
      assert.ok(home.json('apply --dry-run').notices.some(({ message }) => message.endsWith(command)));
      home.ok(['relink', acme, here]);
      assert.equal(listedIn(home, here), [sessions[0].id]);
      assert.not.match(home.ok('apply --dry-run'), 'sessionctl relink');
    }),
  );
}

test(
  'a home that an earlier run saw is another home, wherever it lay',
  inHome((outer) => {
    const before = new Home(outer.mkdir('before'));
    const sessions = ['work/acme', 'work/other'].map((project) => before.session({ project, age: 50 }));
    before.policy([retain('~/work/acme')]);
    before.ok('apply');
    renameSync(before.dir, outer.path('after'));
    const after = new Home(outer.path('after'));
    assert.is(verdictsUnder(after, [retain('~/work/acme'), PRUNE_OLD], ...sessions), 'retain prune');
    assert.is(verdictsUnder(after, [ORPHANS], ...sessions), 'keep keep');
  }),
);

for (const [link, target, project] of [
  ['work/acme', 'src/acme', '~/work/acme'],
  ['work/acme', 'src/acme', '~/work'],
  ['work/acme', 'src/acme', '~/work/a*'],
  ['work', 'src', '~/work/acme'],
]) {
  test(
    `${project} still retains after the link ~/${link} and its checkout are deleted`,
    inHome((home) => {
      const sessions = ['src/acme/web', 'other'].map((project) => home.session({ project, age: 20 }));
      home.symlink(target, link);
      home.policy([retain(project), PRUNE_OLD, ORPHANS]);
      home.ok('apply');
      home.remove(link);
      home.remove(target);
      home.ok('apply');
      assert.equal(home.verdicts(sessions, { days: 20 }), ['retain', 'prune']);
      assert.is(verdictsUnder(home, [prune(project)], sessions[0]), 'keep');
    }),
  );
}

test(
  'a link that now leads to another checkout still protects the sessions of the first',
  inHome((home) => {
    const session = home.session({ project: 'src/v1', age: 50 });
    home.symlink('src/v1', 'acme');
    home.policy([retain('~/acme'), PRUNE_OLD]);
    home.ok('apply');
    home.remove('acme');
    home.symlink(home.mkdir('src/v2'), 'acme');
    assert.equal(home.verdicts([session]), ['retain']);
  }),
);

/** As the client writes it with `CLAUDE_CODE_PROJECT_DIR_NAME=mine`. */
function inNamedFolder(home, project) {
  const session = home.session({ project, age: 50 });
  const path = home.write(`.claude/projects/mine/${session.id}.jsonl`, home.read(session.path), 50);
  home.remove(dirname(session.path));
  home.mkdir(`${project}/.git`);
  home.write('.claude/projects/mine/memory/MEMORY.md', 'notes');
  return { ...session, path };
}

test(
  'a folder with a chosen name takes its own memory along in a handoff, and the resume command names it',
  inHome((home) => {
    const { id } = inNamedFolder(home, 'code/app');
    home.mkdir('.claude-profiles/work');
    assert.match(home.ok(`handoff work ${id} --with-memory`), 'CLAUDE_CODE_PROJECT_DIR_NAME=mine claude --resume');
    assert.is(home.read('.claude-profiles/work/projects/mine/memory/MEMORY.md'), 'notes');
    assert.ok(home.exists(`.claude-profiles/work/projects/mine/${id}.jsonl`));
  }),
);

test(
  'a folder with a chosen name has no orphans, and a relink moves nothing out of it',
  inHome((home) => {
    const session = inNamedFolder(home, 'code/app');
    renameSync(home.path('code/app'), home.path('code/shop'));
    assert.is(verdictsUnder(home, [ORPHANS], session), 'keep');
    assert.equal(listedIn(home, 'code/app'), [session.id]);
    const before = home.snapshot();
    home.ok('relink code/app code/shop');
    assert.equal(home.snapshot(), before);
    assert.equal(listedIn(home, 'code/shop'), [session.id]);
    home.exits(2, 'relink code/app code/shop');
  }),
);

test(
  'in a folder with a chosen name, the listing follows a /cd although no file moves',
  inHome((home) => {
    const session = inNamedFolder(home, 'code/app');
    home.ok('sessions -a');
    changeFolder(home, session, 'shop', dirname(session.path));
    assert.equal(listedIn(home, 'shop'), [session.id]);
  }),
);

test.run();
