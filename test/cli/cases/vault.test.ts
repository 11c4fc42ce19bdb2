// The two defences against Claude Code's own cleanup: taking over its period, and the vault.
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH, VAULT } from '../../support/home.js';
import { folderOf } from '../../support/transcripts.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '30d' } };
const RETAIN = { name: 'app', action: 'retain', match: { project: '~/code/app' } };

const periodOf = (home) => JSON.parse(home.read('.claude/settings.json')).cleanupPeriodDays;
const holds = (home, folder, text) => Object.values(home.snapshot(folder)).includes(text);
const typesOf = ({ actions }) => actions.map(({ type }) => type);

function tombstone(home, { id, cwd }, age) {
  for (const name of [`${id}.jsonl`, `${folderOf(cwd)}/${id}.jsonl`])
    home.write(
      `.claude/state/deleted-transcripts/${createHash('sha256').update(name.toLowerCase()).digest('hex')}`,
      '',
      age,
    );
}

test(
  'a recent session with an old mtime is kept, and not left to the built-in cleanup',
  inHome((home) => {
    const session = home.session({ age: 2, mtime: 200 });
    home.policy([OLD]);
    assert.is(home.json('apply').sessions[0].verdict, 'keep');
    assert.ok(home.exists(session.path));
    assert.is(periodOf(home), 36500);
  }),
);

test(
  'the period is raised through a link into dotfiles, and undo restores the bytes',
  inHome((home) => {
    home.session();
    const settings = '{\n\t"model":   "opus",\n\t"env": { "A": "é" }\n}';
    home.write('dotfiles/claude.json', settings);
    home.symlink('dotfiles/claude.json', '.claude/settings.json');
    home.policy([RETAIN]);
    home.ok('apply');
    assert.ok(lstatSync(home.path('.claude/settings.json')).isSymbolicLink());
    assert.is(home.read('dotfiles/claude.json'), settings.replace('{', '{\n\t"cleanupPeriodDays": 36500,'));
    home.ok('undo');
    assert.is(home.read('.claude/settings.json'), settings);
  }),
);

test(
  'the period is raised for an archive rule that it would never let fire, unless the policy opts out',
  inHome((home) => {
    const session = home.session({ age: 20 });
    const rules = [{ name: 'shelve', action: 'archive', match: { olderThan: '60d' } }];
    home.policy({ builtinCleanup: 'leave', rules });
    assert.equal(home.json('apply').actions, []);
    home.policy(rules);
    home.ok('apply');
    assert.is(periodOf(home), 36500);

    const text = home.read(session.path);
    home.ok('apply', { days: 41 });
    assert.not(home.exists(session.path));
    assert.ok(holds(home, VAULT, text));
  }),
);

test(
  'a retained session that something else deletes is reported, and comes back with every byte',
  inHome((home) => {
    const session = home.session({ age: 40, files: { 'file-history/ID/v1': 'before the edit' } });
    home.write(`${session.side}/tool-results/a.txt`, 'result', 40);
    home.policy([RETAIN, OLD]);
    home.ok('apply');
    home.resume(session, 'after the safety copy was made');
    const before = home.snapshot();
    for (const path of [session.path, session.side, '.claude/file-history']) home.remove(path);

    const report = home.json('apply');
    assert.equal([typesOf(report), report.notices.map(({ kind }) => kind)], [[], ['vanished']]);
    home.ok('restore --vanished');
    assert.equal(home.snapshot(), before);
    assert.equal(home.json('apply').notices, []);
  }),
);

test(
  'when protection lapses a safety copy goes, but a last copy only by a prune rule',
  inHome((home) => {
    const [whole, vanished] = [home.session({ age: 40 }), home.session({ age: 40 })];
    const [spare, last] = [home.read(whole.path), home.read(vanished.path)];
    home.policy([RETAIN]);
    home.ok('apply');
    home.remove(vanished.path);

    home.policy([{ ...RETAIN, match: { named: true } }]);
    assert.equal(typesOf(home.json('apply')), ['release']);
    assert.equal([holds(home, VAULT, spare), holds(home, VAULT, last)], [false, true]);
    home.policy([OLD]);
    home.ok('apply');
    assert.equal([holds(home, VAULT, last), holds(home, TRASH, last)], [false, true]);
  }),
);

test(
  'a safety copy follows a purge to the trash, unless the tombstone is older than the last sight of the session',
  inHome((home) => {
    const [purged, cleaned] = [home.session(), home.session()];
    const texts = [purged, cleaned].map(({ path }) => home.read(path));
    tombstone(home, cleaned, 10);
    home.policy([RETAIN]);
    home.ok('apply');
    for (const { path } of [purged, cleaned]) home.remove(path);
    tombstone(home, purged, -1);

    const { actions } = home.json('apply', { days: 2 });
    assert.equal(
      actions.map(({ type, session, reason }) => [type, session, reason]),
      [['prune', purged.id, 'its owner deleted it with "claude purge"']],
    );
    assert.equal(
      texts.map((text) => [holds(home, VAULT, text), holds(home, TRASH, text)]),
      [
        [false, true],
        [true, false],
      ],
    );
  }),
);

test(
  'purged sessions count against maxPrune',
  inHome((home) => {
    const sessions = [home.session(), home.session()];
    home.policy({ safety: { maxPrune: 1 }, rules: [RETAIN] });
    home.ok('apply');
    home.remove('.claude/projects');
    for (const session of sessions) tombstone(home, session, -1);
    const before = home.snapshot(VAULT);
    home.exits(3, 'apply', { days: 2 });
    assert.equal(home.snapshot(VAULT), before);
  }),
);

test(
  'while the vault is unplugged, archiving waits and the rest runs',
  inHome((home) => {
    home.mkdir('disk/vault');
    const shelve = { name: 'shelve', action: 'archive', match: { project: '~/code/shelf' } };
    home.policy({ vault: '~/disk/vault', rules: [RETAIN, shelve, OLD] });
    home.session();
    home.ok('apply');

    renameSync(home.path('disk/vault'), home.path('unplugged'));
    home.mkdir('disk/vault');
    const [waiting, old] = ['code/shelf', 'code/other'].map((project) => home.session({ project, age: 40 }));
    assert.match(home.ok('apply'), 'is offline');
    assert.equal(readdirSync(home.path('disk/vault')), []);
    assert.equal([waiting.path, old.path].map(home.exists), [true, false]);
  }),
);

test.run();
