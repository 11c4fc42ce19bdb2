// Getting back what a damaged pack still has.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH } from '../../support/home.js';
import { unwrapped } from '../../support/typed-prompts.js';
import { findingsOf, flipBit, PACK, packed, placesOf, policy } from './support.js';

/** Text that packs badly, so that a place in the pack stands for a place in the conversation. */
const prompts = Array.from(
  { length: 200 },
  (_, at) => `turn ${at} ${createHash('sha512').update(`${at}`).digest('hex')}`,
);
const sizeOf = (path) => fs.statSync(path).size;
const cutTo = (share) => (pack) => fs.truncateSync(pack, Math.floor(sizeOf(pack) * share));
const contentsOf = (home) => Object.values(home.snapshot('.claude/projects', '.claude/file-history'));

function damaged(home, damage) {
  const session = packed(home, { prompts });
  damage(session.pack);
  const original = (path) => session.before[path.slice(home.path('.claude/').length + 1)].content;
  return { ...session, whole: original(session.path), bytes: fs.readFileSync(session.pack) };
}

for (const [what, damage, least, most, said] of [
  [
    'has lost its last byte',
    (pack) => fs.truncateSync(pack, sizeOf(pack) - 1),
    1,
    1,
    'all of its conversation, and 3 of 3 other files',
  ],
  ['has a flipped bit in its index', (pack) => flipBit(pack, sizeOf(pack) - 40), 1, 1, 'all of its conversation'],
  ['has lost its last tenth', cutTo(0.9), 0.85, 1, 'of its conversation'],
  [
    'has a flipped bit in its middle',
    (pack) => flipBit(pack, sizeOf(pack) >> 1),
    0.4,
    0.6,
    /the first [\d.]+ KB of [\d.]+ KB of its conversation, and 0 of 3/,
  ],
]) {
  test(
    `a pack that ${what} gives back what lies before the damage, and stays`,
    inHome((home) => {
      const { id, path, pack, whole, bytes } = damaged(home, damage);
      assert.match(unwrapped(home.exits(3, `restore ${id}`).output), `restore ${id} --salvage`);
      assert.match(unwrapped(home.exits(1, `show ${id}`).output), `restore ${id} --salvage`);
      const output = unwrapped(home.ok(`restore ${id} --salvage`));
      assert.match(output, said, output);
      const share = home.read(path).length / whole.length;
      assert.ok(whole.startsWith(home.read(path)) && home.read(path).endsWith('\n'));
      assert.ok(least <= share && share <= most, `${share} came back`);
      assert.ok(bytes.equals(fs.readFileSync(pack)));
      assert.match(home.ok(`show ${id}`), 'turn 7 ');
      assert.equal(home.json(`resume ${id} --print`).actions, []);
      assert.equal(home.json(`restore ${id} --salvage`).actions, []);
      assert.is(findingsOf(home, 'damaged-packs').length, 1);
    }),
  );
}

test(
  'work on a salvaged session outlasts every later run, and accepting the loss ends the report',
  inHome((home) => {
    const session = damaged(home, cutTo(0.5));
    const { id, path, pack } = session;
    home.ok(`restore ${id} --salvage`);
    home.resume(session, 'after the salvage', 0);
    const continued = home.read(path);
    home.run('apply', { days: 30 });
    assert.match(home.ok(`restore ${id} --accept-loss`, { days: 30 }), `Accepted the loss in ${id}`);
    assert.equal([home.read(path), home.exists(pack), findingsOf(home, 'damaged-packs')], [continued, false, []]);
    home.ok('apply', { days: 60 });
    home.ok(`restore ${id}`, { days: 60 });
    assert.is(home.read(path), continued);
  }),
);

test(
  'accepting a loss salvages first, and is undone whole',
  inHome((home) => {
    const { id, path, pack, note, whole, bytes } = damaged(home, cutTo(0.5));
    home.ok(`restore ${id} --accept-loss`);
    assert.ok(whole.startsWith(home.read(path)));
    assert.equal([pack, note].map(home.exists), [false, false]);
    home.ok('undo');
    assert.equal([home.exists(path), home.exists(note), bytes.equals(fs.readFileSync(pack))], [false, true, true]);
  }),
);

