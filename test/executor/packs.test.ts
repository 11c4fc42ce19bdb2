// What stands between packing and loss: the checks of the steps that make a pack, and of those that take one apart.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readerOf } from '../../src/agents/index.js';
import { digestOf } from '../../src/agents/reading.js';
import { makePack } from '../../src/inventory/vault/make-pack.js';
import { openPack } from '../../src/system/packs/open-pack.js';
import { remainsOf } from '../../src/system/packs/remains.js';
import { uuidOf } from '../support/transcripts.js';
import { FOLDER, GONE, linkTo, onBench } from './bench.js';
import { systemError } from './inject.js';
import { copy, DEATH, drop, erase, story, write } from './story.js';

const NAME = `${uuidOf(0)}.jsonl`;
const [TEXT, PACK, NOTE] = [`p/${NAME}`, 'v/s.tar.br', 'v/s.pack.json'];
const LINE = '{"type":"user","message":{"role":"user","content":"work"}}';
const files = { [TEXT]: `${LINE}\n`, 'p/side/a': 'a' };
const PLAIN = `${TEXT} = ${LINE}\np/side/a = a`;
const TAKEN_BACK = '! interrupted | Run 1 was cut short. 1 unfinished action taken back.';
const MiB = 1024 * 1024;

const tree = (path, more) => ({ path, name: path.slice(2), slot: path.slice(2), role: 'side', ...more });
const trees = [tree(TEXT), tree('p/side')];
const pack = (more) => ({ op: 'pack', path: PACK, trees, ...more });
const describe = { op: 'describe', path: NOTE, pack: PACK };
const unpack = { op: 'unpack', path: PACK, trees };
const packing = [pack(), describe, drop(TEXT, `${PACK}/${NAME}`), drop('p/side', `${PACK}/side`)];
const [textOut, sideOut] = [copy(`${PACK}/${NAME}`, TEXT), copy(`${PACK}/side`, 'p/side')];

/** Packs `files` before the story's first run, and then makes the `changes`. */
const packedThen = (changes) => (bench) => {
  makePack({ draft: bench.path(PACK), trees: trees.map((it) => ({ ...it, path: bench.path(it.path) })) });
  bench.put(changes);
};
const packed = packedThen({ [TEXT]: GONE, 'p/side': GONE });

story('packing leaves only the pack and its note', { files, steps: packing }, `done\n${NOTE}\n${PACK}`);
story(
  'a file that has changed since the plan is not packed',
  {
    files,
    steps: [pack({ trees: [tree(TEXT), tree('p/side', { stamp: true })] })],
    on: { 'log intent': { 'p/side/a': 'A' }, 'open v/.*new.*': {} },
  },
  `skipped: p/side has changed
   no call to open v/.*new.*
   ${TEXT} = ${LINE}
   p/side/a = A`,
);
story(
  'one that is as planned is',
  { files, steps: [pack({ trees: [tree(TEXT, { stamp: true })] })] },
  `done\n${PLAIN}\n${PACK}`,
);
story(
  'one that is gone is not',
  { files, steps: [pack()], on: { 'log intent': { 'p/side': GONE } } },
  `skipped: p/side is gone\n${TEXT} = ${LINE}`,
);
story(
  'a file that changes while it is packed is no failure',
  { files, steps: packing, on: { 'fsync v/.*new.tar.br': { 'p/side/a': 'a and more' } } },
  `skipped: p/side has changed\n${TEXT} = ${LINE}\np/side/a = a and more`,
);
story(
  'a pack that differs for no such cause is',
  {
    files,
    steps: packing,
    on: { 'fsync v/.*new.tar.br': (bench) => bench.write('p/side/a', 'A', 10) },
  },
  `failed: the pack differs from p/side/a\n${TEXT} = ${LINE}\np/side/a = A`,
);
story(
  'a file that changes once the pack has been read back is not left out of it',
  { files, steps: [pack(), describe], on: { 'fsync v/.-1-1.new': { 'p/side/b': 'late' } } },
  `skipped: p/side has changed\n${PLAIN}\np/side/b = late`,
);
story(
  'a copy of what is packed goes with it, if the pack has its every byte',
  { files: { ...files, 'v/copy': 'a' }, steps: [pack(), drop('v/copy', `${PACK}/side/a`)] },
  `done\n${PLAIN}\n${PACK}`,
);
story(
  'and stops the packing otherwise',
  { files: { ...files, 'v/copy': 'other' }, steps: [pack(), drop('v/copy', `${PACK}/side/a`)] },
  `skipped: v/copy stays, since ${PACK}/side/a is gone\n${PLAIN}\nv/copy = other`,
);
story(
  'a twin outside the pack is looked for outside it',
  { files: { ...files, 'v/a': 'a' }, steps: [write('v/b', 'b'), pack(), drop('p/side/a', 'v/s.tar.bx/side/a')] },
  `skipped: p/side/a stays, since v/s.tar.bx/side/a is gone\n${PLAIN}\nv/a = a`,
);
story(
  'a note describes its own pack, not another that the action makes',
  { files, before: packedThen({}), steps: [pack({ path: 'v/t.tar.br' }), { ...describe, pack: 'v/lost.tar.br' }] },
  `failed: ENOENT: no such file or directory, open 'v/lost.tar.br'\n${PLAIN}\n${PACK}`,
);
story('a lost note is written again', { files, before: packed, steps: [describe] }, `done\n${NOTE}\n${PACK}`);

