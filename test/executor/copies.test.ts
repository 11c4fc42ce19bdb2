// What a copy keeps, and what is written from a digest alone.
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { renderExport } from '../../src/inventory/exports/markdown-file.js';
import { exchanges, jsonl, uuidOf } from '../support/transcripts.js';
import { FIFO, linkTo, onBench } from './bench.js';
import { copy, move, story, write } from './story.js';

const files = { 'p/a': 'work' };
const steps = [copy('p/a', 'v/a', { link: true })];

story('a link is made where it is asked for', { files, steps }, 'done\np/a = work (linked)\nv/a = work (linked)');
for (const code of ['EXDEV', 'EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK'])
  story(`after ${code} it is a copy`, { files, steps, on: { 'link p/a .*': code } }, 'done\np/a = work\nv/a = work');

story(
  'a file that grows while it is copied is copied as it was',
  { files, steps: [copy('p/a', 'v/a')], on: { 'fsync v/.*new': { 'p/a': 'work and more' } } },
  'done\np/a = work and more\nv/a = work',
);
story('a folder is copied whole, and not by a link', { files: { 'p/a/x': 'x' }, steps }, 'done\np/a/x = x\nv/a/x = x');
story(
  'a FIFO in a folder is left out, and one by itself becomes an empty file',
  { files: { 'p/a/x': FIFO, 'p/b': FIFO }, disks: ['v'], steps: [move('p/a', 'v/a'), move('p/b', 'v/b')] },
  'done\nv/a/\nv/b =',
);

test(
  'files, links and folders keep their access times',
  onBench(async (bench) => {
    bench.put({ 'p/a/x': '', 'p/a/y': linkTo('p/none') });
    const names = ['a', 'a/x', 'a/y'];
    // In the future, where no reading moves it.
    for (const name of names) fs.lutimesSync(bench.path('p', name), 3e9, 1e9);
    const times = [];
    await bench.run(bench.plan([{ steps: [copy('p/a', 'v/a')] }]), ({ name, data }) => {
      if (name.endsWith('utimes')) times.push(data);
    });
    assert.equal(times.length, 3);
    assert.ok(
      times.every((seconds) => 1e9 < seconds && seconds <= 3e9),
      `${times}`,
    );
  }),
);

test(
  'blocks of zeros are not written, wherever they lie',
  onBench(async (bench) => {
    const [data, hole] = [(blocks) => Buffer.alloc(blocks * 4096, 'x'), (blocks) => Buffer.alloc(blocks * 4096)];
    const bytes = Buffer.concat([hole(2), data(3), hole(300), data(1), hole(1), Buffer.alloc(5)]);
    bench.write('p/a', bytes);
    const written = [];
    await bench.run(bench.plan([{ steps: [copy('p/a', 'v/a')] }]), ({ name, path, data }) => {
      if (name === 'writeFile' && path.endsWith('.new')) written.push(data.length);
    });
    assert.equal([written, bytes.equals(fs.readFileSync(bench.path('v/a')))], [[3 * 4096, 4096, 5], true]);
  }),
);

const TEXT = `p/${uuidOf(0)}.jsonl`;
const conversation = (...prompts) => jsonl(exchanges(prompts, { id: uuidOf(0), cwd: '/app', time: 1e12 }));

for (const [what, meddle, end] of [
  ['is written from its transcripts', () => undefined, 'done'],
  [
    'is skipped when the conversation has changed',
    (bench, { name }) => name === 'open' && bench.write(TEXT, conversation('wombat', 'more')),
    'skipped the conversation has changed',
  ],
  [
    'fails when the disk garbles it',
    (_, { name, path }) => name === 'fsync' && fs.appendFileSync(path, '?'),
    'failed v/.-1-0.new differs from what was planned',
  ],
  [
    'is not written through a link in the place of its draft',
    (bench, { name, path }) => name === 'open' && bench.symlink(TEXT, path),
    "failed EEXIST: file already exists, open 'v/.-1-0.new'",
  ],
]) {
  test(
    `an export ${what}`,
    onBench(async (bench) => {
      const conversationOf = [bench.write(TEXT, conversation('wombat'))];
      const { digest } = renderExport('# A title\n', conversationOf);
      const actions = bench.plan([{ steps: [{ ...write('v/a.md', '# A title\n'), conversationOf, digest }] }]);
      const { results } = await bench.run(
        actions,
        (call) => call.changes && call.path.endsWith('.new') && meddle(bench, call),
      );
      const [{ outcome, detail = '' }] = results;
      assert.is(bench.shorten(`${outcome} ${detail}`).trim(), end);
      assert.is(bench.exists('v/a.md') && /^# A title\n.*wombat/s.test(bench.read('v/a.md')), outcome === 'done');
    }),
  );
}

test.run();
