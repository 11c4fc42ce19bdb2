import { statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH, VAULT } from '../../support/home.js';
import { DAY } from '../../support/transcripts.js';
import { changedIds, json } from './outputs.js';

const FILES = { 'SIDE/tool-results/a.txt': 'a result', 'file-history/ID/abc@v1': 'a checkpoint' };
const RETAIN_ALL = [{ name: 'all', action: 'retain' }];
const CLEAR = 'clear code/app --all --yes --ignore-policy';

test(
  'a cleared session comes back by name with every byte, in each profile that the run took it from',
  inHome((home) => {
    const { id } = home.session({ name: 'Plans', files: FILES });
    home.session({ id, name: 'Plans', profile: 'work' });
    const before = home.snapshot();
    home.ok(CLEAR);
    assert.is(json(home, 'restore plans -n').actions.length, 2);
    assert.equal(
      json(home, 'restore plans -n -p work').actions.map(({ profile }) => profile),
      ['work'],
    );
    assert.equal(home.snapshot(), {});
    assert.match(home.ok('restore plans'), `Restored ${id} to default from the trash`);
    assert.equal(home.snapshot(), before);
    assert.equal(home.snapshot(TRASH), {});
    assert.match(home.exits(2, `restore ${id}`).stderr, 'is whole in default and work');
    home.exits(2, 'restore');
    home.exits(2, 'restore nothing');
  }),
);

test(
  'what is restored is left alone by the next run, and by the built-in cleanup',
  inHome((home) => {
    const session = home.session({ age: 100, files: FILES });
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '20d' } }]);
    home.ok('apply');
    home.ok(`restore ${session.id}`);
    for (const path of Object.keys(home.snapshot()))
      assert.ok(statSync(home.path(path)).mtimeMs > home.now - DAY, path);
    assert.equal(home.verdicts([session], { days: 1 }), ['held']);
  }),
);

test(
  '--vanished gives back transcripts and side files from the vault, and undo leaves them there',
  inHome((home) => {
    const [whole, part] = [home.session({ files: FILES }), home.session({ files: FILES })];
    home.policy(RETAIN_ALL);
    home.ok('apply');
    const [before, vault] = [home.snapshot(), home.snapshot(VAULT)];
    assert.match(home.ok('restore --vanished'), 'Nothing is missing from a profile');
    for (const path of [whole.path, whole.side, part.side]) home.remove(path);
    const damaged = home.snapshot();
    assert.equal(changedIds(json(home, 'restore --vanished')), [whole.id, part.id].sort());
    assert.equal(home.snapshot(), before);
    home.ok('undo');
    assert.equal([home.snapshot(), home.snapshot(VAULT)], [damaged, vault]);
  }),
);

test(
  'an archived session is restored by its id, not by --vanished',
  inHome((home) => {
    const { id } = home.session({ age: 20, files: FILES });
    const before = home.snapshot();
    home.policy([{ name: 'old', action: 'archive', match: { olderThan: '10d' } }]);
    home.ok('apply');
    assert.equal(json(home, 'restore --vanished').actions, []);
    home.ok(`restore ${id}`);
    assert.equal(home.snapshot(), before);
    home.ok('undo');
    assert.is(json(home, 'sessions -a')[0].standing, 'archived');
  }),
);

for (const place of ['vault', 'trash']) {
  test(
    `a stub in the way of the ${place}'s copy stays; --force moves it to the trash, and only once`,
    inHome((home) => {
      const { id, path } = home.session({ turns: 3 });
      const full = home.read(path);
      home.policy(RETAIN_ALL);
      home.ok(place === 'vault' ? 'apply' : CLEAR);
      if (place === 'vault') home.remove(path);
      const stub = home.read(home.session({ id, prompts: ['afresh'] }).path);
      assert.match(home.exits(3, `restore ${id}`).stdout, '--force');
      assert.is(home.read(path), stub);

      home.ok(`restore ${id} --force`);
      home.exits(3, `restore ${id} -f`);
      assert.is(home.read(path), full);
      assert.ok(Object.values(home.snapshot(TRASH)).includes(stub));
      home.ok('undo');
      assert.is(home.read(path), stub);
      assert.ok(Object.values(home.snapshot(TRASH, VAULT)).includes(full));
    }),
  );
}

test(
  'a copy that holds all of the trashed one is never replaced, whatever its folder',
  inHome((home) => {
    const session = home.session();
    const { id } = session;
    const text = home.read(session.path);
    home.ok(CLEAR);
    const path = home.write(`.claude/projects/moved/${id}.jsonl`, text);
    home.resume({ ...session, path }, 'newer work');
    const before = home.snapshot();
    assert.match(home.exits(3, `restore ${id} --force`).stdout, 'default has a newer copy');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'in a side folder that was made anew, newer files stay and their namesakes stay in the trash',
  inHome((home) => {
    const { id, side } = home.session({ files: { 'SIDE/a': 'old a', 'SIDE/b': 'old b' } });
    home.ok(CLEAR);
    home.write(`${side}/a`, 'new a');
    home.ok(`restore ${id}`);
    assert.equal(Object.values(home.snapshot(side)), ['new a', 'old b']);
    assert.ok(Object.values(home.snapshot(TRASH)).includes('old a'));
    home.exits(2, `restore ${id}`);
  }),
);

test(
  'a session that was handed off and then cleared comes back only where it last was',
  inHome((home) => {
    const { id } = home.session({ files: FILES });
    home.mkdir('.claude-profiles/work');
    home.policy(RETAIN_ALL);
    home.ok('apply');
    home.ok(`handoff work ${id}`);
    const before = home.snapshot();
    home.ok(CLEAR);
    home.ok(`restore ${id}`);
    assert.equal(home.snapshot(), before);
    assert.equal(
      json(home, 'sessions -A -a').map(({ profile }) => profile),
      ['work'],
    );
  }),
);

test.run();
