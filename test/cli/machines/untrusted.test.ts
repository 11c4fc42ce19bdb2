// A source that is cut short, damaged, of a newer format or hostile.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { Readable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { importSessions } from '../../../src/engine/commands/import.js';
import { NO_POLICY } from '../../../src/model/policy.js';
import { resolvePlaces } from '../../../src/engine/places.js';
import { openPack } from '../../../src/system/packs/open-pack.js';
import { resealed } from '../../../src/system/packs/reseal.js';
import { exchanges, jsonl, uuidOf } from '../../support/transcripts.js';
import { FILES, packed } from '../packs/support.js';
import { bundleOf, onTwoMachines, rowsOf, storesOf, tarOf } from './support.js';

const ID = uuidOf('hostile');
const OURS = uuidOf(0);
const IN_APP = 'profiles/default/projects/-app';
const TRANSCRIPT = [`${IN_APP}/${ID}.jsonl`, jsonl(exchanges(['hello'], { id: ID, cwd: '/app', time: 0 }))];
const withEntry = (...entry) => bundleOf([ID], [TRANSCRIPT, entry]);
const GOOD = bundleOf([ID], [TRANSCRIPT]);
const zeros = (megabytes) => Array(megabytes / 10).fill(gzipSync(Buffer.alloc(10_000_000), { level: 9 }));
const HUGE = [{ id: ID, profile: 'default', bytes: 2 ** 60, fingerprint: 'x' }];

const BUNDLES = [
  ['nothing', Buffer.alloc(0), /cut short/],
  ['text', Buffer.from('hello'), /no bundle/],
  ['another archive', gzipSync(tarOf([['README', 'hello']])), /no bundle/],
  ['a bundle in a second layer', gzipSync(GOOD), /no bundle/],
  ['its first half', GOOD.subarray(0, GOOD.length / 2), /cut short/],
  ['all but its end', gzipSync(gunzipSync(GOOD).subarray(0, -2048)), /cut short/],
  ['a wrong checksum', Buffer.concat([GOOD.subarray(0, -8), Buffer.alloc(4), GOOD.subarray(-4)]), /damaged/],
  ['a newer format', bundleOf([ID], [TRANSCRIPT], { format: 2 }), /newer sessionctl/, 3],
  ['more than the disk has room for', bundleOf([], [TRANSCRIPT], { sessions: HUGE }), /free/, 3],
  ['a path that leads out', withEntry(`${IN_APP}/../../../../../../.bashrc`, 'x'), /leads out/],
  ['an absolute path', withEntry('/tmp/sessionctl-hostile', 'x'), /leads out/],
  ['a link', withEntry(`${IN_APP}/${ID}`, '', { type: 'SymbolicLink', linkpath: '..' }), /no regular file/],
  ['a hard link', withEntry(`${IN_APP}/${ID}/a`, '', { type: 'Link', linkpath: TRANSCRIPT[0] }), /no regular file/],
  ['a device', withEntry(`${IN_APP}/${ID}/a`, '', { type: 'CharacterDevice' }), /no regular file/],
  ['settings', withEntry('profiles/default/settings.json', '{}'), /none of its sessions/],
  ['a skill', withEntry(`profiles/default/skills/${ID}/SKILL.md`, 'x'), /none of its sessions/],
  ['a script that the client runs', withEntry(`profiles/default/session-env/${ID}/a.sh`, 'x'), /none of its/],
  ["another session's file", withEntry(`profiles/default/file-history/${OURS}/h@v1`, 'x'), /none of its sessions/],
  ['a name twice', withEntry(...TRANSCRIPT), /twice/],
  ['a session that it lacks', bundleOf([ID, OURS.replace(/^./, '0')], [TRANSCRIPT]), /lacks the session/],
  ['a profile that leads out', bundleOf([], [], { profiles: [{ name: '../x', agent: 'claude' }] }), /manifest/],
  ['an id that leads out', bundleOf(['../../../x'], []), /manifest/],
  ['more than its manifest says', withEntry(`${IN_APP}/${ID}/a`, '', { size: 2 ** 32 }), /more than its manifest/],
  ['zeros without end', Buffer.concat([GOOD, ...zeros(200)]), /times its size/],
];

