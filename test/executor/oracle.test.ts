// An oracle that never objects proves nothing.
import { appendFileSync, renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, STATE, TRASH } from '../support/home.js';
import { jsonl, uuidOf } from '../support/transcripts.js';
import { HISTORY, type } from '../support/typed-prompts.js';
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
    const first = observe(home);
    home.ok('apply');
    assert.equal(violations(first, observe(home)), []);

    const objections = (damage, options) => {
      const before = observe(home);
      damage();
      return kindsOf(violations(before, observe(home), options));
    };
    const table = [
      [() => appendFileSync(home.path('.claude/history.jsonl'), 'x'), ['half-written', 'not ours to change']],
      [() => home.write('.claude/settings.json', '{}'), ['more than the period changed']],
      [() => home.write(kept.in('backup'), home.read(kept.path).slice(0, 50)), ['half-written', 'not ours to change']],
      [() => home.write(kept.path, home.read(kept.path).slice(0, -1)), ['half-written', 'lost']],
      [() => renameSync(kept.path, home.path('.claude/.sessionctl-1.old')), ['left under a hidden name']],
    ];
    for (const [damage, expected] of table) assert.equal(objections(damage), [...expected, 'not in the log'].sort());

    const [before, options] = [observe(home), { cutShort: true }];
    home.remove(TRASH);
    const after = observe(home);
    assert.equal(kindsOf(violations(before, after, options)), ['lost', 'not in the log']);
    assert.equal(kindsOf(violations(before, after, { ...options, trashDays: 0 })), ['not in the log']);
    assert.equal(
      objections(() => home.remove(`${STATE}/audit`), options),
      ['the log was rewritten'],
    );
  }),
);

test(
  'the oracle knows a session by what the client wrote, and names each way to tear one apart',
  inHome((home) => {
    const session = home.session({ files: { 'plans/a-brave-fox.md': 'a plan' } });
    const note = home.write(`.claude/notes/${uuidOf('a note')}.md`, 'my note');
    const plan = home.path('.claude/plans/a-brave-fox.md');
    const text = home.read(session.path);
    let runs = 0;
    /** Logs the step, so that only what it did is judged. */
    const objections = (action, step, damage) => {
      const before = observe(home);
      home.write(
        `${STATE}/audit/${++runs}.jsonl`,
        jsonl([
          { record: 'intent', number: 1, action, steps: [step] },
          { record: 'outcome', number: 1, outcome: 'done' },
        ]),
      );
      damage();
      return kindsOf(violations(before, observe(home), { wholeSessions: true, permanent: () => true }));
    };
    const erase = (path) => objections('prune', { path }, () => home.remove(path));
    const copy = (action, from, to) => objections(action, { from, to }, () => home.write(to, text));
    const inWork = session.in('work');

    assert.equal(erase(note), ['not ours to change']);
    assert.equal(copy('handoff', session.path, inWork), ['not handed off with its session']);
    assert.equal(erase(plan), ['taken from a session that stays']);
    home.write(plan, 'a plan');
    assert.equal(erase(session.path), ['left behind by its session']);
    assert.equal(copy('restore', inWork, inWork.replace('code-app', 'code-lib')), ['filed twice']);
  }),
);

test(
  'the oracle lets the history lose only the logged lines of a session that was to go for good',
  inHome((home) => {
    const [gone, kept] = [home.session(), home.session()];
    const [, { line }] = [gone, kept].map((session) => type(home, session, 'typed'));
    const before = observe(home);
    home.ok(`clear ${gone.id} --permanent --yes`);
    const objections = (permanent = (path) => path.includes(gone.id)) =>
      violations(before, observe(home), { permanent }).map((it) => it.replace(`${home.dir}/`, ''));
    assert.equal(objections(), []);
    assert.equal(
      objections((path) => path === gone.path),
      [`lost: line 1 of ${HISTORY}`],
    );
    home.write(HISTORY, line.trim());
    assert.equal(objections(), [`not in the log: line 2 of ${HISTORY}`, `half-written: ${HISTORY}`]);
  }),
);

test.run();
