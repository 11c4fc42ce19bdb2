import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH, VAULT } from '../../support/home.js';
import { cellsOf, changedIds, idsOf, json } from './outputs.js';

const OWNED = {
  'SIDE.jsonl.bak': 'retired',
  'SIDE/tool-results/a.txt': 'a result',
  'file-history/ID/abc@v1': 'a checkpoint',
  'session-env/ID/starter': 'env',
  'tasks/ID/1.json': '{}',
  'notes/ID.md': "a plugin's note",
};
const RETAIN = [{ name: 'named', action: 'retain', match: { named: true } }];

test(
  'all that a session owns goes, and nothing else; undo gives back every byte',
  inHome((home) => {
    const id = 'abcdef01-0000-4000-8000-000000000001';
    const other = home.session({ files: OWNED });
    home.write(`${dirname(other.path)}/memory/MEMORY.md`, 'facts');
    home.write(`.claude/notes/about-${id}`, 'only contains the id');
    home.write('.claude/history.jsonl', id);
    const others = home.snapshot();
    home.session({ id, files: { ...OWNED, 'jobs/abcdef01/state.json': '{}' } });
    const before = home.snapshot();
    assert.match(home.ok('clear code/app -s abcdef01 -y'), /Moved 1 session, .*, to the trash for 14d/);
    assert.equal(home.snapshot(), others);
    home.ok('undo');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'shared folders stay, and so does a job that another session may own',
  inHome((home) => {
    const { id, path } = home.session({ id: 'abcdef01-0000-4000-8000-000000000001', files: OWNED });
    home.session({ id: 'abcdef01-0000-4000-8000-000000000002', project: 'code/other' });
    const job = home.write('.claude/jobs/abcdef01/state.json', '{}');
    home.ok(`clear code/app --session ${id} --yes`);
    assert.equal([path, job, dirname(path), '.claude/file-history'].map(home.exists), [false, true, false, true]);
  }),
);

test(
  'it looks at one folder in every profile, by the recorded directory; -p narrows that and -r widens it',
  inHome((home) => {
    const [ours, work] = [
      home.session({ project: 'code/a-b' }),
      home.session({ project: 'code/a-b', profile: 'work' }),
    ];
    const below = home.session({ project: 'code/a-b/lib', profile: 'work', name: 'Library' });
    home.session({ project: 'code/a/b' });
    home.session({ project: 'code/a-b2' });
    const gone = home.session({ project: 'code/gone', orphan: true });
    home.symlink('code/a-b', 'shortcut');
    for (const [flags, expected] of [
      ['--all', [ours, work]],
      ['~/shortcut -a', [ours, work]],
      ['-a --profile work', [work]],
      ['-a --under', [ours, work, below]],
      ['-r -p work', [work, below]],
      [`-s ${ours.id.slice(0, 5)} -s ${work.id}`, [ours, work]],
      ['-r -s library', [below]],
      ['../gone -a', [gone]],
      ['../gone -a -p work', []],
    ]) {
      assert.equal(changedIds(json(home, `clear ${flags} -n`, { cwd: 'code/a-b' })), idsOf(expected).sort(), flags);
    }
    assert.match(home.exits(2, 'clear code/typo -a -y').stderr, 'does not exist');
    assert.match(home.exits(2, `clear code/a-b -s ${ours.id} -s ${gone.id} -y`).stderr, 'no session of this project');
    assert.ok(home.exists(ours.path));
  }),
);

test(
  'a dry run lists the sessions and their exact files, and writes nothing',
  inHome((home) => {
    const { id } = home.session({ files: OWNED, turns: 3 });
    const before = home.snapshot();
    const output = home.ok('clear code/app --all --dry-run --yes');
    assert.match(output, /^1 session of ~\/code\/app: .* in 1 profile/);
    assert.equal(cellsOf(output)[0], ['#', 'PROFILE', 'WHEN', 'TURNS', 'SIZE', 'SESSION ID', 'SUMMARY']);
    assert.match(output, `${id}  default, 3 turns, `);
    assert.is(output.match(/^ {4}~\/\.claude\//gm).length, 7);
    assert.not.match(home.ok('clear code/app -a -n --plain'), '│');
    assert.equal(home.snapshot(), before);
    assert.not(home.exists('.local'));
  }),
);

test(
  'without a terminal it needs both a selection and --yes, whatever is piped in',
  inHome((home) => {
    const { path } = home.session();
    const input = 'all\ny\n';
    assert.match(home.exits(2, 'clear code/app', { input }).stderr, '--session ID or --all');
    assert.match(home.exits(2, 'clear code/app -y', { input }).stderr, '--session ID or --all');
    assert.match(home.exits(2, 'clear code/app -a', { input }).stderr, 'pass --yes');
    assert.ok(home.exists(path));
  }),
);

test(
  'a session of a minute ago goes; an open one and a retained one stay, the last unless --ignore-policy',
  inHome((home) => {
    const [fresh, open, named] = [home.session({ age: 0 }), home.session(), home.session({ name: 'Plans' })];
    home.open(open);
    home.policy(RETAIN);
    home.ok('apply');
    const { actions, notices } = json(home, 'clear code/app -a -y', { code: 3 });
    assert.equal(changedIds({ actions }), [fresh.id]);
    assert.match(notices.find(({ session }) => session === named.id).message, 'the rule "named" retains it');
    assert.equal(changedIds(json(home, 'clear code/app -a -y --ignore-policy', { code: 3 })), [named.id]);
    assert.equal(idsOf(json(home, 'sessions -a')), [open.id]);
  }),
);

test(
  'a retain rule that names an unknown profile stops clear and prune, as it stops apply',
  inHome((home) => {
    const { path } = home.session({ profile: 'work', age: 100 });
    home.policy([{ name: 'work', action: 'retain', match: { profile: 'wrok' } }]);
    for (const command of ['clear code/app -a -y', 'prune -y']) assert.match(home.exits(2, command).stderr, 'wrok');
    assert.ok(home.exists(path));
  }),
);

test(
  '--permanent leaves no byte in the profile, the vault, the trash or the cache, and says what remains',
  inHome((home) => {
    const session = home.session({ name: 'hunter2', files: { 'file-history/ID/a@v1': 'hunter2' } });
    home.ok('clear code/app -a -y');
    home.session({ id: session.id, name: 'hunter2' });
    home.session({ id: session.id, profile: 'work' });
    home.write('.claude/history.jsonl', '{}');
    home.policy(RETAIN);
    home.ok('apply');
    const holders = () =>
      Object.entries(home.snapshot('.')).flatMap(([path, text]) => (text.includes('hunter2') ? path : []));
    for (const place of [TRASH, VAULT])
      assert.ok(
        holders().some((path) => path.startsWith(place)),
        place,
      );

    const output = home.ok('clear code/app -p default -a -y --permanent --ignore-policy');
    assert.equal(holders(), []);
    for (const words of ['for good', 'remains in the profile work', 'history.jsonl', 'Rotate'])
      assert.match(output, words);
    assert.not.match(output, 'sessionctl undo');
    assert.match(home.exits(3, 'undo').stdout, 'deleted for good');
  }),
);

test.run();
