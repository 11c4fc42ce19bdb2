// What each step checks before it takes anything away.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { uuidOf } from '../support/transcripts.js';
import { FIFO, FOLDER, GONE, linkTo, onBench, sameAs } from './bench.js';
import { copy, drop, erase, move, period, story, touch, trash, write } from './story.js';

const files = { 'p/a': 'work' };
const digest = createHash('sha256').update('work').digest('hex');
const afterThePlan = (changes) => ({ 'log intent': changes });
/** A check that comes too late would let the file leave its place for a moment. */
const NO_RENAME = { 'rename p/.*': {} };

story('a copy of what has gone is skipped', { steps: [copy('p/a', 'v/a')] }, `skipped: p/a is gone`);
story(
  'so is a move',
  { files, steps: [move('p/a', 'v/a')], on: afterThePlan({ 'p/a': GONE }) },
  `skipped: p/a is gone`,
);
story('also one into a profile', { steps: [move('v/a', 'p/a')] }, `skipped: v/a is gone`);
story(
  'removing what has gone is done',
  { steps: [erase('p/a'), drop('p/b', 'v/b', { was: { size: 1 } }), touch('p/c')] },
  `done`,
);
story(
  'what appears there meanwhile is not removed',
  { steps: [write('p/b', 'new'), erase('p/a')], on: { 'link .* p/b': { 'p/a': 'work' } } },
  `done
   p/a = work
   p/b = new`,
);
story(
  'a stamp that differs stops a removal',
  { files, steps: [erase('p/a', { stamp: true })], on: afterThePlan({ 'p/a': 'WORK' }) },
  `skipped: p/a has changed
   p/a = WORK`,
);
story(
  'and so does a tree that has gone',
  { files, steps: [erase('p/a', { stamp: true })], on: afterThePlan({ 'p/a': GONE }) },
  `skipped: p/a has changed`,
);
story(
  'a change while others are copied is seen before anything moves',
  {
    files,
    steps: [write('v/b', 'new'), erase('p/a')],
    on: { 'fsync v/.-1-0.new': { 'p/a': 'more work' }, ...NO_RENAME },
  },
  `skipped: p/a has changed
   no call to rename p/.*
   p/a = more work`,
);
story(
  'a digest that fits lets a file go',
  { files, steps: [trash('p/a', { digest })] },
  `done
   t/run/000001/1-a = work
   t/run/000001/entry.json`,
);
story(
  'one that differs does not',
  { files: { 'p/a': 'WORK' }, steps: [trash('p/a', { digest })] },
  `skipped: p/a has changed
   p/a = WORK`,
);
story(
  'nor is a folder that file',
  { files: { 'p/a/x': 'work' }, steps: [erase('p/a', { digest })] },
  `skipped: p/a has changed
   p/a/x = work`,
);

const dropping = (name, files, expected) => story(name, { files, steps: [drop('p/a', 'v/a')] }, expected);
dropping(
  'a file goes for a twin that has more',
  { ...files, 'v/a': 'work and more' },
  `done
   v/a = work and more`,
);
dropping(
  'and for a hard link',
  { ...files, 'v/a': sameAs('p/a') },
  `done
   v/a = work`,
);
dropping(
  'not for one that has less',
  { ...files, 'v/a': 'wor' },
  `skipped: p/a holds something that v/a does not
   p/a = work
   v/a = wor`,
);
dropping(
  'nor for a symbolic link to it',
  { ...files, 'v/a': linkTo('p/a') },
  `skipped: p/a holds something that v/a does not
   p/a = work
   v/a → p/a`,
);
dropping(
  'nor for itself behind a linked folder',
  { ...files, v: linkTo('p') },
  `skipped: p/a holds something that v/a does not
   p/a = work
   v → p`,
);
dropping(
  'nor for a FIFO',
  { ...files, 'v/a': FIFO },
  `skipped: p/a holds something that v/a does not
   p/a = work
   v/a`,
);
dropping(
  'unless it is empty',
  { 'p/a': '', 'v/a': FIFO },
  `done
   v/a`,
);
dropping(
  'a folder goes only if every file has its twin',
  { 'p/a/x': 'x', 'p/a/y': '', 'v/a/x': 'x' },
  `skipped: p/a holds something that v/a does not
   p/a/x = x
   p/a/y =
   v/a/x = x`,
);
dropping(
  'an empty folder needs one too',
  { 'p/a': FOLDER },
  `skipped: p/a stays, since v/a is gone
   p/a/`,
);
dropping(
  'a FIFO in it needs none',
  { 'p/a/x': 'x', 'p/a/y': FIFO, 'v/a/x': 'x' },
  `done
   v/a/x = x`,
);
story(
  'a hard link in the same folder is a twin',
  { files: { ...files, 'p/b': sameAs('p/a') }, steps: [drop('p/a', 'p/b')] },
  `done
   p/b = work`,
);
story(
  'a file that has grown is not dropped, since undo would cut it short',
  { files: { ...files, 'v/a': 'work' }, steps: [drop('p/a', 'v/a', { was: { size: 3 } })] },
  `skipped: p/a has changed
   p/a = work
   v/a = work`,
);

