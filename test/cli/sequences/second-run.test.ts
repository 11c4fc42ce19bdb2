// Copies that meet an archive, a stub or another copy's rule, where the next `apply` must find nothing to do.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, rootOf } from '../../support/home.js';
import { folderOf } from '../../support/transcripts.js';
import { ARCHIVE_OLD, copiesIn, RETAIN_ALL } from './support.js';

const PROFILES = { profiles: { work: `~/${rootOf('work')}`, backup: `~/${rootOf('backup')}` } };
const copyTo = (to, more) => ({ name: `to-${to}`, action: 'handoff', mode: 'copy', to, ...more });

function applyOnce(home, rules) {
  home.policy({ ...PROFILES, rules });
  home.ok('apply --allow-over-limit');
  home.ok('apply --dry-run --exit-code');
}

test(
  'a session with a stub is copied by the age of its transcript, and archived there once',
  inHome((home) => {
    const session = home.session({ age: 100, turns: 3 });
    applyOnce(home, [RETAIN_ALL]);
    home.remove(session.path);
    home.session({ id: session.id, prompts: ['into the stub'] });
    applyOnce(home, [copyTo('backup'), { ...ARCHIVE_OLD, match: { profile: 'backup', olderThan: '60d' } }]);
    assert.equal(copiesIn(home), ['backup archived 3', 'default present 1', 'default vanished 3']);
  }),
);

test(
  'a copy that vanished from a backup is not made again only to be pruned',
  inHome((home) => {
    const session = home.session({ age: 100 });
    applyOnce(home, [copyTo('backup')]);
    home.remove(session.in('backup'));
    applyOnce(home, [copyTo('backup'), { name: 'drop', action: 'prune', match: { profile: 'backup' } }]);
    const logged = home.log('--run 2').map(({ action }) => action);
    assert.equal([logged, copiesIn(home)], [['prune'], ['default present 1']]);
  }),
);

test(
  'memory travels along a chain of copies in one run, and is undone',
  inHome((home) => {
    const index = (profile) => `${rootOf(profile)}/projects/${folderOf(home.path('code/app'))}/memory/MEMORY.md`;
    home.session({ profile: 'work' });
    home.session({ age: 1 });
    for (const profile of ['default', 'work']) home.write(index(profile), `- from ${profile}\n`);
    const before = home.snapshot();
    const from = (profile) => ({ match: { profile }, memory: true });
    applyOnce(home, [copyTo('backup', from('default')), copyTo('default', from('work'))]);
    assert.is(home.read(index('backup')), '- from default\n- from work\n');
    home.ok('undo');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'undoing a handoff onto an archived session leaves the archive',
  inHome((home) => {
    const { id } = home.session({ age: 100 });
    home.session({ id, age: 100, profile: 'work' });
    applyOnce(home, [{ ...ARCHIVE_OLD, match: { profile: 'default' } }]);
    home.ok(`handoff default ${id} --copy --source work`);
    home.ok('undo');
    assert.equal(copiesIn(home), ['default archived 1', 'work present 1']);
  }),
);

test.run();
