// A handoff to a profile that has the session already.
import { statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { DAY } from '../../support/transcripts.js';

const OPENED = [{ type: 'last-prompt', lastPrompt: 'prompt 1' }];

test(
  "an identical copy is not left to the target's cleanup",
  inHome((home) => {
    const session = home.session({ age: 29 });
    home.session({ id: session.id, profile: 'work', age: 29 });
    const before = home.snapshot();
    home.ok(`handoff work ${session.id}`);
    assert.ok(Date.now() - statSync(session.in('work')).mtimeMs < DAY);
    home.ok('undo');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'the name travels to a copy that has every message, so that a retain rule still knows it',
  inHome((home) => {
    const session = home.session({ name: 'Release plan', age: 40 });
    home.session({ id: session.id, profile: 'work', age: 40, records: OPENED });
    home.policy([
      { name: 'named', action: 'retain', match: { named: true } },
      { name: 'old', action: 'prune', match: { olderThan: '30d' } },
    ]);
    home.ok(`handoff work ${session.id}`);
    assert.equal(home.verdicts([session], { days: 1 }), ['retain']);
  }),
);

test(
  'it says so when the copy that it replaces had the only name',
  inHome((home) => {
    const { id } = home.session({ turns: 2 });
    home.session({ id, profile: 'work', name: 'Release plan' });
    assert.match(home.ok(`handoff work ${id}`), 'Only the copy that was in work had a name');
  }),
);

test(
  "a folder in the place of the target's transcript is named, and the source stays",
  inHome((home) => {
    const session = home.session();
    home.write(`${session.in('work')}/stray`, 'x');
    const before = home.snapshot();
    assert.is(home.run(`handoff work ${session.id}`).code, 3);
    assert.equal(home.snapshot(), before);
  }),
);

test.run();
