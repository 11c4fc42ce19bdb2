import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { findingsOf, flipBit, packed, placesOf, policy, withAttributes } from './support.js';

const DAMAGE = {
  'a flipped bit': ({ pack }) => flipBit(pack, 200),
  'a flipped bit in its index': ({ pack }) => flipBit(pack, fs.statSync(pack).size - 60),
  'a lost end': ({ pack }) => fs.truncateSync(pack, 300),
  'a flipped bit and no note': ({ pack, note }) => (flipBit(pack, 200), fs.rmSync(note)),
  'no bytes and no note': ({ pack, note }) => (fs.truncateSync(pack), fs.rmSync(note)),
};

for (const [name, damage] of Object.entries(DAMAGE)) {
  test(
    `a pack with ${name} is found, is not restored, and costs no other session`,
    inHome((home) => {
      const other = home.session({ age: 10 });
      const session = packed(home);
      damage(session);
      const [finding, ...more] = findingsOf(home, 'damaged-packs');
      assert.equal([finding.level, finding.file, more], ['error', session.pack, []]);
      const restored = home.run(`restore ${session.id} ${other.id}`);
      assert.is.not(restored.code, 0);
      assert.match(restored.output.replace(/\s+/g, ' '), 'is damaged');
      assert.equal(
        Object.keys(home.snapshot()).map((path) => home.path(path)),
        [other.path],
      );
      assert.match(home.exits(1, `show ${session.id}`).stderr, 'damaged');
      home.ok(`clear --session ${session.id} --yes`);
      assert.not(home.exists(session.pack));
    }),
  );
}

test(
  'a damaged pack is not copied to a backup, and vouches for nothing',
  inHome((home) => {
    const session = packed(home);
    flipBit(session.pack, 200);
    home.mkdir('.claude-profiles/backup');
    policy(home, { name: 'b', action: 'handoff', to: 'backup', mode: 'move', match: { archived: true } });
    home.exits(1, 'apply');
    assert.equal([home.exists(session.in('backup')), home.exists(session.pack)], [false, true]);
  }),
);

test(
  'a lost note is noticed and written again, and the pack is restored without one',
  inHome((home) => {
    const { id, note, before } = packed(home, { name: 'Birds' });
    const text = home.read(note);
    for (const lose of [() => home.remove(note), () => home.write(note, text.slice(0, 99))]) {
      lose();
      assert.equal(
        findingsOf(home, 'damaged-packs').map(({ level, file }) => [level, file]),
        [['warn', note]],
      );
      assert.match(home.ok('apply'), 'write the lost note of 1 pack again');
      assert.is(home.read(note), text);
    }
    home.remove(note);
    home.ok('restore Birds');
    assert.equal(withAttributes(home.path('.claude')), before, id);
  }),
);

test(
  'a note that has been changed is noticed',
  inHome((home) => {
    const { note } = packed(home, { turns: 2 });
    assert.equal(findingsOf(home, 'damaged-packs'), []);
    home.write(note, home.read(note).replace('"turns":2', '"turns":3'));
    assert.match(findingsOf(home, 'damaged-packs')[0].message, 'does not describe its pack');
  }),
);

test(
  'a lost pack is noticed, and the session can be packed again from a backup of it',
  inHome((home) => {
    const session = packed(home);
    home.remove(session.pack);
    const [finding] = findingsOf(home, 'vault-integrity');
    assert.equal([finding.level, finding.file], ['error', session.note]);
    home.session({ id: session.id, age: 10 });
    home.ok('apply');
    assert.ok(home.exists(placesOf(home, session).pack));
    assert.equal(findingsOf(home, 'damaged-packs'), []);
  }),
);

test.run();