test(
  'a bad bundle gets a clear error, and changes nothing',
  onTwoMachines((_, home) => {
    home.session({ files: FILES });
    const before = home.snapshot('.claude', '.local', '.bashrc');
    for (const [what, input, message, code = 1] of BUNDLES) {
      const { code: actual, stderr } = home.run('import -', { input });
      assert.equal([what, actual, message.test(stderr) || stderr], [what, code, true]);
    }
    assert.equal(home.snapshot('.claude', '.local', '.bashrc', '.cache/sessionctl/incoming'), before);
    home.ok('import -', { input: GOOD });
  }),
);

test(
  "a folder's links and devices are named, and never followed",
  onTwoMachines((old, home) => {
    const secret = home.write('.ssh/key', 'private');
    const [linked, withLinks, behind] = ['app', 'app', 'away'].map((name) => old.session({ project: `code/${name}` }));
    fs.renameSync(linked.path, old.path('../elsewhere.jsonl'));
    old.symlink('../elsewhere.jsonl', linked.path);
    old.symlink(secret, `${withLinks.side}/tool-results/a.txt`);
    old.symlink(home.path('.ssh'), `${withLinks.side}/../memory`);
    spawnSync('mkfifo', [`${withLinks.side}/tool-results/b.txt`]);
    fs.renameSync(`${behind.side}/..`.replace(/\/[^/]+\/\.\.$/, ''), old.path('../away'));
    old.symlink('../away', behind.side.replace(/\/[^/]+$/, ''));

    const said = home.exits(3, ['import', old.dir]).stdout;
    for (const name of [linked.id, behind.id, 'a.txt', 'b.txt']) assert.match(said, name);
    assert.equal(Object.values(home.snapshot('.claude')), [old.read(withLinks.path)]);
  }),
);

/** Changes a pack's index, and seals it again. */
function forge(pack, change) {
  const { entries, about } = structuredClone(openPack(pack).index);
  change({ entries, about, ...about });
  const bytes = Buffer.concat([...resealed(openPack(pack), { entries, about }).chunks]);
  fs.writeFileSync(pack, bytes);
}

function addItem({ entries, items }, slot, fields = {}) {
  entries.push({ ...entries.find(({ kind }) => kind === 'file'), name: slot, ...fields });
  items.push({ name: slot, slot, role: 'keyed' });
}

const FORGERIES = {
  'names our settings': [(pack) => addItem(pack, 'settings.json'), 'imported'],
  "names another session's files": [(pack) => addItem(pack, `file-history/${OURS}`), 'imported'],
  'names a plan': [(pack) => addItem(pack, 'plans/ours.md'), 'imported'],
  'has a link with a file below it': [
    ({ entries }) => {
      const side = entries.find(({ name }) => name.endsWith('/tool-results'));
      Object.assign(side, { kind: 'link', target: '../../..' });
    },
    'left',
  ],
  "takes another session's transcript for its own": [
    ({ items }) => (items[0].slot = `projects/*/${OURS}.jsonl`),
    'left',
  ],
  'has facts of the wrong type': [({ reading }) => (reading.borrows = 7), 'left'],
  'has a plan name that leads out': [({ reading }) => (reading.slugs = ['x/../../CLAUDE']), 'left'],
  'claims more than it holds': [({ entries }) => (entries.at(-1).size = 2 ** 50), 'left'],
};
for (const [what, [change, fate]] of Object.entries(FORGERIES)) {
  test(
    `a pack that ${what} writes nothing outside its own slots, also not later`,
    onTwoMachines((old, home) => {
      home.session({ files: FILES });
      const { pack } = packed(old, { id: ID });
      forge(pack, change);
      const before = home.snapshot('.claude');
      assert.is.not(home.run(['import', old.dir]).code, 0);
      assert.is(rowsOf(home).length, fate === 'imported' ? 2 : 1);
      home.ok('restore --archived');
      const others = Object.entries(home.snapshot('.claude')).filter(([path]) => !path.includes(ID));
      assert.equal(Object.fromEntries(others), before);
      assert.not.match(Object.values(home.snapshot('.claude')).join('\n'), /^-> /m);
    }),
  );
}