const [HERE, THERE] = ['p', 'v'].map((store) => `${store}/${uuidOf(0)}.jsonl`);
story(
  'the same messages in other bytes are no twin',
  { files: { [HERE]: '{"uuid":"1","x":1}\n', [THERE]: '{"uuid":"1","x":2}\n' }, steps: [drop(HERE, THERE)] },
  `skipped: ${HERE} holds something that ${THERE} does not
   ${HERE} = {"uuid":"1","x":1}
   ${THERE} = {"uuid":"1","x":2}`,
);

story(
  'a copy never replaces a file',
  { files: { ...files, 'v/a': 'other' }, steps: [copy('p/a', 'v/a')] },
  `skipped: v/a is in the way
   p/a = work
   v/a = other`,
);
story(
  'not even an equal one that comes after the plan, which is not taken for its work',
  { files, steps: [copy('p/a', 'v/a')], on: { ...afterThePlan({ 'v/a': 'work' }), 'open v/.*new': {} } },
  `skipped: v/a is in the way
   no call to open v/.*new
   p/a = work
   v/a = work`,
);
story(
  'nor one that comes while it copies',
  {
    files: { ...files, 'p/b': 'b' },
    steps: [erase('p/b'), copy('p/a', 'v/a')],
    on: { 'fsync v/.*new': { 'v/a': 'work' }, ...NO_RENAME },
  },
  `skipped: v/a is in the way
   no call to rename p/.*
   p/a = work
   p/b = b
   v/a = work`,
);
story(
  'nor one that comes in the last instant',
  { files, steps: [copy('p/a', 'v/a')], on: { 'link .* v/a': { 'v/a': 'work' } } },
  `skipped: v/a is in the way
   p/a = work
   v/a = work`,
);
story(
  'what an earlier step only read is still in the way',
  {
    files: { ...files, 'p/b': 'b' },
    steps: [copy('p/a', 'v/a'), touch('p/b'), copy('p/a', 'p/b')],
    on: { 'link .*': {} },
  },
  `skipped: p/b is in the way
   no call to link .*
   p/a = work
   p/b = b`,
);
story(
  'a folder does not replace one that comes in the last instant',
  { files: { 'v/a/x': 'work' }, steps: [move('v/a', 'p/a')], on: { 'rename v/a p/a': { 'p/a/y': 'other' } } },
  `skipped: p/a is in the way
   p/a/y = other
   v/a/x = work`,
);
story(
  'nor does a file that moves into a profile',
  {
    files: { 'v/a': 'work' },
    steps: [move('v/a', 'p/a.bak')],
    on: { '(link|rename) v/a p/a.bak': { 'p/a.bak': 'other' } },
  },
  `skipped: p/a.bak is in the way
   p/a.bak = other
   v/a = work`,
);
story(
  "a profile's projects are its own, wherever they are",
  {
    files: { 'v/a': 'work' },
    steps: [move('v/a', 'shared/a')],
    on: { '(link|rename) v/a shared/a': { 'shared/a': 'other' } },
  },
  `skipped: shared/a is in the way
   shared/a = other
   v/a = work`,
);
story(
  'what has arrived in a profile may be written to at once',
  { files: { 'v/a': 'work' }, steps: [move('v/a', 'p/a')], on: { 'unlink v/a': { 'p/a': 'work and more' } } },
  `done
   p/a = work and more`,
);
story(
  'a transcript that changes as it is retired comes back',
  { files, steps: [move('p/a', 'p/a.bak')], on: { 'link p/a p/a.bak': { 'p/a': 'work and more' } } },
  `skipped: p/a has changed
   p/a = work and more`,
);
story(
  'so does one that changes as it goes to the vault',
  { files, steps: [move('p/a', 'v/a')], on: { 'rename p/a v/a': { 'p/a': 'work and more' } } },
  `skipped: p/a has changed
   p/a = work and more`,
);
story(
  'a rename between two mounts becomes a copy',
  { files, steps: [move('p/a', 'v/a')], on: { 'rename p/a v/a': 'EXDEV' } },
  `done
   v/a = work`,
);
story(
  'any other error does not',
  { files, steps: [move('p/a', 'v/a')], on: { 'rename p/a v/a': 'EIO' } },
  `failed: EIO: injected, rename
   p/a = work`,
);
story(
  'a source that goes just then is not copied',
  { files, steps: [move('p/a', 'v/a')], on: { 'rename p/a v/a': [{ 'p/a': GONE }, 'EXDEV'] } },
  `skipped: p/a is gone`,
);
story(
  'a folder that cannot be listed just then is not copied in part',
  {
    files: { 'p/a/x/y': 'work' },
    steps: [move('p/a', 'v/a')],
    on: { 'rename p/a v/a': 'EXDEV', 'readdir p/a/x': 'EIO' },
  },
  `failed: p/a/x cannot be listed (EIO)
   p/a/x/y = work`,
);
story(
  'a move to another disk copies before anything is taken away',
  {
    files: { ...files, 'p/b': 'b' },
    disks: ['v'],
    steps: [erase('p/b'), move('p/a', 'v/a')],
    on: { 'writeFile v/.*': 'EIO', ...NO_RENAME },
  },
  `failed: EIO: injected, writeFile
   no call to rename p/.*
   p/a = work
   p/b = b`,
);
story(
  'a symbolic link is copied as one',
  { files: { 'p/a': linkTo('p/b') }, steps: [copy('p/a', 'v/a', { link: true })], on: { 'symlink .*': {} } },
  `done
   p/a → p/b
   v/a → p/b`,
);
story(
  'a link that fails for another cause is a failure',
  { files, steps: [copy('p/a', 'v/a', { link: true })], on: { 'link p/a .*': 'EIO' } },
  `failed: EIO: injected, link
   p/a = work`,
);
story(
  'a disk without modes gets its copy',
  {
    files: { 'p/a/x': 'x' },
    disks: ['v'],
    steps: [move('p/a', 'v/a')],
    on: { 'fchmod .*': 'EPERM', 'chmod .*': 'EPERM' },
  },
  `done
   v/a/x = x`,
);
story(
  'a part of a file is copied',
  { files, steps: [copy('p/a', 'v/a', { prefix: { size: 2, mtimeMs: 0 } })] },
  `done
   p/a = work
   v/a = wo`,
);
story(
  'but not one that it lacks',
  { files, steps: [copy('p/a', 'v/a', { prefix: { size: 5, mtimeMs: 0 } })] },
  `skipped: p/a became shorter
   p/a = work`,
);
story(
  'a copy is not written through a link in the place of its draft',
  {
    files: { ...files, 'p/b': 'other' },
    steps: [copy('p/a', 'v/a')],
    on: { 'open v/.*new': (bench, { path }) => bench.symlink('p/b', path) },
  },
  `failed: EEXIST: file already exists, open 'v/.-1-0.new'
   p/a = work
   p/b = other`,
);

