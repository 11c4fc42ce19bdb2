import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, STATE, TRASH } from '../../support/home.js';
import { DAY } from '../../support/transcripts.js';
import { columnOf, json, log } from './outputs.js';

/** Run 1 is a rule's, and run 2 is by hand, three days later. */
function twoRuns(home) {
  const [old, named] = [home.session({ age: 25 }), home.session({ name: 'Secret plans', project: 'code/other' })];
  home.policy([{ name: 'old', action: 'prune', match: { olderThan: '20d' } }]);
  home.ok('apply');
  home.ok('clear code/other -a -y', { days: 3 });
  return { old, named };
}

const sessionsIn = (lines) => lines.map(({ session }) => session);

test(
  'the log is filtered by run, session, name, rule and time, and holds no title',
  inHome((home) => {
    assert.equal(home.exits(0, 'log').stdout, '');
    const { old, named } = twoRuns(home);
    const tomorrow = new Date(home.now + DAY).toISOString().slice(0, 10);
    for (const [args, expected] of [
      [[], [old, named]],
      ['--run 2', [named]],
      ['-n 1', [named]],
      [`--session ${old.id.slice(0, 8)}`, [old]],
      [['--session', 'secret plans'], [named]],
      ['--rule old --since 1d', [old]],
      [`--since ${tomorrow}`, [named]],
      [`--until ${tomorrow}`, [old]],
    ]) {
      assert.equal(
        sessionsIn(log(home, args)),
        expected.map(({ id }) => id),
        String(args),
      );
    }
    const [{ run, action, rule, paths, outcome, command }] = log(home);
    assert.equal([run, action, rule, paths, outcome, command], ['1', 'prune', 'old', [old.path], 'done', 'apply']);
    assert.match(home.ok('log'), /^Run 1 .* apply [^]*prune .* done +old: [^]*\n\nRun 2 .* clear /);
    assert.match(home.ok('log -v'), `${named.id}.jsonl`);
    assert.not.match(Object.values(home.snapshot(STATE)).join(), 'Secret plans');
    for (const flags of ['--run 3', '--since soon']) home.exits(2, `log ${flags}`);
  }),
);

test(
  'a long run is abridged for each rule apart, and listed whole when it is asked for',
  inHome((home) => {
    for (let made = 0; made < 13; made++) home.session({ age: 10 });
    const { id } = home.session({ age: 25, project: 'code/other' });
    home.policy([
      { name: 'away', action: 'archive', match: { project: '~/code/app' } },
      { name: 'old', action: 'prune', match: { project: '~/code/other' } },
    ]);
    home.ok('apply');
    const archives = (line) => home.ok(line).match(/^ {2}archive /gm).length;
    assert.equal(['log', 'log --run 1', 'log --rule away', 'log -v'].map(archives), [10, 13, 13, 13]);
    assert.match(home.ok('log'), id.slice(0, 8));
    assert.match(home.ok('log'), '… and 3 more; "sessionctl log --run 1" lists all.');
    assert.is(home.ok('log').split('\n')[0], home.ok('log --run 1').split('\n')[0]);
  }),
);

test(
  'the trash lists what it holds and until when, by rule or by session',
  inHome((home) => {
    assert.match(home.ok('trash'), 'The trash is empty');
    const { old, named } = twoRuns(home);
    const entries = json(home, 'trash list');
    assert.equal(sessionsIn(entries), [old.id, named.id]);
    assert.is(Date.parse(entries[0].expires) - Date.parse(entries[0].time), 14 * DAY);
    assert.equal(sessionsIn(json(home, 'trash list --rule old')), [old.id]);
    assert.equal(sessionsIn(json(home, `trash list --session ${named.id.slice(0, 4)}`)), [named.id]);
    assert.equal(columnOf(home.ok('trash'), 'FROM'), ['~/code/app', '~/code/other']);
  }),
);

test(
  'emptying needs --yes, takes only what was asked for, and touches no profile',
  inHome((home) => {
    const { named } = twoRuns(home);
    home.session();
    const [profiles, trash] = [home.snapshot(), home.snapshot(TRASH)];
    assert.match(home.exits(2, 'trash empty', { input: 'y\n' }).stderr, 'pass --yes');
    assert.match(home.ok('trash empty -n -y'), 'Would delete 2 entries');
    for (const filter of ['--rule typo', '--session typo'])
      assert.match(home.ok(`trash empty -y ${filter}`), 'Nothing in the trash');
    assert.equal(home.snapshot(TRASH), trash);

    assert.is(json(home, 'trash empty --rule old --yes').summary.done, 1);
    assert.equal(sessionsIn(json(home, 'trash list')), [named.id]);
    assert.match(home.ok('trash empty -y'), 'Deleted 1 entry');
    assert.equal([home.snapshot(), home.snapshot(TRASH)], [profiles, {}]);
  }),
);

test(
  'the trash knows a session by its name, also when it holds only its side files',
  inHome((home) => {
    const { old, named } = twoRuns(home);
    const moved = home.session({ name: 'Moved on', files: { 'SIDE/a': 'a' } });
    home.mkdir('.claude-profiles/work');
    home.ok(`handoff work ${moved.id}`, { days: 4 });
    assert.equal(sessionsIn(json(home, ['trash', 'list', '--session', 'secret plans'])), [named.id]);
    assert.equal(sessionsIn(json(home, ['trash', 'list', '--session', 'Moved on'])), [moved.id]);
    home.ok(['trash', 'empty', '--session', 'Secret plans', '--yes']);
    assert.equal(sessionsIn(json(home, 'trash list')), [old.id, moved.id]);
  }),
);

test(
  'without a policy nothing expires, and clear and the list say so',
  inHome((home) => {
    home.session();
    for (const command of ['clear code/app -a -y', 'trash'])
      assert.match(home.ok(command), 'only "sessionctl trash empty" clears it');
    home.policy([]);
    assert.not.match(home.ok('trash'), 'trash empty');
    home.ok('apply', { days: 15 });
    assert.equal(json(home, 'trash list'), []);
  }),
);

test(
  'the log says that a deletion was for good, and what it left',
  inHome((home) => {
    const { side } = home.session();
    const memory = home.write(`${side}/../memory/MEMORY.md`, 'a note').replace('/MEMORY.md', '');
    home.ok(`clear -s ${home.session({ project: 'code/other' }).id} --yes`);
    const { notices } = home.json('clear code/app --all --permanent --yes');
    assert.match(home.ok('log'), /\n {2}prune .*\n\nRun 2.*\n {2}delete for good .*\n {2}The project's memory remains/);
    const lines = home.log();
    assert.equal(
      lines.map(({ effect }) => effect),
      ['trashed', 'freed'],
    );
    assert.equal(
      lines.map(({ stays }) => stays),
      [undefined, [`The project's memory remains in ${memory}.`]],
    );
    assert.match(notices[0].message, lines[1].stays[0]);
  }),
);

test.run();
