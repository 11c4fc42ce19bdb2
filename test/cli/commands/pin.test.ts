import { renameSync, writeFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Home, inHome, STATE, VAULT } from '../../support/home.js';
import { uuidOf } from '../../support/transcripts.js';
import { json, validated } from './outputs.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '10d' }, maxPrune: '100%' };
const pinned = (home) => validated('pins', home.json('pin --list')).map(({ id }) => id);
const isInVault = (home, { id }, vault = VAULT) =>
  Object.keys(home.snapshot(vault)).some((it) => it.endsWith(`${id}.jsonl`));

test(
  'a pin is a retain rule to every command, with a safety copy at once and no setting changed',
  inHome((home) => {
    const [kept, other] = [50, 60].map((age) => home.session({ age }));
    home.policy([OLD]);
    const before = home.snapshot('.claude', '.config');
    home.ok(`pin ${kept.id}`);
    assert.equal(home.snapshot('.claude', '.config'), before);
    assert.ok(isInVault(home, kept));
    assert.match(home.ok(`pin ${kept.id}`), 'pinned already');

    assert.equal(home.verdicts([kept, other]), ['retain', 'prune']);
    assert.match(home.ok('apply --dry-run --as-of +1y'), 'retained by a pin');
    assert.match(home.ok('sessions -a'), '[pinned]');
    assert.match(home.ok(`explain ${kept.id}`), /retain by a pin[^]*unpin/);
    assert.match(home.exits(3, `clear -s ${kept.id} --yes`).output, 'it is pinned');
    home.run('prune --older-than 1d --yes');
    home.ok('apply');
    assert.equal([kept.path, other.path].map(home.exists), [true, false]);

    home.ok(`unpin ${kept.id}`);
    home.ok('apply');
    assert.not.ok(home.exists(kept.path) || isInVault(home, kept));
  }),
);

test(
  'without a policy, apply carries out the pins and nothing else',
  inHome((home) => {
    const [kept, other] = [20, 900].map((age) => home.session({ age }));
    home.exits(2, 'apply');
    home.ok(`pin ${kept.id}`);
    assert.equal(home.verdicts([kept, other]), ['retain', 'keep']);
    assert.equal(
      home.json('sessions -a').map(({ pinned, verdict }) => [pinned, verdict]),
      [
        [true, 'retain'],
        [undefined, 'keep'],
      ],
    );
    home.exits(3, `clear -s ${kept.id} --yes`);
    home.ok(`clear -s ${other.id} --yes`);
    home.ok('apply', { days: 30 });
    home.ok(`restore ${other.id}`, { days: 30 });
    assert.ok(JSON.parse(home.read('.claude/settings.json')).cleanupPeriodDays > 3650);
    assert.ok(isInVault(home, kept) && home.exists(other.path));
  }),
);

test(
  "without an argument it takes the calling session, even before its transcript, else the folder's conversation",
  inHome((home) => {
    const conversation = home.session({ age: 2 });
    home.session({ age: 1, entrypoint: 'sdk-cli' });
    const id = uuidOf(77);
    const cwd = 'code/app';
    assert.match(home.ok('pin', { cwd, env: { CLAUDE_CODE_SESSION_ID: id } }), 'no transcript yet');
    home.ok('pin', { cwd });
    assert.equal(pinned(home), [conversation.id, id]);
    assert.match(home.exits(2, 'pin', { cwd, env: { CLAUDE_CODE_SESSION_ID: '../../x' } }).stderr, "no session's id");
    assert.match(home.exits(2, 'pin').stderr, 'no session was started');

    const late = home.session({ id, age: 50 });
    home.policy([OLD]);
    home.ok('apply');
    assert.ok(home.exists(late.path) && isInVault(home, late));
  }),
);

