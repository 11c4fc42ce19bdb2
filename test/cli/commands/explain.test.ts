import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { DAY, uuidOf } from '../../support/transcripts.js';

const OLD = { name: 'old', action: 'prune', match: { olderThan: '90d' } };
const NAMED = { name: 'named', action: 'retain', match: { named: true } };
const dayIn = (home, days) => new Date(home.now + days * DAY).toISOString().slice(0, 10);

test(
  'each condition is shown with its real value, and the date is the one on which --as-of turns',
  inHome((home) => {
    const session = home.session({ age: 41 });
    home.policy([OLD, NAMED]);
    const text = home.ok(['explain', session.id.slice(0, 6)]);
    assert.match(text, 'older than 90d: no, 41d');
    assert.match(text, 'named: no, it has no name');
    assert.match(text, `On ${dayIn(home, 49)} that becomes prune by "old"`);
    const verdictOn = (days) => home.json(['apply', '--dry-run', '--as-of', dayIn(home, days)]).sessions[0].verdict;
    assert.equal([verdictOn(48), verdictOn(49)], ['keep', 'prune']);
  }),
);

test(
  "the day on which Claude Code's own cleanup would come first is given",
  inHome((home) => {
    const { id } = home.session({ age: 20 });
    const dayUnder = (rule) => {
      home.policy([rule]);
      return home.json(['explain', id]).sessions[0].cleanedUpOn;
    };
    assert.equal([OLD, { ...OLD, match: { olderThan: '25d' } }].map(dayUnder), [null, null]);
    assert.is(dayUnder({ ...OLD, match: { orphaned: true } }), dayIn(home, 10));
    assert.match(home.ok(['explain', id]), `own cleanup deletes it at its first start from ${dayIn(home, 10)} on`);
  }),
);

test(
  'a long title is cut in the text, and whole in JSON',
  inHome((home) => {
    const prompt = 'Implement the following plan. '.repeat(10).trim();
    const { id } = home.session({ prompts: [prompt] });
    home.policy([OLD]);
    assert.match(home.ok(['explain', id]), /^ {2}title +Implement.{60,70}…$/m);
    assert.is(home.json(['explain', id]).sessions[0].session.title, prompt);
  }),
);

test(
  'the winner is shown with what it outranks',
  inHome((home) => {
    home.session({ age: 100, name: 'Release \x1b[2Jplan' });
    home.policy([OLD, NAMED]);
    const text = home.ok(['explain', 'release \x1b[2Jplan']);
    assert.match(text, /Verdict: retain by "named"[^]*It wins over "old"[^]*Time alone will not change that/);
    assert.not.match(text, '\x1b');
  }),
);

test(
  'a rule that passes over a match says why',
  inHome((home) => {
    const [, second] = [home.session({ age: 2 }), home.session({ age: 3 })];
    home.policy([
      { name: 'budget', action: 'prune', maxCount: 5, per: 'all' },
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' },
      { name: 'newest', action: 'retain', last: 1, per: 'project' },
    ]);
    home.mkdir('.claude-profiles/backup');
    home.ok('apply');
    const [original, copy] = home.json(['explain', second.id]).sessions;
    assert.equal(
      original.rules.map(({ note }) => note),
      ['within the budget', null, 'not among the newest 1 in its project'],
    );
    assert.match(copy.rules[0].note, 'backup is a backup');
  }),
);

test(
  'a removed session is traced to its run, until and after the trash expires',
  inHome((home) => {
    const { id } = home.session({ age: 100, name: 'Old notes' });
    home.policy([OLD]);
    home.ok('apply');
    assert.match(
      home.ok(['explain', 'old notes']),
      new RegExp(`run 1 removed it, by the rule "old"[^]*until ${dayIn(home, 14)}.*restore ${id.slice(0, 8)}`),
    );
    home.ok('apply', { days: 15 });
    assert.match(home.ok(['explain', id]), 'not in the trash any more');
  }),
);

test(
  'what something else deleted is not blamed on sessionctl',
  inHome((home) => {
    const [retained, restored] = [home.session({ name: 'Mine' }), home.session({ age: 100 })];
    home.policy([OLD, NAMED]);
    home.ok('apply');
    home.ok(['restore', restored.id]);
    for (const { path } of [retained, restored]) home.remove(path);
    assert.match(home.ok(['explain', retained.id]), /sessionctl did not remove it[^]*sessionctl restore/);
    for (const id of [restored.id, uuidOf('never seen')])
      assert.match(home.ok(['explain', id]), 'sessionctl did not remove it');
    home.exits(2, ['explain', 'no such name']);
  }),
);

test(
  'a project is explained with its sessions, also when its folder is gone',
  inHome((home) => {
    const [kept, pruned] = [20, 100].map((age) => home.session({ age, orphan: true, project: 'code/gone' }));
    home.session({ project: 'code/other' });
    home.policy([OLD]);
    home.ok('apply');
    const { sessions, gone } = home.json('explain ~/code/gone');
    assert.equal(
      [sessions.map(({ session, next }) => [session.id, next.date]), gone.map(({ id }) => id)],
      [[[kept.id, dayIn(home, 70)]], [pruned.id]],
    );
    assert.match(home.ok('explain code/gone'), /\(deleted\): 1 session[^]*1: older than 90d\? no/);
  }),
);

test(
  'a session that was pruned for good comes back from its backup, by the command that is given',
  inHome((home) => {
    const { id, path } = home.session({ age: 100 });
    home.mkdir('.claude-profiles/backup');
    home.policy([
      { ...OLD, permanent: true },
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' },
    ]);
    home.ok('apply');
    home.ok(/To get it back: sessionctl (.*)/.exec(home.ok(['explain', id]))[1]);
    assert.ok(home.exists(path));
  }),
);

test.run();