const factsOf = (bench) => digestOf(readerOf(TEXT).read(bench.path(TEXT)));
for (const [what, guard, outcome, readings] of [
  ['are checked by packing itself', (bench) => ({ path: TEXT, digest: factsOf(bench) }), 'done', 3],
  ['stop it if they differ', () => ({ path: TEXT, digest: 'other' }), 'skipped', 4],
  ['of another file are read there', (bench) => ({ path: 'p/side/a', digest: factsOf(bench) }), 'skipped', 3],
]) {
  test(
    `the planned facts ${what}`,
    onBench(async (bench) => {
      bench.put(files);
      const actions = bench.plan([{ steps: [pack()], guards: [{ check: 'facts', ...guard(bench) }] }]);
      let opened = 0;
      const count = ({ name, path }) => void (opened += name === 'open' && path === bench.path(TEXT));
      assert.equal([(await bench.run(actions, count)).results[0].outcome, opened], [outcome, readings]);
    }),
  );
}

test(
  'facts that are as planned let an action go on, and those of a draft that was made ahead are not read again',
  onBench(async (bench) => {
    const guarded = (_, path) => ({
      guards: [{ check: 'facts', path, digest: digestOf(readerOf(path).read(bench.path(path))) }],
    });
    const packs = sessionsOf(bench, [4, 4], guarded);
    let opened = 0;
    const count = ({ name, path }) => void (opened += name === 'open' && path === bench.path(TEXT));
    const { results } = await bench.run([...bench.plan([guarded(0, `p/${uuidOf(1)}.jsonl`)]), ...packs], count);
    assert.equal([opened, ...results.map(({ outcome }) => outcome)], [3, 'done', 'done', 'done']);
  }),
);

test(
  'the result has the size of the pack and its note',
  onBench(async (bench) => {
    bench.put(files);
    const { results } = await bench.run(bench.plan([{ steps: [...packing, write('v/b', 'b')] }, {}]));
    const size = fs.statSync(bench.path(PACK)).size + fs.statSync(bench.path(NOTE)).size;
    assert.equal([results[0].packBytes, 'packBytes' in results[1]], [size, false]);
  }),
);

story(
  'unpacking gives every file back',
  { files, before: packed, steps: [textOut, sideOut, unpack] },
  `done\n${PLAIN}`,
);
story(
  'a pack stays while one of its files is nowhere else',
  { files, before: packed, steps: [textOut, unpack] },
  `skipped: ${PACK} stays, since it has something that p/side/a has not\n${PACK}`,
);
story(
  'or has other bytes there',
  { files, before: packedThen({ 'p/side/a': 'A' }), steps: [unpack] },
  `skipped: ${PACK} stays, since it has something that p/side/a has not
   ${TEXT} = ${LINE}
   p/side/a = A
   ${PACK}`,
);
story(
  'or only its start is copied out',
  { files, before: packed, steps: [{ ...textOut, prefix: { size: 2, mtimeMs: 0 } }, sideOut, unpack] },
  `skipped: ${PACK} stays, since it has something that ${TEXT} has not\n${PACK}`,
);
story(
  'or is in none of the trees',
  { files, before: packedThen({}), steps: [{ ...unpack, trees: [tree(TEXT)] }] },
  `skipped: ${PACK} stays, since it has something that /side/a has not\n${PLAIN}\n${PACK}`,
);
story(
  'it goes when the trees have all that it has, and more',
  { files, before: packedThen({ 'p/side/a': 'a and more' }), steps: [erase('p/none'), unpack] },
  `done\n${TEXT} = ${LINE}\np/side/a = a and more`,
);
story(
  'what a pack lacks is not copied',
  { files, before: packed, steps: [copy(`${PACK}/other`, 'p/other')] },
  `skipped: ${PACK}/other is gone\n${PACK}`,
);
story(
  'a file that the disk garbles on its way out of a pack is not placed',
  {
    files,
    before: packed,
    steps: [sideOut],
    on: { 'fsync p/.*new/a': (_, { path }) => fs.writeFileSync(path, 'A') },
  },
  `failed: the copy of ${PACK}/side/a differs from it\n${PACK}`,
);

