// macOS, with a stand-in for tmutil.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { onMachine } from '../../schedule/machine.js';
import { ROOT, TRASH } from '../../support/home.js';
import { until } from '../../support/tmux.js';

const MAC = { node: ['--import', `${ROOT}/test/support/as-macos.js`] };
const CACHE = '.cache/sessionctl';

test(
  'the cache and the trash are kept out of Time Machine, once, and again when they are made anew',
  onMachine(async (machine) => {
    machine.fake('tmutil', '');
    const excluded = (folder) =>
      until(
        () => machine.exists(`${folder}/.not-in-time-machine`),
        () => folder,
      );
    const [one, two] = [machine.session(), machine.session()];
    machine.ok('sessions -A');
    machine.ok('sessions -A', MAC);
    await excluded(CACHE);
    machine.ok(`clear ${one.id} --yes`, MAC);
    await excluded(TRASH);
    machine.remove(CACHE);
    machine.ok(`clear ${two.id} --yes`, MAC);
    await excluded(CACHE);
    assert.equal(
      machine.calls('tmutil'),
      [CACHE, TRASH, CACHE].map((folder) => ['addexclusion', machine.path(folder)]),
    );
    assert.is(machine.json('trash list').length, 2);
  }),
);

test.run();
