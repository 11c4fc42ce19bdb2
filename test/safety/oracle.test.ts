// An oracle that never objects proves nothing.
import { appendFileSync, renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, STATE, TRASH } from '../support/home.js';
import { observe, violations } from './oracle.js';

const kindsOf = (found) => [...new Set(found.map((sentence) => sentence.split(':')[0]))].sort();

test(
  'the oracle accepts a real run, and names each kind of damage done after it',
  inHome((home) => {
    const kept = home.session({ age: 2, turns: 3 });
    home.session({ age: 40, files: { 'SIDE/tool-results/a.txt': 'output' } });
    home.write('.claude/history.jsonl', 'history\n');
    home.write('.claude/settings.json', '{"model":"opus"}');
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '35d' } }]);
    const first = observe(home.dir);
    home.ok('apply');
    assert.equal(violations(first, observe(home.dir)), []);

    const objections = (damage, options) => {
      const before = observe(home.dir);
      damage();
      return kindsOf(violations(before, observe(home.dir), options));
    };
    const table = [
      [() => appendFileSync(home.path('.claude/history.jsonl'), 'x'), ['half-written', 'not ours to change']],
      [() => home.write('.claude/settings.json', '{}'), ['more than the period changed']],
      [() => home.write(kept.in('backup'), home.read(kept.path).slice(0, 50)), ['half-written']],
      [() => home.write(kept.path, home.read(kept.path).slice(0, -1)), ['half-written', 'lost']],
      [() => renameSync(kept.path, home.path('.claude/.sessionctl-1.old')), ['left under a hidden name']],
    ];
    for (const [damage, expected] of table) assert.equal(objections(damage), [...expected, 'not in the log'].sort());

    const [before, options] = [observe(home.dir), { cutShort: true }];
    home.remove(TRASH);
    const after = observe(home.dir);
    assert.equal(kindsOf(violations(before, after, options)), ['lost', 'not in the log']);
    assert.equal(kindsOf(violations(before, after, { ...options, trashDays: 0 })), ['not in the log']);
    assert.equal(
      objections(() => home.remove(`${STATE}/audit`), options),
      ['the log was rewritten'],
    );
  }),
);

test.run();
