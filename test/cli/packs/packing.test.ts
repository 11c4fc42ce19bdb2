// What `compress: true` and an archive's budget do.
import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, STATE, VAULT } from '../../support/home.js';
import { ARCHIVE, FILES, PACK, packed, placesOf, policy, withAttributes } from './support.js';

const sizeOf = (...paths) => paths.reduce((sum, path) => sum + fs.statSync(path).size, 0);
const bytesIn = (files) => Object.values(files).reduce((sum, { content }) => sum + content.length, 0);

function oddSession(home) {
  const files = {
    ...FILES,
    'SIDE/tool-results/empty.txt': '',
    [`SIDE/tool-results/${'long ü '.repeat(25)}.txt`]: 'under a long name',
    'SIDE/tool-results/noise.bin': randomBytes(3 * 1024 * 1024 + 7),
    'SIDE/kit.tar.br/inner.txt': 'in a folder that is named like a pack',
  };
  const session = home.session({ age: 10, files });
  fs.chmodSync(`${session.side}/tool-results/a.txt`, 0o444);
  fs.chmodSync(session.path, 0o640);
  fs.symlinkSync('tool-results/a.txt', `${session.side}/latest`);
  fs.lutimesSync(`${session.side}/latest`, home.now / 1000 - 9e5, home.now / 1000 - 9e5);
  return session;
}

test(
  'a plan says that a plain archive frees nothing',
  inHome((home) => {
    home.session({ age: 10 });
    policy(home, ARCHIVE);
    assert.match(home.ok('apply --dry-run'), /Archiving 1 session, .* frees nothing/);
    policy(home, PACK);
    assert.not.match(home.ok('apply --dry-run'), 'frees nothing');
  }),
);

for (const way of ['restore', 'undo']) {
  test(
    `${way} gives back the same bytes, modes and mtimes`,
    inHome((home) => {
      const { id } = oddSession(home);
      const before = withAttributes(home.path('.claude'));
      policy(home, PACK);
      home.ok('apply');
      assert.equal(home.snapshot(), {});
      assert.is(home.json('apply').actions.length, 0);
      home.ok(way === 'undo' ? 'undo' : `restore ${id}`);
      assert.equal(withAttributes(home.path('.claude')), before);
      policy(home);
      home.ok('apply', { days: 15 });
      assert.equal(Object.keys(home.snapshot(VAULT)), [`${VAULT}/default/profile.json`]);
    }),
  );
}

test(
  "the manual's stock command unpacks a pack into a profile's layout",
  inHome((home) => {
    const session = oddSession(home);
    const before = withAttributes(home.path('.claude'), { precision: 1000 });
    policy(home, PACK);
    home.ok('apply');
    const [command] = /^brotli -dc .*$/m.exec(fs.readFileSync(`${ROOT}/docs/formats.md`, 'utf8'));
    const options = { cwd: home.mkdir('out'), env: { ...home.env, ID: session.id, LC_ALL: 'C.UTF-8' } };
    execFileSync('bash', ['-o', 'pipefail', '-c', command], options);
    assert.equal(withAttributes(home.path('out'), { precision: 1000 }), before);
  }),
);

test(
  'the note has the facts, the sizes and the SHA-256, and no log has the title',
  inHome((home) => {
    const { id, pack, note } = packed(home, { name: 'The secret merger' });
    const { format, size, sha256, about, entries } = JSON.parse(home.read(note));
    const digest = createHash('sha256').update(fs.readFileSync(pack)).digest('hex');
    assert.equal([format, size, sha256, about.reading.name], [2, sizeOf(pack), digest, 'The secret merger']);
    assert.is(entries.find(({ name }) => name.endsWith('/a.txt')).size, 60_000);
    assert.equal(
      [pack, note].map((path) => fs.statSync(path).mode & 0o777),
      [0o600, 0o600],
    );
    for (const line of [`restore ${id}`, 'undo', `clear --session ${id} --yes`, `restore ${id}`]) home.ok(line);
    assert.ok(home.exists(pack) && home.exists(note));
    assert.not.match(JSON.stringify(home.snapshot(STATE)), 'merger');
    home.ok(`clear --session ${id} --permanent --yes`);
    assert.not.match(JSON.stringify(home.snapshot('.local', '.cache')), 'merger');
    assert.not.match(Object.keys(home.snapshot('.local')).join(), id);
  }),
);

test(
  'a scan opens no pack',
  inHome((home) => {
    const { pack } = packed(home, { name: 'Noted', turns: 3 });
    fs.writeFileSync(pack, Buffer.alloc(sizeOf(pack)));
    home.remove('.cache');
    const [{ title, turns }] = home.json('sessions --all');
    assert.equal([title, turns], ['Noted', 3]);
  }),
);

