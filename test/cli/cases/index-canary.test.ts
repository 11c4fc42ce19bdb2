// No index keeps a word of a session that has gone, however it went.
import { gunzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, VAULT } from '../../support/home.js';
import { callAndResult } from '../../support/transcripts.js';

const CANARY = 'xylocanary';
const PACK = { name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } };
const OLD = { name: 'old', action: 'prune', match: { archived: true, olderThan: '90d' } };

function indexesOf(home) {
  const files = Object.entries(home.snapshot(`${VAULT}/default/.index`, '.cache/sessionctl/speech'));
  return files
    .map(([path, bytes]) => (path.endsWith('.texts') ? gunzipSync(Buffer.from(bytes, 'latin1')) : bytes))
    .join();
}

function withCanary(home, age) {
  const records = callAndResult('Bash', { command: `echo ${CANARY}` });
  return home.session({ age, project: 'code/secret', prompts: ['first', `the ${CANARY} sings`], records });
}

const byRule = (rule) => (home) => home.policy([PACK, rule]) && home.ok('apply --allow-over-limit');
const WAYS = {
  'clear --permanent': (home, { id }) => assert.not.match(home.ok(['clear', id, '--permanent', '--yes']), 'may quote'),
  'clear of a folder': (home) => home.ok('clear code/secret --all --permanent --yes'),
  'clear, to the trash': (home, { id }) => home.ok(['clear', id, '--yes']),
  'a permanent rule': byRule({ ...OLD, permanent: true }),
  'a rule, to the trash': byRule(OLD),
  'a restore, and the client’s deletion': (home, { id, path }) => home.ok(['restore', id]) && home.remove(path),
  'the pack removed by hand, and a run': (home, { id }) => {
    home.remove(Object.keys(home.snapshot(VAULT)).find((path) => path.endsWith(`${id}.tar.br`)));
    home.run('apply');
  },
};

for (const [way, remove] of Object.entries(WAYS)) {
  test(
    `after ${way}`,
    inHome((home) => {
      const session = withCanary(home, 100);
      const other = home.session({ age: 40, prompts: ['a neighbour'] });
      home.policy([PACK]);
      home.ok('apply');
      assert.is(home.json(['find', CANARY]).length, 1);
      assert.match(indexesOf(home), CANARY);
      remove(home, session);
      assert.not.match(indexesOf(home), new RegExp(CANARY, 'i'));
      assert.match(indexesOf(home), 'a neighbour');
      assert.is(home.json('find neighbour')[0].id, other.id);
    }),
  );
}

test(
  'the index of a plain transcript, or of a pack in the trash, never has a word',
  inHome((home) => {
    const [plain, packed] = [1, 100].map((age) => withCanary(home, age));
    home.policy([PACK]);
    home.ok('apply');
    home.ok(['clear', packed.id, '--yes']);
    assert.is(home.json(['find', CANARY, '--ran', CANARY]).length, 2);
    assert.match(indexesOf(home), plain.id);
    assert.not.match(indexesOf(home), new RegExp(CANARY, 'i'));
  }),
);

test.run();
