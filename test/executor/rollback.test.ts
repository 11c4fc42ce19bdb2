// Taking back single steps, whatever has become of their files.
import * as fs from 'node:fs';
import { test } from 'uvu';
import { FIFO, FOLDER, GONE, linkTo } from './bench.js';
import { always, copy, DEATH, drop, erase, move, period, story, touch, trash, write } from './story.js';

const files = { 'p/a': 'work' };
const safe = { 'v/a': 'work' };
/** All steps are done and the log does not know. Then the files change. */
const crash = (before, on) => ({ on: { 'log outcome': DEATH }, then: { before, on } });
const crashAt = (call, before) => ({ on: { [call]: DEATH }, then: { before } });

story(
  'the folders that an action made go with it',
  { files, steps: [copy('p/a', 'v/x/y/a')], ...crash() },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work`,
);
story(
  'an empty one that was there stays',
  { files: { ...files, 'v/x': FOLDER }, steps: [copy('p/a', 'v/x/y/a')], ...crash() },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work
   v/x/`,
);
story(
  'a file that only equals a waiting draft stays',
  { files, steps: [copy('p/a', 'v/a')], ...crashAt('link .*', safe) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work
   v/a = work`,
);
story(
  'one that is the draft itself goes',
  { files, steps: [copy('p/a', 'v/a')], ...crashAt('unlink v/.*') },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work`,
);
story(
  'a copy with work of its own never leaves its place',
  { files, steps: [copy('p/a', 'v/a')], ...crash({ 'v/a': 'WORK' }, { 'rename .*': {} }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: v/a holds work that is nowhere else.
   no call to rename .*
   p/a = work
   v/a = WORK`,
);
story(
  'a step that was never started is not taken back',
  {
    files,
    steps: [copy('p/a', 'v/b'), move('v/x', 'p/x')],
    before: { 'v/x': 'x' },
    on: { 'link .* v/b': [{ 'p/x': 'x' }, 'EIO'] },
  },
  `failed: EIO: injected, link
   p/a = work
   p/x = x
   v/x = x`,
);
story(
  'nor is an action that stopped at its first check',
  { files, steps: [copy('p/a', 'v/a')], guards: [{ check: 'exists', path: 'v/marker' }], on: { 'log intent': safe } },
  `skipped: v/marker is gone
   p/a = work
   v/a = work`,
);
story(
  'nor a move of what was gone, whatever comes to its destination',
  { steps: [move('p/a', 'v/a')], ...crash(safe) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   v/a = work`,
);
story(
  'nor is the move that found its like in the way',
  { files: { ...safe, 'p/b': 'b' }, steps: [trash('p/b'), move('v/a', 'p/a')], on: { 'link v/a p/a': files } },
  `skipped: p/a is in the way
   p/a = work
   p/b = b
   v/a = work`,
);
story(
  'a copy that is written to as it is withdrawn returns',
  { files, steps: [copy('p/a', 'v/a')], ...crash({}, { 'rename v/a .*': { 'v/a': 'work and more' } }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: v/a holds work that is nowhere else.
   p/a = work
   v/a = work and more`,
);
const behindLink = (folder) => (bench) => {
  fs.renameSync(bench.path(folder), bench.path('q'));
  bench.symlink('q', folder);
};
for (const step of [copy('p/a', 'v/x/a'), move('p/a', 'v/x/a')])
  story(
    `a ${step.op} is not taken back through a link`,
    { files, steps: [step], ...crash(behindLink('v/x')) },
    `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
     ! interrupted | Left as it is: v/x leads through a symbolic link.
     ${step.op === 'copy' ? 'p/a = work\n' : ''}q/a = work
     v/x → q`,
  );
story(
  'a move that fails on its way back is tried again',
  { files, steps: [move('p/a', 'v/a')], on: { 'log outcome': DEATH }, then: [{ on: { 'link v/a p/a': 'EIO' } }, {}] },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: EIO: injected, link.
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work`,
);
story(
  'a deletion that the recovery cannot finish is left to the next, which syncs it',
  {
    files,
    steps: [erase('p/a'), erase('v/none')],
    on: { 'unlink p/.*old': DEATH },
    then: [{ on: { 'unlink p/.*old': 'EIO' } }, { on: { 'unlink p/.*old': {}, 'fsync p': {}, 'fsync v': {} } }],
  },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: EIO: injected, unlink.
   ! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   no call to fsync v`,
);
story(
  'a plan file is found again under its hidden name, though the log does not spell it',
  { files: { 'p/plans/wombat.md': 'plan' }, steps: [erase('p/plans/wombat.md')], ...crash() },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/plans/wombat.md = plan`,
);

const replacing = (first) => ({ files: { 'p/a': 'wo', ...safe }, steps: [first, copy('v/a', 'p/a')] });
const withoutDrafts = (bench) => {
  for (const name of fs.readdirSync(bench.path('p'))) if (name.endsWith('.new')) bench.remove(`p/${name}`);
};
story(
  'a file that was yet to be replaced is not taken for its replacement',
  { ...replacing(drop('p/a', 'v/a')), ...crashAt('open p/.*new') },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = wo
   v/a = work`,
);
story(
  'nor one that was yet to be moved',
  { ...replacing(move('p/a', 'p/a.bak')), ...crashAt('open p/.*new') },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = wo
   v/a = work`,
);
story(
  'nor one that was half moved',
  { ...replacing(move('p/a', 'p/a.bak')), ...crashAt('unlink p/a', withoutDrafts) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = wo
   v/a = work`,
);
story(
  'even with work of its own',
  { ...replacing(move('p/a', 'p/a.bak')), before: { 'p/a': 'other' }, ...crashAt('unlink p/a', withoutDrafts) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = other
   v/a = work`,
);
story(
  'nor one that was half put back',
  { ...replacing(drop('p/a', 'v/a')), on: { 'log outcome': DEATH }, then: [{ on: { 'unlink p/.*old': DEATH } }, {}] },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = wo
   v/a = work`,
);
story(
  'a replacement that holds more is withdrawn',
  { ...replacing(move('p/a', 'p/a.bak')), ...crash() },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = wo
   v/a = work`,
);
story(
  'so is one that holds less',
  { ...replacing(move('p/a', 'p/a.bak')), before: { 'v/a': 'w' }, ...crash() },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = wo
   v/a = w`,
);
story(
  'a step without room has made none for the next',
  {
    files: { 'p/a': 'same', 'p/b': 'same', 'v/c': 'same' },
    steps: [trash('p/a'), move('p/b', 'p/a'), copy('v/c', 'p/b')],
    ...crashAt('open t/.*new'),
  },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = same
   p/b = same
   v/c = same`,
);

story(
  'what was erased is kept beside what was made anew',
  { files, steps: [erase('p/a')], ...crash({ 'p/a': 'other' }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a was made anew; what p/a held before is in p/a.kept-1-0.
   p/a = other
   p/a.kept-1-0 = work`,
);
story(
  'unless that holds all of it',
  { files, steps: [erase('p/a')], ...crash({ 'p/a': 'work and more' }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a was made anew.
   p/a = work and more`,
);
story(
  'or the log does',
  { files, steps: [erase('p/a', { text: 'work' })], ...crash({ 'p/a': 'other' }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a was made anew.
   p/a = other`,
);
story(
  'or its twin',
  { files: { ...files, ...safe }, steps: [drop('p/a', 'v/a')], ...crash({ 'p/a': 'other' }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a was made anew.
   p/a = other
   v/a = work`,
);
story(
  'which is looked at again',
  { files: { ...files, ...safe }, steps: [drop('p/a', 'v/a')], ...crash({ 'p/a': 'other', 'v/a': GONE }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a was made anew; what p/a held before is in p/a.kept-1-0.
   p/a = other
   p/a.kept-1-0 = work`,
);
story(
  'or its copy on another disk',
  { files, disks: ['v'], steps: [move('p/a', 'v/a')], ...crash({ 'p/a': 'other' }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a was made anew.
   p/a = other
   v/a = work`,
);
story(
  'behind an obstacle, what was removed returns and what was brought stays',
  {
    files: { ...files, 'p/b': 'b', 'p/c': 'c', 'p/d': 'd' },
    steps: [trash('p/b'), erase('p/c'), move('p/d', 'v/d'), write('v/e', 'e'), copy('p/a', 'v/a')],
    ...crash({ 'v/a': 'WORK' }),
  },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: v/a holds work that is nowhere else.
   p/a = work
   p/b = b
   p/c = c
   t/run/000001/entry.json
   v/a = WORK
   v/d = d
   v/e = e`,
);

const restoring = { files: safe, steps: [move('v/a', 'p/a')] };
const aged = (seconds) => (bench) => void bench.age('p/a', 10 - seconds / 86_400);
story(
  'what was restored and has grown stays, whatever its mtime',
  { ...restoring, ...crash((bench) => bench.put({ 'p/a': 'work and more' }, 10)) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a has been used since.
   p/a = work and more`,
);
story(
  'an mtime that a disk has rounded is no sign of use',
  { ...restoring, ...crash(aged(1.9)) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   v/a = work`,
);
story(
  'one that differs by more is',
  { ...restoring, ...crash(aged(-2.1)) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a has been used since.
   p/a = work`,
);
story(
  'unless the action itself touched it',
  { ...restoring, steps: [...restoring.steps, write('v/b', 'b'), touch('p/a')], ...crash() },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   v/a = work`,
);
story(
  'an empty folder has no mtime to go by',
  { files: { 'v/a': FOLDER }, steps: restoring.steps, ...crash(aged(-60)) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   v/a/`,
);
story(
  'what was restored and is gone leaves nothing to do',
  { ...restoring, ...crash({ 'p/a': GONE }) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.`,
);
story(
  'it does not return to a folder that is gone',
  { files: { 'v/x/a': 'work' }, steps: [move('v/x/a', 'p/a')], ...crash({ 'v/x': GONE }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: v/x is gone.
   p/a = work`,
);
story(
  'a file in the place of one that was yet to arrive is not its use',
  { ...restoring, disks: ['v'], ...crashAt('link .* p/a', { 'p/a': 'other work' }) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = other work
   v/a = work`,
);
story(
  'from another disk, what has been used stays, without its older self',
  { ...restoring, disks: ['v'], ...crash({ 'p/a': 'work and more' }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a has been used since.
   p/a = work and more`,
);
story(
  'a copy on another disk stays when its source has gone',
  { files, disks: ['v'], steps: [move('p/a', 'v/a')], ...crashAt('rename p/a .*', { 'p/a': GONE }) },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left as it is: p/a is gone, and v/a stays.
   v/a = work`,
);
story(
  'what is in the trash returns even through a link',
  { files: { 'p/x/a': 'work' }, steps: [trash('p/x/a')], ...crash({ 'p/y': FOLDER, 'p/x': linkTo('p/y') }) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/x → p/y
   p/y/a = work`,
);
story(
  'a FIFO that had yet to leave stays',
  { files: { 'p/a': FIFO }, disks: ['v'], steps: [move('p/a', 'v/a')], ...crashAt('rename p/a .*') },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a`,
);

const settings = (text) => ({ 'p/settings.json': text });
story(
  'settings that are no longer JSON stay',
  { files: settings('{}'), steps: [period(null, '9')], ...crash(settings('{')) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/settings.json = {`,
);
story(
  'a draft of settings is not written through when it has become a link',
  {
    files: { ...settings('{}'), ...files },
    steps: [period(null, '9')],
    ...crash((bench) =>
      bench.symlink(
        'p/a',
        `p/.sessionctl-${/"token":"(\w+)"/.exec(bench.read('state/audit/000001.jsonl'))[1]}-1-0.new`,
      ),
    ),
  },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work
   p/settings.json = {}`,
);

story(
  'a failure is logged once it has been taken back for good',
  { files, steps: [erase('p/a'), write('p/b', 'b')], on: { 'link .* p/b': 'EIO', 'fsync p': {}, 'log outcome': {} } },
  `failed: EIO: injected, link
   p/a = work`,
);
story(
  'so is one that met an obstacle, which is reported',
  {
    files,
    steps: [erase('p/a'), write('p/b', 'b')],
    on: { 'link .* p/b': [{ 'p/a': 'other' }, 'EIO'], 'fsync p': {}, 'log outcome': {} },
  },
  `interrupted: EIO: injected, link; then p/a was made anew; what p/a held before is in p/a.kept-1-0
   p/a = other
   p/a.kept-1-0 = work`,
);
story(
  'until a failure is taken back, its paths are left alone and others are not',
  {
    files: { 'p/x/a': 'work', 'p/b': 'b', 'p/c': 'c' },
    actions: [
      { steps: [erase('p/x/a'), write('v/b', 'b')] },
      { steps: [erase('p/b'), erase('p/x')] },
      { steps: [erase('p/c')] },
    ],
    on: { 'link .*': always('EIO') },
  },
  `interrupted: EIO: injected, link; then EIO: injected, link
   skipped: it waits for an interrupted action to be taken back
   done
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/b = b
   p/x/a = work`,
);
story(
  'also by the next run, from above and from below',
  {
    files: { 'p/x/y/a': 'work' },
    steps: [erase('p/x/y')],
    on: { 'log outcome': DEATH },
    then: [
      {
        on: { 'rename .*': always('EIO') },
        actions: [{ steps: [erase('p/x')] }, { steps: [write('p/x/y/b', 'b')] }, { steps: [write('p/x/c', 'c')] }],
      },
      {},
    ],
  },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: EIO: injected, rename.
   skipped: p/x waits for an interrupted action to be taken back
   skipped: p/x/y/b waits for an interrupted action to be taken back
   done
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/x/c = c
   p/x/y/a = work`,
);
story(
  'an earlier action on the same path waits for the later one',
  {
    files,
    actions: [
      { steps: [copy('p/a', 'v/a'), write('v/b', 'b')] },
      { steps: [erase('v/a')] },
      { steps: [write('v/c', 'c')] },
    ],
    on: { 'log outcome': DEATH },
    then: [{ on: { 'link .*': always('EIO') } }, {}],
  },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   ! interrupted | Left for a later run: EIO: injected, link.
   ! interrupted | Left for a later run: a later action has to be taken back first.
   ! interrupted | Run 1 was cut short. 2 unfinished actions taken back.
   p/a = work`,
);
story(
  'an action that was refused is logged as such, and what lies at its paths stays',
  { files: { ...files, ...safe }, steps: [copy('p/a', 'v/a')], ...crash() },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   p/a = work
   v/a = work`,
);
story(
  'what was skipped keeps the folders that it would have cleared away',
  { files: { 'p/x': FOLDER }, steps: [move('p/a', 'v/a')], vacate: ['p/x'], on: { 'log end': DEATH } },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   p/x/`,
);

const unplug = (store) => (bench) => fs.renameSync(bench.path(store), bench.path('unplugged'));
const plugIn = (store) => (bench) => fs.renameSync(bench.path('unplugged'), bench.path(store));
const awayOnce = (store, before = unplug(store)) => ({
  on: { 'log outcome': DEATH },
  then: [{ before }, { before: plugIn(store) }],
});
story(
  'a vault that is away is waited for',
  { files, steps: [move('p/a', 'v/a')], ...awayOnce('v') },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: v is offline.
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work`,
);
story(
  'so are projects on a disk of their own',
  { files: { 'shared/a': 'work' }, steps: [erase('shared/a')], ...awayOnce('shared') },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: shared is offline.
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   shared/a = work`,
);
story(
  'and an empty mount point, which lacks the marker',
  {
    files: { ...files, 'v/marker': '' },
    steps: [move('p/a', 'v/a')],
    ...awayOnce('v', (bench) => {
      unplug('v')(bench);
      bench.mkdir('v');
    }),
  },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: v is offline.
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work
   v/marker =`,
);
story(
  'and the folder of an export',
  { files: { 'e/a': 'work' }, type: 'export', steps: [erase('e/a')], ...awayOnce('e') },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: e is offline.
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   e/a = work`,
);
story(
  'which is known by its marker, if it has one',
  {
    files: { 'e/.sessionctl.json': '' },
    type: 'export',
    steps: [write('e/a', '')],
    ...crash({ 'e/.sessionctl.json': GONE }),
  },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: e is offline.
   e/a =`,
);
story(
  'a disk that the action did not use is not',
  { files, steps: [erase('p/a')], ...awayOnce('v') },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work`,
);
story(
  'nor a marker that it removed itself',
  { files: { 'v/marker': '' }, steps: [erase('v/marker')], ...crash() },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   v/marker =`,
);
story(
  'nor a profile that it was to make',
  { steps: [write('q/a', 'a')], ...crashAt('mkdir q') },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.`,
);
story(
  "nor a profile's projects folder",
  { files: { 'p/projects/a': 'work' }, steps: [trash('p/projects/a')], ...crash({ 'p/projects': GONE }) },
  `! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/projects/a = work`,
);
story(
  'an older run is mentioned again when there is news of it',
  {
    files: { ...files, 'v/b': 'b' },
    actions: [{ steps: [erase('p/a')] }, { steps: [erase('v/b')] }],
    on: { 'log outcome': DEATH },
    then: [
      { before: unplug('v'), on: { 'link .*': 'EIO' }, steps: [write('p/c', 'c')] },
      { on: { 'link .*': 'EIO' } },
      {},
      {},
      { before: plugIn('v') },
    ],
  },
  `! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: v is offline.
   ! interrupted | Left for a later run: EIO: injected, link.
   done
   ! interrupted | Run 1 was cut short. 0 unfinished actions taken back.
   ! interrupted | Left for a later run: v is offline.
   ! interrupted | Left for a later run: EIO: injected, link.
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   ! interrupted | Left for a later run: v is offline.
   ! interrupted | Run 1 was cut short. 1 unfinished action taken back.
   p/a = work
   p/c = c
   v/b = b`,
);

test.run();
