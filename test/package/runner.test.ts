// Each of these makes uvu itself exit 0, or hang.
import { spawnSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT } from '../support/home.js';

const PASSES = "test('a', () => {});";
const [RUN, ONLY] = ['run', 'only'].map((name) => `.${name}(`);

for (const [what, body, last] of [
  ['a passing file', `${PASSES} test${RUN});`, '1 passed, 0 failed'],
  ['a hook that throws', `test.before(() => { throw new Error('x'); }); ${PASSES} test${RUN});`, '0 passed, 1 failed'],
  ['a file that is never run', PASSES, '0 passed, 1 failed'],
  [
    'a second suite that is never run',
    `${PASSES} test${RUN}); const other =${' '}suite('s'); other('b', () => {});`,
    '1 passed, 1 failed',
  ],
  ['a stray only', `test${ONLY}'a', () => {}); test('b', () => {}); test${RUN});`, '1 passed, 1 failed'],
  [
    'a test that never ends',
    `test('a', () => new Promise(() => setInterval(() => {}, 99))); test${RUN});`,
    '0 passed, 1 failed',
  ],
  ['no file at all', undefined, '0 passed, 1 failed'],
]) {
  test(
    `${what} ends in "${last}"`,
    inHome((home) => {
      home.symlink(`${ROOT}/node_modules`, 'node_modules');
      home.write('package.json', '{ "type": "module" }');
      home.mkdir('test');
      if (body) home.write('test/a.test.ts', `import { suite, test } from 'uvu'; void suite; ${body}`);
      const timeout = what.includes('never ends') ? '2' : '120';
      const { status, stdout } = spawnSync(process.execPath, [`${ROOT}/scripts/test.js`, '--timeout', timeout], {
        cwd: home.dir,
        encoding: 'utf8',
      });
      assert.equal([stdout.trimEnd().split('\n').at(-1), status], [last, Number(!last.endsWith(' 0 failed'))]);
    }),
  );
}

test.run();