const settings = (text) => ({ 'p/settings.json': text });
story(
  'settings keep every other byte, and their owner if they can',
  { files: settings('{"é":1}'), steps: [period(null, '9')], on: { 'chown .*': 'EPERM' } },
  `done
   p/settings.json = {"cleanupPeriodDays": 9,"é":1}`,
);
story(
  'settings that are no longer JSON are left alone',
  { files: settings('{'), steps: [period(null, '9')] },
  `skipped: cleanupPeriodDays in p/settings.json has changed
   p/settings.json = {`,
);
story(
  'settings that have become a link stay one',
  { files: { ...settings(linkTo('p/dotfile')), 'p/dotfile': '{}' }, steps: [period(null, '9')] },
  `skipped: p/settings.json has become a link
   p/dotfile = {}
   p/settings.json → p/dotfile`,
);
story(
  'settings are made in a profile that is yet to be made',
  { steps: [period(null, '9', { path: 'q/settings.json' })] },
  `done
   q/settings.json = {"cleanupPeriodDays": 9}`,
);
story(
  'settings that were made for the period go with it',
  { files: settings('{"cleanupPeriodDays": 9}\n'), steps: [period('9', null, { ownFile: true })] },
  `done`,
);
story(
  'unless they have more by now',
  { files: settings('{"cleanupPeriodDays": 9,"a":1}\n'), steps: [period('9', null, { ownFile: true })] },
  `done
   p/settings.json = {"a":1}`,
);
story(
  'or were there before',
  { files: settings('{"cleanupPeriodDays": 9}\n'), steps: [period('9', null)] },
  `done
   p/settings.json = {}`,
);
story(
  'settings that are edited meanwhile are not replaced',
  { files: settings('{}'), steps: [period(null, '9')], on: { 'fsync p/.*new': settings('{"a":1}') } },
  `skipped: p/settings.json is being edited
   p/settings.json = {"a":1}`,
);