const COPY = 'p/s.tar.br';
const keeping = copy(PACK, COPY, { keeps: [NAME] });
test(
  'a pack that is copied with only some of its items has no others in its index, and is synced and checked',
  onBench(async (bench) => {
    bench.put(files);
    packed(bench);
    const [reports, calls] = [[], []];
    bench.options.progress = (_, done) => reports.push(done);
    const listen = ({ name, path }) => void (path.endsWith('.new') && calls.push(name));
    const { results } = await bench.run(bench.plan([{ steps: [keeping], bytes: MiB }]), listen);
    assert.equal(
      [results[0].outcome, openPack(bench.path(COPY)).index.entries.map(({ name }) => name)],
      ['done', [NAME]],
    );
    assert.equal(reports.slice(-2), [fs.statSync(bench.path(COPY)).size, MiB]);
    assert.match(calls.join(' '), /fsync close .*read/);
  }),
);
story(
  'such a copy is taken back while its source is there',
  { files, before: packed, steps: [keeping], on: { 'log outcome': DEATH } },
  `${TAKEN_BACK}\n${PACK}`,
);
story(
  'and stays once that is gone',
  { files, before: packed, steps: [keeping], on: { 'log outcome': DEATH }, then: { before: { [PACK]: GONE } } },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: ${COPY} holds work that is nowhere else.
   ${COPY}`,
);

const flipFirstBit = (bench) => {
  const bytes = fs.readFileSync(bench.path(PACK));
  bytes[0] ^= 1;
  bench.write(PACK, bytes);
};
story(
  'not even a folder comes out of a damaged pack',
  {
    files: { [TEXT]: '', 'p/side': FOLDER },
    before: (bench) => [packed, flipFirstBit].forEach((step) => step(bench)),
    steps: [sideOut],
  },
  `failed: ${PACK} is damaged\n${PACK}`,
);

test(
  'links, empty folders, modes and mtimes come out of a pack as they went in',
  onBench(async (bench) => {
    bench.put({ ...files, 'p/side/link': linkTo('p/nowhere'), 'p/side/empty': FOLDER }, 10);
    const paths = ['p/side', 'p/side/a', 'p/side/link', 'p/side/empty'].map((path) => bench.path(path));
    for (const path of paths) fs.lutimesSync(path, 1e9, 1e9);
    for (const path of [paths[1], paths[3]]) fs.chmodSync(path, 0o750);
    const state = () => [bench.listing(), paths.map((path) => [fs.lstatSync(path).mode, fs.lstatSync(path).mtimeMs])];
    const before = state();
    await bench.run(bench.plan([{ steps: packing }, { steps: [textOut, sideOut, unpack, erase(NOTE)] }]));
    assert.equal(state(), before);
  }),
);

/** The steps that salvage those files of the pack, which has lost its last byte. */
function salvaging(bench, names) {
  const path = bench.path(PACK);
  fs.truncateSync(path, fs.statSync(path).size - 1);
  const saved = remainsOf(path, () => false).files;
  return names.map((name, at) => {
    const { offset, size, digest } = saved.find((it) => it.name === name);
    return { ...write(`q/${at}`, ''), digest, salvaged: { pack: path, offset, size } };
  });
}

test(
  'a salvage reads a pack once for files in its order, and again for an earlier one',
  onBench(async (bench) => {
    bench.put({ ...files, 'p/side/b': 'b', 'p/side/c': '' });
    packed(bench);
    const steps = salvaging(bench, ['side/a', 'side/b', 'side/c', 'side/c', NAME]);
    let opened = 0;
    await bench.run(
      bench.plan([{ steps }]),
      ({ name, path }) => void (opened += name === 'open' && path.endsWith(PACK)),
    );
    assert.equal([opened, ...bench.listing()], [4, 'q/0 = a', 'q/1 = b', 'q/2 = ', 'q/3 = ', `q/4 = ${LINE}`, PACK]);
  }),
);

test(
  'a salvage writes nothing but what was planned, and takes each file from its own pack',
  onBench(async (bench) => {
    bench.put(files);
    packed(bench);
    const [text, side] = salvaging(bench, [NAME, 'side/a']);
    const other = { ...side, salvaged: { ...side.salvaged, pack: bench.write('v/t.tar.br', 'no pack') } };
    const { results } = await bench.run(bench.plan([{ steps: [text] }, { steps: [other] }]));
    assert.equal(
      results.map(({ outcome, detail = outcome }) => bench.shorten(detail)),
      ['done', 'q/.-2-0.new differs from what was planned'],
    );
    assert.not(bench.exists('q/1'));
  }),
);

const crash = (before) => ({ on: { 'log outcome': DEATH }, then: { before } });
story('packing that is cut short is taken back', { files, steps: packing, ...crash() }, `${TAKEN_BACK}\n${PLAIN}`);
story(
  'but a pack stays once it has the only copy of a file',
  { files, steps: [pack()], ...crash({ 'p/side/a': GONE }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: ${PACK} holds work that is nowhere else.
   ${TEXT} = ${LINE}
   p/side/
   ${PACK}`,
);
story(
  'unpacking that is cut short is taken back',
  { files, before: packed, steps: [textOut, sideOut, unpack], ...crash() },
  `${TAKEN_BACK}\n${PACK}`,
);
story(
  'a note that was written anew meanwhile takes the place of the erased one',
  { files: { [NOTE]: 'old' }, steps: [erase(NOTE, { describes: PACK })], ...crash({ [NOTE]: 'new' }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: ${NOTE} was made anew.
   ${NOTE}`,
);

/** An action for each size that packs one session. The sizes are only claimed: the files are small. */
function sessionsOf(bench, sizes, more = () => ({})) {
  return bench.plan(
    sizes.map((size, at) => {
      const [path, made] = [`p/${uuidOf(at)}.jsonl`, `v/${at}/s.tar.br`];
      bench.write(path, `${LINE}\n`, 10);
      const steps = [
        pack({ path: made, trees: [tree(path, { stamp: true })] }),
        drop(path, `${made}/${path.slice(2)}`),
      ];
      return { bytes: size * MiB, steps, ...more(at, path) };
    }),
  );
}

/** Runs the actions, and tells in which order each pack was drafted (d) and placed (p). */
async function orderOf(bench, actions, hook = () => undefined) {
  const events = [];
  const { results } = await bench.run(actions, (call) => {
    const [, folder] = /\/v\/(\d+)\/[^/]+\.new\.tar\.br$/.exec(call.path) ?? [];
    if (folder && call.changes && /^(?:open|link)$/.test(call.name)) events.push((call.to ? 'p' : 'd') + folder);
    hook(call);
  });
  return [events.join(' '), ...results.map(({ outcome, detail }) => bench.shorten(detail ?? outcome))];
}

for (const [what, sizes, order] of [
  ['8 MiB of packs are drafted ahead, the largest first', [2, 5, 1], 'd1 d0 d2 p0 p1 p2'],
  ['less is not worth the threads', [2, 5], 'd0 p0 d1 p1'],
]) {
  test(
    what,
    onBench(async (bench) => {
      assert.equal(await orderOf(bench, sessionsOf(bench, sizes)), [order, ...sizes.map(() => 'done')]);
    }),
  );
}

test(
  'a single pack is made in its turn, where it shows progress as it grows',
  onBench(async (bench) => {
    const reports = [];
    bench.options.progress = (_, done) => reports.push(done);
    await bench.run(sessionsOf(bench, [8]));
    assert.equal(reports, [LINE.length + 1, 8 * MiB]);
  }),
);

test(
  'each draft that is made ahead shows as progress',
  onBench(async (bench) => {
    const reports = [];
    bench.options.progress = (_, done) => reports.push(done / MiB);
    await bench.run(sessionsOf(bench, [2, 5, 1]));
    assert.equal([...new Set(reports)], [0, 5, 7, 8]);
  }),
);

const whenLogged = (act) => {
  let hasActed = false;
  return ({ data }) => void (!hasActed && (hasActed = String(data).includes('"intent"')) && act());
};
const SECOND = `p/${uuidOf(1)}.jsonl`;

for (const [what, more, meddle, why] of [
  ['has changed since the plan', {}, (bench) => bench.write(SECOND, 'new'), `${SECOND} has changed`],
  ['is for a disk that is gone', { guards: [{ check: 'exists', path: 'v/marker' }] }, () => 0, 'v/marker is gone'],
  ['would go through a link', {}, (bench) => bench.symlink('q', 'v/1'), 'v/1 leads through a symbolic link'],
  ['is refused', { steps: [pack({ path: 'v/1/s.tar.br' }), write(TEXT, '')] }, () => 0, `${TEXT} is in the way`],
]) {
  test(
    `no draft is made ahead for a session that ${what}`,
    onBench(async (bench) => {
      bench.mkdir('q');
      bench.put(files);
      const actions = sessionsOf(bench, [4, 0, 4], (at) => (at === 1 ? more : {}));
      if (more.steps) actions.unshift(...actions.splice(1, 1));
      const [order, ...ends] = await orderOf(
        bench,
        actions,
        whenLogged(() => meddle(bench)),
      );
      assert.equal([order, ends.filter((end) => end !== 'done')], ['d0 d2 p0 p2', [why]]);
    }),
  );
}

test(
  'a draft that fails ahead is made again in its turn',
  onBench(async (bench) => {
    let hasFailed = false;
    const failOnce = ({ name, path }) => {
      if (hasFailed || name !== 'fsync' || !path.includes('/v/1/')) return;
      hasFailed = true;
      throw systemError('EIO', name);
    };
    assert.equal(await orderOf(bench, sessionsOf(bench, [4, 4]), failOnce), ['d0 d1 p0 d1 p1', 'done', 'done']);
  }),
);

for (const [what, meddle, why] of [
  ['is written to', (bench) => fs.appendFileSync(bench.path(SECOND), 'late'), `${SECOND} has changed`],
  ['loses its disk', (bench) => bench.remove('v/marker'), 'v/marker is gone'],
]) {
  test(
    `a session that ${what} after its draft was made ahead stays, and the draft goes`,
    onBench(async (bench) => {
      bench.put({ 'v/marker': '' });
      const guards = [{ check: 'exists', path: 'v/marker' }];
      const actions = sessionsOf(bench, [4, 4], (at) => ({ guards: at === 1 ? guards : [] }));
      const hook = ({ name, to }) => name === 'link' && to.includes('/v/0/') && meddle(bench);
      assert.equal(await orderOf(bench, actions, hook), ['d0 d1 p0', 'done', why]);
      assert.equal([bench.exists(SECOND), bench.exists('v/1')], [true, false]);
    }),
  );
}

test(
  'other guards wait for the turn of their action',
  onBench(async (bench) => {
    const guards = [{ check: 'holds', holder: 'v/late', of: 'p/late' }];
    const actions = sessionsOf(bench, [4, 4], (at) => ({ guards: at === 1 ? guards : [] }));
    const hook = ({ name }) => name === 'link' && bench.put({ 'p/late': 'x', 'v/late': 'x' });
    assert.equal(await orderOf(bench, actions, hook), ['d0 d1 p0 p1', 'done', 'done']);
  }),
);

test(
  'a pack is drafted only once all that comes before it in its batch is done',
  onBench(async (bench) => {
    const [first, ...packs] = [...bench.plan([{ steps: [write('v/marker', '')] }]), ...sessionsOf(bench, [4, 4])];
    for (const action of packs) action.needs.push(first);
    assert.equal(await orderOf(bench, [first, ...packs]), ['d0 d1 p0 p1', 'done', 'done', 'done']);
  }),
);

for (const [what, free, sizes, batches] of [
  ['has no more than 512 MiB', 2000, [200, 312, 1], [2, 1]],
  ['has no more than would fit unpacked', 3, [1, 2, 1, 4], [2, 1, 1]],
  ['has one, where the disk does not say what fits', undefined, [1, 1], [1, 1]],
]) {
  test(
    `a batch of packs ${what}`,
    onBench(async (bench) => {
      const actions = sessionsOf(bench, sizes);
      const guards = [{ check: 'exists', path: bench.path('v/marker') }];
      await bench.withFreeSpace(free && free * MiB, () => bench.run(actions.map((it) => ({ ...it, guards }))));
      const kinds = bench.read('state/audit/000001.jsonl').match(/(?<="record":")\w/g);
      assert.equal(
        kinds
          .join('')
          .match(/i+/g)
          .map(({ length }) => length),
        batches,
      );
    }),
  );
}

test(
  'a pack of random bytes in many frames comes back whole',
  onBench(async (bench) => {
    const [bytes, reports] = [randomBytes(2.5 * MiB), []];
    bench.put(files);
    bench.write('p/side/a', bytes);
    bench.options.progress = (_, done) => reports.push(Math.floor(done / MiB));
    const [first, second] = [packing, [textOut, sideOut, unpack]].map((steps) => ({ steps, bytes: 3 * MiB }));
    await bench.run(bench.plan([first, second]));
    assert.ok(bytes.equals(fs.readFileSync(bench.path('p/side/a'))));
    assert.equal([...new Set(reports)], [0, 1, 2, 3, 4, 5, 6]);
  }),
);

test.run();
