// Restoring a session that has more than one copy.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { message } from '../../support/transcripts.js';
import { copiesIn, moveByHand, projectFolder, PRUNE_OLD, RETAIN_ALL } from './support.js';

const CLEAR = 'clear code/app --all --yes';
const transcriptsIn = (home) => Object.keys(home.snapshot('.claude/projects')).filter((it) => it.endsWith('.jsonl'));

test(
  'a fuller copy comes back although a stale one went to the trash after it',
  inHome((home) => {
    const { id } = home.session({ turns: 7 });
    home.session({ id, profile: 'work', turns: 4 });
    home.ok(`${CLEAR} -p default`);
    home.ok(`${CLEAR} -p work`);
    home.ok(`restore ${id}`);
    assert.equal(copiesIn(home), ['default present 7', 'work present 4']);
  }),
);

test(
  'of two trips from one profile the fuller comes back, and one with other work is mentioned',
  inHome((home) => {
    const { id } = home.session({ prompts: ['x', 'y', 'z'] });
    for (const prompts of [['a', 'b'], ['a']]) {
      home.ok(CLEAR);
      home.session({ id, prompts });
    }
    home.ok(CLEAR);
    assert.match(home.ok(`restore ${id}`), 'The trash also holds an earlier');
    assert.equal(copiesIn(home), ['default present 2']);
    home.ok(`restore ${id} --force`);
    assert.equal(copiesIn(home), ['default present 3']);
  }),
);

test(
  'what --force puts in the place of a retained transcript does not pass for a stub of it',
  inHome((home) => {
    const { id } = home.session({ turns: 3 });
    home.ok(CLEAR);
    home.session({ id, prompts: ['afresh'] });
    home.policy([RETAIN_ALL]);
    home.ok('apply');
    home.ok(`restore ${id} --force`);
    assert.equal(copiesIn(home), ['default present 3']);
    home.ok('undo');
    assert.equal(copiesIn(home), ['default present 1']);
  }),
);

for (const runsBetween of [0, 1]) {
  test(
    `a retained session whose folder was renamed by hand gets no second transcript, ${runsBetween} runs later`,
    inHome((home) => {
      home.session({ files: { 'SIDE/tool-results/a.txt': 'a', 'file-history/ID/a@v1': 'b' } });
      home.policy([RETAIN_ALL]);
      home.ok('apply');
      moveByHand(home, 'code/app', 'code/shop');
      if (runsBetween > 0) home.ok('apply');
      const before = home.snapshot();
      assert.match(home.ok('restore --vanished'), 'Nothing is missing from a profile');
      assert.equal(home.snapshot(), before);
      assert.equal(copiesIn(home), ['default present 1']);
      assert.equal(
        home.json('apply').actions.map(({ type }) => type),
        runsBetween > 0 ? [] : ['protect'],
      );
    }),
  );
}

test(
  'a session that the vault has under two folders comes back once',
  inHome((home) => {
    home.session();
    home.policy([RETAIN_ALL]);
    home.ok('apply');
    moveByHand(home, 'code/app', 'code/shop');
    home.ok('apply');
    home.remove(projectFolder(home, 'code/shop'));
    home.ok('restore --vanished');
    assert.is(transcriptsIn(home).length, 1);
  }),
);

test(
  'a transcript with other work in another folder is in the way of one from the vault',
  inHome((home) => {
    const { id, path } = home.session({ turns: 3 });
    home.policy([RETAIN_ALL]);
    home.ok('apply');
    home.remove(path);
    home.session({ id, project: 'code/shop', prompts: ['afresh'] });
    assert.match(home.exits(3, 'restore --vanished').stdout, '--force');
    home.ok('restore --vanished --force');
    assert.equal(copiesIn(home), ['default present 3']);
  }),
);

test(
  'a retained fork gets the output that it points to, when only the vault has its parent',
  inHome((home) => {
    const parent = home.session({ age: 40, files: { 'SIDE/tool-results/a.txt': 'a large output' } });
    const pointer = `${parent.side}/tool-results/a.txt`;
    home.policy([RETAIN_ALL]);
    home.ok('apply');
    const result = [{ type: 'tool_result', content: `Full output saved to: ${pointer}` }];
    const fork = home.session({ name: 'fork', records: [message('user', result, { ...parent.context, key: 'a' })] });
    for (const path of [parent.path, parent.side]) home.remove(path);

    home.policy([{ ...RETAIN_ALL, match: { named: true } }, PRUNE_OLD]);
    home.ok('apply --allow-over-limit');
    home.ok('apply --dry-run --exit-code');
    home.ok('trash empty --yes');
    home.ok(`restore ${fork.id}`);
    assert.is(home.read(pointer), 'a large output');
  }),
);

test.run();
