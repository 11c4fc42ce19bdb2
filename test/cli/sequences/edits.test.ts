// Sessions and policies that change by hand between runs.
import { cpSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, VAULT } from '../../support/home.js';
import { folderOf } from '../../support/transcripts.js';
import { ARCHIVE_OLD, RETAIN_ALL } from './support.js';

const PRUNE_OLD = { name: 'old', action: 'prune', match: { olderThan: '60d' } };

test(
  "a session that was moved by hand into a living project's folder is no orphan",
  inHome((home) => {
    const [moved, adrift] = ['code/app', 'code/old'].map((project) => home.session({ project, orphan: true }));
    renameSync(dirname(moved.path), home.path('.claude/projects', folderOf(home.mkdir('code/my_new.app'))));
    renameSync(dirname(adrift.path), home.path('.claude/projects', folderOf(home.path('code/my'))));
    home.policy([{ name: 'orphans', action: 'prune', match: { orphaned: true } }]);
    assert.equal(home.verdicts([moved, adrift]), ['keep', 'prune']);
  }),
);

test(
  "the work of a stub outlasts its session's protection",
  inHome((home) => {
    const { id, path } = home.session();
    home.policy([RETAIN_ALL]);
    home.ok('apply');
    home.remove(path);
    home.session({ id, prompts: ['only in the stub'] });
    home.ok('apply');
    home.remove(path);
    home.ok('restore --vanished');
    home.policy([]);
    for (const days of [15, 30]) home.ok('apply', { days });
    assert.match(Object.values(home.snapshot(VAULT)).join(), 'only in the stub');
  }),
);

test(
  "prune and clear pass over a rule for another machine's profile",
  inHome((home) => {
    home.session({ age: 100 });
    home.policy([{ name: 'copy', action: 'handoff', to: 'nas', mode: 'copy', when: { host: 'elsewhere' } }]);
    for (const line of ['prune', 'clear code/app --all --dry-run']) assert.is(home.json(line).actions.length, 1);
  }),
);

test(
  'only a policy that states trashFor shortens a stay in the trash',
  inHome((home) => {
    home.session({ age: 70 });
    home.policy({ safety: { trashFor: '90d' }, rules: [PRUNE_OLD] });
    home.ok('apply');
    const expires = () => home.json('trash list').map((entry) => entry.expires);
    const promised = expires();
    home.policy([PRUNE_OLD]);
    home.ok('apply', { days: 20 });
    assert.equal([expires(), promised.length], [promised, 1]);
    home.policy({ safety: { trashFor: '14d' } });
    home.ok('apply', { days: 20 });
    assert.equal(expires(), []);
  }),
);

test(
  'a vault that was left behind is reported until its content is moved',
  inHome((home) => {
    const { id, path } = home.session({ age: 70 });
    home.policy([ARCHIVE_OLD]);
    home.ok('apply');
    home.policy({ vault: home.mkdir('disk'), rules: [ARCHIVE_OLD] });
    const warnings = () => home.json('doctor --only vault-integrity').findings.map(({ level }) => level);
    assert.match(home.ok('apply'), 'The former archive');
    assert.equal(warnings(), ['warn']);
    cpSync(home.path(VAULT), home.path('disk'), { recursive: true });
    home.remove(VAULT);
    assert.equal(warnings(), []);
    home.ok(`restore ${id}`);
    assert.ok(home.exists(path));
  }),
);

test.run();
