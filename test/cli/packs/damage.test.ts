import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { FILES, findingsOf, flipBit, PACK, packed, placesOf, policy, withAttributes } from './support.js';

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
      assert.match(home.exits(1, `show ${session.id}`).stderr, 'damaged');
      assert.match(home.run('sessions --all --grep prompt').stderr, '1 session could not be read');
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
      assert.equal(
        home.json('apply').actions.map(({ type }) => type),
        ['describe'],
      );
      assert.is(home.read(note), text);
    }
    home.remove(note);
    home.ok('restore Birds');
    assert.equal(withAttributes(home.path('.claude')), before, id);
  }),
);

const ALTERATIONS = {
  'its format': (text) => text.replace('"format":2', '"format":4'),
  'its dates': (text) => text.replace(/":\d{13}/g, '":1000000000000'),
  "the transcript's name": (text) => text.replace(/("slot":"[^"]*)\.jsonl/, '$1.jsonm'),
};

for (const [part, alter] of Object.entries(ALTERATIONS)) {
  test(
    `a note that is still JSON, with damage to ${part}, misleads neither a rule nor a restore`,
    inHome((home) => {
      const session = packed(home);
      const text = home.read(session.note);
      home.write(session.note, alter(text));
      assert.match(findingsOf(home, 'damaged-packs')[0].message, 'is lost or damaged');
      policy(home, { name: 'p', action: 'prune', match: { archived: true, olderThan: '2y' } });
      assert.equal(home.verdicts([session]), ['keep']);
      home.ok('apply');
      assert.is(home.read(session.note), text);
      home.write(session.note, alter(text));
      home.ok(`restore ${session.id}`);
      assert.equal(withAttributes(home.path('.claude')), session.before);
    }),
  );
}

/** Gives the pack an index of the format 4, as docs/formats.md lays it out. */
function raiseFormat({ pack, note }, { reseal }) {
  const bytes = fs.readFileSync(pack);
  const index = brotliCompressSync('{"format":4}');
  const length = Buffer.alloc(4);
  length.writeUInt32LE(index.length);
  const sealed = Buffer.concat([bytes.subarray(0, -37), index, length]);
  const seal = reseal ? createHash('sha256').update(sealed).digest() : bytes.subarray(-33, -1);
  fs.writeFileSync(pack, Buffer.concat([sealed, seal, bytes.subarray(-1)]));
  fs.rmSync(note);
}

test(
  'a pack of a newer format stops the run, unless it does not fit its seal',
  inHome((home) => {
    const other = home.session({ age: 10 });
    const session = packed(home);
    raiseFormat(session, { reseal: false });
    assert.equal(home.verdicts([session, other]), ['held', 'keep']);
    raiseFormat(placesOf(home, other), { reseal: true });
    assert.match(home.exits(3, 'apply').stderr, 'newer sessionctl');
  }),
);

test(
  "another pack's note is noticed",
  inHome((home) => {
    const other = home.session({ age: 10 });
    const { note } = packed(home);
    home.write(note, home.read(placesOf(home, other).note));
    assert.match(findingsOf(home, 'damaged-packs')[0].message, 'does not describe its pack');
  }),
);

test(
  'a damaged pack without a note is held, and fails one run',
  inHome((home) => {
    const session = packed(home);
    DAMAGE['a flipped bit and no note'](session);
    policy(home, { name: 'p', action: 'prune', match: { archived: true, olderThan: '1d' } });
    assert.equal(home.verdicts([session]), ['held']);
    for (const code of [1, 0]) assert.equal(home.json('apply', { code }).actions, []);
  }),
);

for (const name of ['a flipped bit', 'a lost end']) {
  test(
    `doctor's command leads from a pack with ${name} to the backup's copy`,
    inHome((home) => {
      const session = packed(home);
      home.mkdir('.claude-profiles/backup');
      policy(home, { name: 'b', action: 'handoff', to: 'backup', mode: 'copy', match: { archived: true } });
      home.ok('apply');
      DAMAGE[name](session);
      const [, command] = /"sessionctl (restore .*?)"/.exec(findingsOf(home, 'damaged-packs')[0].fix);
      home.ok(command);
      assert.equal(findingsOf(home, 'damaged-packs'), []);
      home.ok(`resume ${session.id} --print`);
      assert.is(home.read(session.path), home.read(session.in('backup')));
    }),
  );
}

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

/** As after a restore from a backup that never deletes: the safety copy of an earlier day lies beside the pack. */
function packedAndPlain(home) {
  const session = home.session({ age: 12, files: FILES });
  const earlier = home.read(session.path);
  home.resume(session, 'later work', 10);
  const before = withAttributes(home.path('.claude'));
  policy(home, PACK);
  home.ok('apply');
  const { pack } = placesOf(home, session);
  const plain = { ...session, path: home.write(pack.replace('.tar.br', '.jsonl'), earlier, 12) };
  home.write(pack.replace('.tar.br', '/tool-results/a.txt'), FILES['SIDE/tool-results/a.txt'], 12);
  return { ...session, pack, plain, before };
}

test(
  'an earlier transcript beside a pack does not hide it',
  inHome((home) => {
    const { id, pack, before } = packedAndPlain(home);
    assert.is(home.json('sessions --all --grep later')[0].standing, 'archived');
    assert.equal(home.json('apply').actions, []);
    home.ok(`restore ${id}`);
    assert.equal(withAttributes(home.path('.claude')), before);
    assert.not(home.exists(pack));
  }),
);

test(
  'an earlier transcript beside a pack is deleted with it',
  inHome((home) => {
    const { id } = packedAndPlain(home);
    home.ok(`clear --session ${id} --permanent --yes`);
    assert.not.match(Object.keys(home.snapshot('.local')).join(), id);
  }),
);

test(
  'a pack beside a transcript with other work is reported, and never let go as a safety copy',
  inHome((home) => {
    const { id, pack, plain } = packedAndPlain(home);
    home.resume(plain, 'other work', 11);
    home.ok(`restore ${id}`);
    policy(home);
    home.ok('apply', { days: 15 });
    assert.ok(home.exists(pack));
    assert.equal(
      findingsOf(home, 'damaged-packs').map(({ level, file }) => [level, file]),
      [['warn', pack]],
    );
  }),
);

test.run();
