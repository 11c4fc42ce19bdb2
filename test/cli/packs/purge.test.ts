// `claude purge` and the archive. test/client/gone-for-good.test.ts has the same with the real client.
import { createHash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { packed } from './support.js';

function deleteAsClient(home, { path }) {
  home.remove(path);
  home.now = Date.now();
  for (const name of [basename(path), `${basename(dirname(path))}/${basename(path)}`])
    home.write(
      `.claude/state/deleted-transcripts/${createHash('sha256').update(name.toLowerCase()).digest('hex')}`,
      '',
    );
}

const messagesOf = (home) => home.json('apply').notices.map(({ message }) => message);

test(
  'the run after a purge says once what the archive still has, and that after a single deletion says nothing',
  inHome((home) => {
    const [first, second] = [home.session(), home.session()];
    const { pack } = packed(home);
    deleteAsClient(home, first);
    assert.equal(messagesOf(home), []);

    deleteAsClient(home, second);
    const [told] = messagesOf(home);
    assert.match(told, `still has 1 session of that project, from default.`);
    assert.match(told, `sessionctl clear ${home.path('code/app')} --all --permanent`);
    assert.equal([messagesOf(home), home.exists(pack)], [[], true]);

    deleteAsClient(home, home.session());
    assert.match(messagesOf(home)[0], 'a session that no run had seen');
  }),
);

test.run();
