import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, rootOf, VAULT } from '../../support/home.js';
import { folderOf } from '../../support/transcripts.js';
import { changedIds, idsOf, json } from './outputs.js';

const folder = (home, project, profile = 'default') => `${rootOf(profile)}/projects/${folderOf(home.path(project))}`;
const move = (home, from, to) => renameSync(home.path(from), home.path(to));

test(
  'sessions and memory follow a renamed project byte for byte, and are orphans no longer',
  inHome((home) => {
    const top = home.session({ files: { 'SIDE/tool-results/a.txt': 'a', 'file-history/ID/a@v1': 'b' }, age: 1 });
    home.session({ project: 'code/app/lib', profile: 'work' });
    const neighbour = home.session({ project: 'code/app2' });
    home.write(`${folder(home, 'code/app')}/memory/MEMORY.md`, 'facts');
    home.write(`${folder(home, 'code/app', 'client')}/memory/MEMORY.md`, 'memory without a session');
    move(home, 'code/app', 'code/shop');
    const before = home.snapshot();
    // The other is found by its folder's name.
    assert.equal(changedIds(json(home, 'prune --orphaned')), [top.id]);
    assert.match(home.ok('relink code/app code/shop --dry-run'), 'Would relink 2 sessions');
    assert.equal(home.snapshot(), before);

    json(home, 'relink code/app code/shop');
    const renamed = Object.entries(before).map(([path, text]) => [path.replace(/-code-app(?!2)/, '-code-shop'), text]);
    assert.equal(home.snapshot(), Object.fromEntries(renamed));
    assert.not(home.exists(folder(home, 'code/app/lib', 'work')));
    assert.equal(json(home, 'prune --orphaned').actions, []);
    assert.equal(idsOf(json(home, 'sessions', { cwd: 'code/shop' })), [top.id]);
    assert.ok(home.exists(neighbour.path));

    home.ok('undo');
    assert.equal(home.snapshot(), before);
    assert.equal(changedIds(json(home, 'prune --orphaned')), [top.id]);
  }),
);

test(
  'a project can move twice, into a folder that has memory of its own, and its safety copies follow',
  inHome((home) => {
    const { id } = home.session();
    home.write(`${folder(home, 'code/app')}/memory/fact.md`, 'old');
    home.write(`${folder(home, 'code/third')}/memory/fact.md`, 'new');
    home.policy([{ name: 'all', action: 'retain' }]);
    home.ok('apply');
    for (const [from, to] of [
      ['code/app', 'code/second'],
      ['code/second', 'code/third'],
    ]) {
      move(home, from, to);
      home.ok(`relink ${from} ${to}`);
    }
    assert.equal(Object.values(home.snapshot(`${folder(home, 'code/third')}/memory`)).sort(), ['new', 'old']);
    assert.ok(home.exists(`${VAULT}/default/projects/${folderOf(home.path('code/third'))}/${id}.jsonl`));
    assert.equal(home.json('apply --dry-run').actions, []);
  }),
);

test(
  'an old folder that is now a link to the new one is relinked too, since the client follows links',
  inHome((home) => {
    const { id } = home.session();
    home.write(`${folder(home, 'code/app')}/memory/fact.md`, 'f');
    move(home, 'code/app', 'code/shop');
    home.symlink('code/shop', 'code/app');
    home.ok('relink code/app code/shop');
    assert.equal(
      Object.keys(home.snapshot()),
      [`${id}.jsonl`, 'memory/fact.md'].map((name) => `${folder(home, 'code/shop')}/${name}`),
    );
  }),
);

test(
  'a profile that was offline gets its turn when the command is repeated',
  inHome((home) => {
    const { id } = home.session();
    home.session({ id, root: 'away' });
    home.policy({ profiles: { disk: home.path('disk') }, rules: [] });
    move(home, 'code/app', 'code/shop');
    assert.match(home.ok('relink code/app code/shop'), 'disk is offline');
    move(home, 'away', 'disk');
    home.ok('relink code/app code/shop');
    assert.ok(home.exists(`disk/projects/${folderOf(home.path('code/shop'))}/${id}.jsonl`));
  }),
);

test(
  'a project from another system, and one that moved into a folder of its own',
  inHome((home) => {
    const windows = home.session({ cwd: 'C:\\src\\app' });
    const outer = home.session({ project: 'code/app' });
    home.session({ project: 'code/app/v1' });
    home.mkdir('code/ported');
    assert.equal(changedIds(json(home, ['relink', 'C:\\src\\app', 'code/ported'])), [windows.id]);
    assert.equal(changedIds(json(home, 'relink code/app code/app/v1')), [outer.id]);
    home.exits(2, 'relink code/app code/app/v1');
  }),
);

test(
  'it refuses a missing target, an unknown source, an open session and a transcript in the way',
  inHome((home) => {
    const session = home.session();
    home.mkdir('code/shop');
    assert.match(home.exits(2, 'relink code/app code/typo').stderr, 'is not a folder');
    assert.match(home.exits(2, 'relink code/typo code/shop').stderr, 'no session or memory');
    assert.match(home.exits(2, 'relink code/app code/app').stderr, 'the same');
    const registration = home.open(session);
    assert.match(home.exits(3, 'relink code/app code/shop').stderr, 'a running client');
    home.remove(registration);
    home.session({ id: session.id, project: 'code/shop' });
    const before = home.snapshot();
    assert.match(home.exits(3, 'relink code/app code/shop').stderr, 'exists already');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'it lists every profile in which a session moves',
  inHome((home) => {
    const { id } = home.session({ orphan: true });
    home.session({ id, profile: 'work', orphan: true });
    home.mkdir('code/shop');
    assert.match(home.ok('relink code/app code/shop'), `${id}  default, work`);
  }),
);

test.run();