/** In this process, since a trial takes a few milliseconds here. */
async function tryToImport(home, bytes) {
  const places = resolvePlaces(home.env, { home: home.dir, host: 'new', os: 'linux' });
  const changed = await importSessions({ places, policy: NO_POLICY }, Readable.from([bytes]), { dryRun: true }).catch(
    (error) => {
      if (error.exitCode === undefined) throw error;
    },
  );
  const written = changed?.work.actions.flatMap(({ steps }) => steps.map(({ to, path }) => to ?? path)) ?? [];
  for (const path of written)
    assert.ok(path.startsWith(home.dir) && /[0-9a-f-]{36}|profile\.json$|\/memory\//.test(path), path);
  assert.equal(fs.readdirSync(home.path('.cache/sessionctl/incoming')), []);
  return changed;
}

const edits = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 0, max: 255 })), { minLength: 1, maxLength: 4 });
const RUNS = Number(process.env.RUNS ?? 20);

function edited(bytes, changes) {
  const copy = Buffer.from(bytes);
  for (const [at, value] of changes) copy[at % copy.length] = value;
  return copy;
}

/** A tar header whose checksum is wrong would be refused before its fields are read. */
function withChecksums(tar, headers) {
  for (const at of headers) {
    const header = tar.subarray(at, at + 512).fill(' ', 148, 156);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte)
        .toString(8)
        .padStart(6, '0')}\0`,
      148,
    );
  }
  return tar;
}

test(
  'fuzz: changed bytes in a bundle, its tar headers or its manifest give an error or a harmless plan',
  onTwoMachines(async (old, home) => {
    packed(old, { files: { 'SIDE/tool-results/a.txt': 'output' } });
    old.ok(`pin ${old.session().id}`);
    old.ok('bundle all.tgz --all');
    const bundle = fs.readFileSync(old.path('all.tgz'));
    const tar = gunzipSync(bundle);
    const headers = [...Array(tar.length / 512).keys()]
      .map((at) => at * 512)
      .filter((at) => tar.toString('latin1', at + 257, at + 262) === 'ustar');
    assert.is((await tryToImport(home, bundle)).work.actions.filter(({ type }) => type === 'import').length, 2);
    const inHeader = ([at, value]) => [headers[at % headers.length] + ((at >> 8) % 345), value];
    const inManifest = ([at, value]) => [512 + (at % 700), value & 127];
    const mutants = fc.oneof(
      edits.map((changes) => edited(bundle, changes)),
      edits.map((changes) => gzipSync(edited(tar, changes))),
      edits.map((changes) => gzipSync(withChecksums(edited(tar, changes.map(inHeader)), headers))),
      edits.map((changes) => gzipSync(edited(tar, changes.map(inManifest)))),
    );
    await fc.assert(
      fc.asyncProperty(mutants, async (bytes) => void (await tryToImport(home, bytes))),
      { seed: 22, numRuns: 4 * RUNS, endOnFailure: true },
    );
    await fc.assert(
      fc.asyncProperty(fc.nat(bundle.length - 1), async (length) =>
        assert.is(await tryToImport(home, bundle.subarray(0, length)), undefined),
      ),
      { seed: 22, numRuns: RUNS, endOnFailure: true },
    );
    assert.equal(storesOf(home), {});
  }),
);

test(
  "fuzz: any value in a sealed pack's index gives an error or a harmless plan",
  onTwoMachines(async (old, home) => {
    const { pack } = packed(old, { id: ID });
    const honest = fs.readFileSync(pack);
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom('../x', 'link', 'settings.json', -1, 2 ** 53, 'note'),
    );
    const property = fc.asyncProperty(fc.nat(), fc.nat(), values, async (which, key, value) => {
      fs.writeFileSync(pack, honest);
      forge(pack, ({ entries, items, reading }) => {
        const records = [...entries, ...items, ...items, reading, reading, reading];
        const record = records[which % records.length];
        const keys = [...Object.keys(record), 'slugs', 'relocations', 'worktrees'];
        record[keys[key % keys.length]] = value;
      });
      await tryToImport(home, bundleOf([ID], [[`archive/default/projects/-app/${ID}.tar.br`, fs.readFileSync(pack)]]));
    });
    await fc.assert(property, { seed: 22, numRuns: 2 * RUNS, endOnFailure: true });
  }),
);

test.run();
