// What a run leaves besides its changes and its log: trash manifests, holds and caches.
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { mountInTheWay } from '../../src/executor/checks-before-logging.js';
import { recover } from '../../src/executor/recovery.js';
import { Cache } from '../../src/system/cache.js';
import { uuidOf } from '../support/transcripts.js';
import { onBench } from './bench.js';
import { dieWhen, isOutcome } from './hooks.js';
import { copy, erase, trash, write } from './story.js';

test(
  'a trash entry says what it is and where each path came from, under names that fit',
  onBench(async (bench) => {
    const [whole, long] = [120, 121].map((length) => `p/${'é'.repeat(length)}`);
    bench.put({ [whole]: 'a', [long]: 'b' });
    bench.options.folders = { own: bench.path('p'), other: bench.path('q') };
    await bench.run(bench.plan([{ steps: [trash(whole), trash(long)], rule: 'old', bytes: 2 }]));
    const [run] = fs.readdirSync(bench.path('t'));
    const { action, rule, bytes, keptFor, paths, folders } = JSON.parse(bench.read(`t/${run}/000001/entry.json`));
    assert.equal([action, rule, bytes, keptFor, folders], ['prune', 'old', 2, 1, { own: bench.path('p') }]);
    assert.equal(paths, [
      { from: bench.path(whole), stored: `1-${'é'.repeat(120)}` },
      { from: bench.path(long), stored: `2-${'é'.repeat(60)}` },
    ]);
  }),
);

test(
  'only what is done is held, and a plan by its folder, since its name has words of the prompt',
  onBench(async (bench) => {
    bench.options.places = {
      stateDir: bench.path('state'),
      cacheDir: bench.path('cache'),
      dataDir: bench.path('state'),
      home: bench.dir,
    };
    await bench.run(
      bench.plan([
        { holds: ['a', bench.path('p/plans/wombat.md')] },
        { holds: ['b'], allowsPacking: true },
        { allowsPacking: true },
        { holds: ['c'], guards: [{ check: 'exists', path: 'v/marker' }] },
      ]),
    );
    const [text] = Object.entries(bench.snapshot('state')).flatMap(([path, it]) =>
      path.endsWith('/holds.json') ? it : [],
    );
    const { restored, packable } = JSON.parse(text);
    assert.equal([Object.keys(restored), packable], [['a', bench.path('p/plans'), 'b'], ['b']]);
  }),
);

test(
  'the cache forgets a transcript that goes or has changed, and keeps one that is only copied over',
  onBench(async (bench) => {
    const names = [0, 1, 2].map((at) => `${uuidOf(at)}.jsonl`);
    const [gone, changed, copied] = names.map((name) => `p/${name}`);
    bench.put({ [gone]: '', [changed]: '' });
    const facts = () => new Cache(bench.path('cache/facts'));
    const filled = facts();
    for (const name of names) filled.set(bench.path('p'), name, 'a title');
    filled.save();
    const guards = [{ check: 'facts', path: changed, digest: 'other' }];
    await bench.run(bench.plan([{ steps: [copy(gone, copied), erase(gone)] }, { guards }]));
    assert.equal(
      names.map((name) => facts().get(bench.path('p'), name)),
      [undefined, undefined, 'a title'],
    );
  }),
);

test(
  'an action whose profile is no longer known waits',
  onBench(async (bench) => {
    await bench.run(bench.plan([{ steps: [write('p/a', 'a')] }]), dieWhen(isOutcome)).catch(() => undefined);
    const unplaced = (run) => ({ ...run, actions: run.actions.map((it) => ({ ...it, unplaced: 'p/a' })) });
    const { notices } = await recover({ stateDir: bench.path('state') }, unplaced);
    assert.match(notices.at(-1).message, 'p/a is in no profile that is known today');
    assert.ok(bench.exists('p/a'));
  }),
);

test('a mount point stops only a step that would take it away', () => {
  const mounts = ['/', '/p', '/p/a/x'].map((point) => ({ point }));
  assert.is(mountInTheWay([copy('/p/a', '/v/a'), erase('/p/b')], mounts), undefined);
  assert.is(mountInTheWay([erase('/p/b'), erase('/p/a')], mounts), '/p/a/x is a mount point; unmount it first');
});

test.run();