test(
  'pin and unpin are logged and undone, also while the session is open',
  inHome((home) => {
    const session = home.session();
    home.open(session);
    home.ok(`pin ${session.id}`);
    home.ok(`unpin ${session.id}`);
    const logged = home.log(`--session ${session.id}`).map(({ action }) => action);
    assert.equal(logged, ['pin', 'protect', 'unpin']);
    home.ok('undo');
    assert.equal(pinned(home), [session.id]);
    home.ok('undo');
    assert.equal(pinned(home), []);
  }),
);

test(
  'a session in the trash is restored first, and one undo takes both back',
  inHome((home) => {
    const session = home.session({ name: 'Notes' });
    home.ok(`clear -s ${session.id} --yes`);
    json(home, 'pin notes');
    assert.ok(home.exists(session.path) && isInVault(home, session));
    home.ok('undo');
    assert.equal([home.exists(session.path), isInVault(home, session), pinned(home)], [false, false, []]);
  }),
);

test(
  'a pin holds with the vault offline, the state folder lost and the home moved, and an ended one stays ended',
  inHome((outer) => {
    const home = new Home(outer.mkdir('before'));
    const [kept, ended] = [50, 60].map((age) => home.session({ age }));
    home.policy({ vault: outer.path('disk/vault'), rules: [OLD] });
    assert.match(home.ok(`pin ${kept.id}`), 'offline');
    home.ok(`pin ${ended.id}`);
    home.ok(`unpin ${ended.id}`);
    home.remove(STATE);
    assert.equal(home.verdicts([kept, ended]), ['retain', 'prune']);

    renameSync(home.dir, outer.path('after'));
    const moved = new Home(outer.path('after'));
    outer.mkdir('disk/vault');
    moved.ok('apply');
    assert.ok(isInVault(moved, kept, outer.path('disk/vault')));
    moved.ok(`unpin ${kept.id}`);
    assert.equal(pinned(moved), []);
  }),
);

test(
  "pinning keeps the prune limit's baseline",
  inHome((home) => {
    const sessions = Array.from({ length: 30 }, () => home.session({ age: 5 }));
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '10d' } }]);
    home.ok('apply');
    home.ok(`pin ${sessions[0].id}`);
    home.ok('apply', { days: 6 });
    assert.equal(
      sessions.filter(({ path }) => home.exists(path)),
      [sessions[0]],
    );
  }),
);

test(
  "a retain rule or a pin that names a trashed session's id keeps it from expiring, and the run says how to restore it",
  inHome((home) => {
    const [named, wasPinned, other] = [50, 60, 70].map((age) => home.session({ age }));
    home.ok(`pin ${wasPinned.id}`);
    home.policy([OLD]);
    home.ok('apply');
    home.ok(`clear -s ${wasPinned.id} --yes --ignore-policy`);
    home.policy([OLD, { name: 'keep', action: 'retain', match: { id: named.id } }]);
    const said = home.ok('apply', { days: 30 }).replace(/\s+/g, ' ');
    const keepers = json(home, 'trash list').flatMap(({ keptBy }) => keptBy ?? []);
    assert.equal(keepers.sort(), ['keep', 'sessionctl pin']);
    for (const { id, path } of [named, wasPinned]) {
      assert.match(said, `sessionctl restore ${id.slice(0, 8)}`);
      assert.match(home.ok(`explain ${id}`, { days: 30 }), 'keeps it from expiring');
      home.ok(`restore ${id}`, { days: 30 });
      assert.ok(home.exists(path));
    }
    home.exits(2, `restore ${other.id}`, { days: 30 });
  }),
);

test(
  'a pin says so when a file cannot be read for the safety copy',
  inHome((home) => {
    const session = home.session({ files: { 'SIDE/tool-results/a.txt': 'a result' } });
    // No path string reaches a name that is not UTF-8, even for root.
    writeFileSync(Buffer.from(`${session.side}/tool-results/\xff.txt`, 'latin1'), 'another result');
    assert.match(home.ok(`pin ${session.id}`), 'The archive may lack a part of it');
    assert.ok(isInVault(home, session));
  }),
);

test.run();
