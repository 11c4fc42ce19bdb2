// The cache of the packs' notes changes no result, and keeps no title for longer than its pack.
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { PACK, packed, policy } from './support.js';

const titles = (home) => home.json('sessions -a').map(({ title }) => title);
const isCached = (home, word) => Object.values(home.snapshot('.cache/sessionctl/packs')).join().includes(word);

test(
  'titles in any script come from the cache as they went in, also after more packs are added',
  inHome((home) => {
    packed(home, { prompts: ['Größe 鳥 🐦'], age: 12 });
    assert.equal(titles(home), ['Größe 鳥 🐦']);
    packed(home, { prompts: ['second'] });
    for (const source of ['notes', 'cache']) assert.equal(titles(home), ['second', 'Größe 鳥 🐦'], source);
  }),
);

test(
  'a pack that is cut after it was cached is held, and no rule deletes it',
  inHome((home) => {
    const { pack } = packed(home);
    titles(home);
    const { atime, mtime } = fs.statSync(pack);
    fs.truncateSync(pack, 300);
    fs.utimesSync(pack, atime, mtime);
    policy(home, PACK, { name: 'gone', action: 'prune', permanent: true, match: { archived: true } });
    home.run('apply');
    assert.ok(home.exists(pack));
  }),
);

const ENDS = {
  'a deletion for good': (home, { id }) => home.ok(`clear --session ${id} --permanent --yes`),
  'the next scan, if something else deleted it': (home, { pack }) => (home.remove(pack), home.run('sessions -a')),
};
for (const [name, end] of Object.entries(ENDS))
  test(
    `a pack's title leaves the cache with ${name}`,
    inHome((home) => {
      const session = packed(home, { prompts: ['zanzibar'] });
      titles(home);
      assert.ok(isCached(home, 'zanzibar'));
      end(home, session);
      assert.not(isCached(home, 'zanzibar'));
    }),
  );

test.run();