test(
  'undoing a salvage after its pack has gone keeps the text in the trash',
  inHome((home) => {
    const { id, path } = damaged(home, cutTo(0.5));
    const [, run] = /undo (\d+)/.exec(home.ok(`restore ${id} --salvage`));
    const saved = home.read(path);
    home.ok(`restore ${id} --accept-loss`);
    home.ok('trash empty --yes');
    home.ok(`undo ${run}`);
    assert.ok(Object.values(home.snapshot(TRASH)).includes(saved));
  }),
);

test(
  'an empty pack has nothing to give, and a vanished one only leaves its note; both losses can be accepted',
  inHome((home) => {
    const gone = home.session({ age: 10 });
    const { id } = damaged(home, cutTo(0));
    home.remove(placesOf(home, gone).pack);
    assert.match(unwrapped(home.exits(3, `restore ${id} --salvage`).output), 'lies before the damage');
    home.ok(`restore ${id} ${gone.id} --accept-loss`);
    assert.equal(
      [contentsOf(home), findingsOf(home, 'damaged-packs'), findingsOf(home, 'vault-integrity')],
      [[], [], []],
    );
    home.ok('apply');
  }),
);

test(
  'a pack is salvaged without its note',
  inHome((home) => {
    const { id, path, side, note, whole } = damaged(home, (pack) => fs.truncateSync(pack, sizeOf(pack) - 1));
    home.remove(note);
    home.ok(`restore ${id} --salvage`);
    assert.equal([home.read(path), home.exists(`${side}/tool-results/a.txt`)], [whole, true]);
    assert.match(home.ok(`show ${id}`), 'turn 7 ');
  }),
);

test(
  'a salvage replaces other work in the profile only by force',
  inHome((home) => {
    const { id, path, whole } = damaged(home, cutTo(0.5));
    home.session({ id, prompts: ['other work'], age: 1 });
    for (const flag of ['--salvage', '--accept-loss']) home.exits(3, `restore ${id} ${flag}`);
    assert.match(home.read(path), 'other work');
    home.ok(`restore ${id} --salvage --force`);
    assert.ok(whole.startsWith(home.read(path)));
    assert.match(Object.values(home.snapshot(TRASH)).join(), 'other work');
  }),
);

test(
  'an earlier state that has gone on does not pass for the pack, however many turns it has',
  inHome((home) => {
    const session = damaged(home, cutTo(0.9));
    home.write(session.path, `${session.whole.split('\n').slice(0, 20).join('\n')}\n`);
    for (const prompt of prompts) home.resume(session, `another ${prompt}`);
    for (const flag of ['--salvage', '--accept-loss']) home.exits(3, `restore ${session.id} ${flag}`);
    assert.ok(home.exists(session.pack));
  }),
);

test(
  'restore --archived names each damaged pack, and with --salvage takes what they have',
  inHome((home) => {
    const other = home.session({ age: 10 });
    const { path } = damaged(home, cutTo(0.5));
    assert.match(home.exits(3, 'restore --archived').output, '--salvage');
    assert.equal([other.path, path].map(home.exists), [true, false]);
    home.exits(3, 'restore --archived --salvage');
    assert.ok(home.exists(path));
  }),
);

for (const command of ['restore', 'resume']) {
  test(
    `${command} and show take a backup that has all that the damaged pack had`,
    inHome((home) => {
      const { id, path, pack, before } = packed(home, { prompts });
      home.mkdir('.claude-profiles/backup');
      policy(home, PACK, { name: 'b', action: 'handoff', to: 'backup', mode: 'copy', match: { archived: true } });
      home.ok(`handoff backup ${id} --copy`);
      flipBit(pack, 200);
      assert.match(home.ok(`show ${id}`), 'turn 199 ');
      home.ok(command === 'resume' ? `resume ${id} --print` : `restore ${id}`);
      assert.equal(
        contentsOf(home).sort(),
        Object.entries(before)
          .flatMap(([name, { content }]) => (name.includes(id) ? content : []))
          .sort(),
      );
      assert.match(home.ok(`restore ${id}`), '--accept-loss');
      home.ok('restore --archived');
      home.ok(`restore ${id} --accept-loss`);
      assert.equal([path, pack].map(home.exists), [true, false]);
    }),
  );
}

test(
  'a whole copy that was put back in the profile is shown and resumed',
  inHome((home) => {
    const { id, path, whole } = damaged(home, (pack) => flipBit(pack, 200));
    home.write(path, whole, 10);
    assert.match(home.ok(`show ${id}`), 'turn 199 ');
    home.ok(`resume ${id} --print`);
    assert.is(home.read(path), whole);
  }),
);

test.run();