test(
  'size is unpacked, while totals and reports count the disk',
  inHome((home) => {
    const session = home.session({ age: 10, files: FILES });
    const unpacked = bytesIn(withAttributes(home.path('.claude')));
    policy(home, PACK);
    assert.match(home.ok('apply --dry-run'), /pack .*, into the archive[^]*That frees about [\d.]+ KB\./);
    const { freedBytes } = home.json('apply').summary;
    const stored = sizeOf(...Object.values(placesOf(home, session)));
    assert.is(freedBytes, unpacked - stored);
    assert.is(home.json('sessions --all')[0].bytes, unpacked);
    assert.is(home.json('report').projects[0].bytes, stored);

    const prune = (rule) => (policy(home, { name: 'p', action: 'prune', ...rule }), home.json('apply --dry-run'));
    assert.is(prune({ match: { archived: true, size: { min: '50KB' } } }).summary.trashedBytes, stored);
    assert.is(prune({ match: { archived: true }, maxSize: '10KB', per: 'all' }).summary.trashedBytes, 0);
  }),
);

test(
  'a budget does not prune what fits once the same run has packed it',
  inHome((home) => {
    const sessions = [10, 11, 12].map((age) => home.session({ age, files: FILES }));
    policy(home, PACK, { name: 'cap', action: 'prune', match: { archived: true }, maxSize: '70KB', per: 'all' });
    for (let night = 0; night < 2; night++) assert.is(home.json('apply').summary.trashedBytes, 0);
    assert.ok(sessions.every((session) => home.exists(placesOf(home, session).pack)));
  }),
);

test(
  'a plain archive is said to free nothing, and the rule packs what it matches of one',
  inHome((home) => {
    const [app, kept] = ['code/app', 'code/kept'].map((project) => home.session({ age: 10, files: FILES, project }));
    policy(home, ARCHIVE);
    assert.match(home.ok('apply').replace(/\s+/g, ' '), /Archiving 2 sessions, .* frees nothing.*"compress: true"/);
    const plain = withAttributes(home.path(VAULT, 'default/projects'));
    policy(home, { ...PACK, except: { project: '~/code/kept' } });
    assert.match(home.ok(`explain ${app.id}`), 'this rule packs it');
    assert.match(home.ok('apply'), /old: packed 1 session, .*, in the archive/);
    assert.match(home.run('undo 1 --dry-run').output.replace(/\s+/g, ' '), 'a later run has packed the session');
    assert.equal(
      [app, kept].map((session) => home.exists(placesOf(home, session).pack)),
      [true, false],
    );
    home.ok('undo');
    assert.equal(withAttributes(home.path(VAULT, 'default/projects')), plain);
    assert.equal(home.json('apply').actions, []);
    assert.equal(
      home.json('sessions --all').map(({ standing }) => standing),
      ['archived', 'archived'],
    );
  }),
);

test(
  'a file that only the safety copy had is packed too',
  inHome((home) => {
    const session = home.session({ age: 10, files: FILES });
    const before = home.snapshot();
    policy(home, { name: 'keep', action: 'retain' });
    home.ok('apply');
    home.remove(`${session.side}/tool-results`);
    policy(home, PACK);
    home.ok('apply');
    assert.is(Object.keys(home.snapshot(VAULT)).length, 3);
    home.ok(`restore ${session.id}`);
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'an archive rule with a budget takes the oldest past it, and the archive uses none of it',
  inHome((home) => {
    const sessions = [3, 4, 5].map((age) => home.session({ age, files: FILES }));
    for (const budget of [{ maxSize: '130KB' }, { maxCount: 2 }]) {
      policy(home, { name: 'cap', action: 'archive', compress: true, per: 'profile', ...budget });
      assert.equal(home.verdicts(sessions), ['keep', 'keep', 'archive']);
    }
    home.ok('apply');
    assert.equal(home.verdicts(sessions), ['keep', 'keep', 'keep']);
    policy(home, { name: 'cap', action: 'archive', maxCount: 2 });
    assert.match(home.exits(2, 'validate').stderr, 'add "per: project"');
  }),
);

test(
  'sessions that are packed side by side on several threads all come back',
  inHome((home) => {
    const bulk = (at) => ({
      'SIDE/tool-results/bulk.txt': `line of ${at} ${randomBytes(8).toString('hex')}\n`.repeat(150_000),
    });
    for (const at of [0, 1, 2, 3]) home.session({ age: 10, files: bulk(at) });
    const before = withAttributes(home.path('.claude'));
    policy(home, PACK);
    assert.is(home.json('apply').actions.filter(({ type }) => type === 'archive').length, 4);
    assert.is(Object.keys(home.snapshot(VAULT)).length, 9);
    home.ok('undo');
    assert.equal(withAttributes(home.path('.claude')), before);
  }),
);

test.run();
