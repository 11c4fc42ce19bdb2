// Into the archive and back.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, VAULT } from '../../support/home.js';
import { ARCHIVE_OLD, RETAIN_ALL } from './support.js';

for (const back of ['restore', 'undo']) {
  test(
    `a file that was rewritten since its safety copy comes back by ${back} as it last was`,
    inHome((home) => {
      const { id } = home.session({ age: 70, files: { 'notes/ID.md': 'first' } });
      const note = `.claude/notes/${id}.md`;
      home.policy([RETAIN_ALL]);
      home.ok('apply');
      home.remove(note);
      home.write(note, 'second', 65);
      home.ok('apply');
      home.policy([ARCHIVE_OLD]);
      home.ok('apply');
      assert.not.ok(home.exists(note));
      home.ok(back === 'undo' ? 'undo' : `restore ${id}`);
      assert.is(home.read(note), 'second');
      assert.ok(Object.values(home.snapshot(VAULT)).includes('first'));
    }),
  );
}

test.run();
