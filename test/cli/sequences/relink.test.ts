// Relinking a project after something else has happened to its sessions.
import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { copiesIn, moveByHand, projectFolder, RETAIN_ALL } from './support.js';

const RELINK = 'relink code/app code/shop';
const rename = (home, from, to) => renameSync(home.path(from), home.path(to));

test(
  'a retained session whose folder was renamed by hand is relinked after a night has passed',
  inHome((home) => {
    home.session({ files: { 'SIDE/tool-results/a.txt': 'a' } });
    home.policy([RETAIN_ALL]);
    home.ok('apply');
    moveByHand(home, 'code/app', 'code/shop');
    home.ok('apply');
    home.ok(RELINK);
    assert.equal(copiesIn(home), ['default present 1']);
    assert.is(home.json('sessions -a')[0].directory, 'present');
    home.ok('undo');
  }),
);

test(
  'safety copies in a vault that was offline follow with the next apply',
  inHome((home) => {
    home.session();
    home.mkdir('disk/vault');
    home.policy({ vault: '~/disk/vault', rules: [RETAIN_ALL] });
    home.ok('apply');
    rename(home, 'disk', 'unplugged');
    rename(home, 'code/app', 'code/shop');
    assert.match(home.ok(RELINK), 'The archive is offline');
    rename(home, 'unplugged', 'disk');
    home.ok('apply');
    assert.match(Object.keys(home.snapshot('disk/vault/default/projects')).join(), /^[^,]*-code-shop\/[^,]*$/);
    assert.equal(copiesIn(home), ['default present 1']);
  }),
);

test(
  'it names the sessions that were pruned as orphans, whether or not anything else is left',
  inHome((home) => {
    const { id } = home.session();
    home.write(`${projectFolder(home, 'code/app')}/memory/MEMORY.md`, 'notes');
    rename(home, 'code/app', 'code/shop');
    home.ok('prune --orphaned --yes');
    const advice = `sessionctl restore ${id.slice(0, 8)}`;
    assert.match(home.json(RELINK).notices[0].message, advice);
    assert.match(home.exits(2, RELINK).stderr, advice);
    home.ok(`restore ${id}`);
    assert.equal(home.json(RELINK).notices, []);
  }),
);

test(
  "when a parent folder moves, a repository's memory follows although no session started at its root",
  inHome((home) => {
    home.session({ project: 'code/app/web' });
    home.write(`${projectFolder(home, 'code/app')}/memory/MEMORY.md`, 'notes');
    rename(home, 'code', 'work');
    home.ok('relink code work');
    assert.is(home.read(`${projectFolder(home, 'work/app')}/memory/MEMORY.md`), 'notes');
  }),
);

test.run();