story('a tree that is as planned goes', { files, steps: [erase('p/a', { stamp: true })] }, `done`);
story(
  'so does a twin that has its planned size',
  { files: { ...files, 'v/a': 'work' }, steps: [drop('p/a', 'v/a', { was: { size: 4 } })] },
  `done
   v/a = work`,
);
story(
  'one that cannot be listed whole does not',
  { files: { 'p/a/x/y': 'work' }, steps: [erase('p/a')], on: { 'readdir p/a/x': 'EIO' } },
  `failed: p/a/x cannot be listed (EIO)
   p/a/x/y = work`,
);
story(
  'a folder does not replace an empty one that comes in the last instant',
  {
    files: { 'v/a/x': 'work' },
    steps: [write('p/b', 'b'), move('v/a', 'p/a')],
    on: { 'link .* p/b': { 'p/a': FOLDER } },
  },
  `skipped: p/a is in the way
   p/a/
   v/a/x = work`,
);
story(
  'a folder that may not be written to is opened up to be deleted',
  {
    files: { 'p/a/x': 'x' },
    before: (bench) => fs.chmodSync(bench.path('p/a'), 0o500),
    steps: [erase('p/a')],
    on: { 'chmod p/.*old': {} },
  },
  `done`,
);

test(
  'a touch reaches every file and folder of its tree, and no other',
  onBench(async (bench) => {
    bench.put({ 'p/a/x/y': 'y', 'p/b': 'b' }, 10);
    const paths = ['p/a', 'p/a/x', 'p/a/x/y', 'p/b'].map((path) => bench.age(path, 10));
    await bench.run(bench.plan([{ steps: [touch('p/a')] }]));
    assert.equal(
      paths.map((path) => fs.statSync(path).mtimeMs > bench.now - 60_000),
      [true, true, true, false],
    );
  }),
);

story(
  'only folders that are left empty are cleared away, from the inside out',
  { files: { 'p/x/y/a': 'work', 'p/z/b': 'b' }, steps: [erase('p/x/y/a')], vacate: ['p/x', 'p/x/y', 'p/z'] },
  `done
   p/z/b = b`,
);
story(
  'a deletion that fails is tried again by the next run',
  { files, steps: [erase('p/a')], on: { 'unlink p/.*old': 'EIO' } },
  `failed: the space was not freed: EIO: injected, unlink
   ! interrupted | Run 1 was cut short. 0 unfinished actions taken back.`,
);
story(
  'a deletion stops at what the system calls a mount point',
  {
    files: { 'p/a/x/y': 'not ours' },
    steps: [erase('p/a')],
    on: { 'rmdir p/.*old/x': 'EBUSY' },
    then: [],
  },
  `failed: the space was not freed: EBUSY: injected, rmdir
   p/.-1-0.old/x/y = not ours`,
);
story(
  'a folder that may be written to keeps its mode until it is gone',
  { files: { 'p/a/x': 'x' }, steps: [erase('p/a')], on: { 'chmod .*': {} } },
  `done
   no call to chmod .*`,
);

test(
  'a part of a large file ends where it should, and a link keeps a target that is not UTF-8',
  onBench(async (bench) => {
    const [size, target] = [1.5 * 1024 * 1024, Buffer.from([0xe9])];
    bench.write('p/a', Buffer.alloc(2 * size));
    fs.symlinkSync(target, bench.path('p/b'));
    await bench.run(
      bench.plan([{ steps: [copy('p/a', 'v/a', { prefix: { size, mtimeMs: 0 } }), copy('p/b', 'v/b')] }]),
    );
    assert.equal([fs.statSync(bench.path('v/a')).size, fs.readlinkSync(bench.path('v/b'), 'buffer')], [size, target]);
  }),
);

test.run();
