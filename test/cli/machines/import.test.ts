import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksIn } from '../../docs/pages.js';
import { thread } from '../../support/codex.js';
import { ROOT, TRASH, VAULT } from '../../support/home.js';
import { folderOf, jsonl, message } from '../../support/transcripts.js';
import { json } from '../commands/outputs.js';
import { FILES, findingsOf, flipBit, PACK, packed, policy } from '../packs/support.js';
import { liveIn, onTwoMachines, promptsOf, rowsOf, shell, storesOf } from './support.js';

const summaryOf = (home) =>
  rowsOf(home)
    .map(({ title, profile, standing, project, pinned }) =>
      [title, profile, standing, project.replace(home.dir, '~'), pinned ? 'pinned' : []].flat().join(' '),
    )
    .sort();
const recipe = (word) => blocksIn('docs/machines.md', 'sh').find((block) => block.includes(word));

const WAYS = {
  'its home': (old, home) => home.ok(['import', old.dir]),
  'the pipe of the manual': (old, home) => shell(home, recipe('ssh'), old),
};
for (const [way, move] of Object.entries(WAYS)) {
  test(
    `a new machine gets everything from ${way}, once, and an undo needs no source`,
    onTwoMachines((old, home) => {
      const { pack, plain } = liveIn(old);
      const mtime = Math.floor(old.now / 1000) - 86_400.25;
      fs.utimesSync(plain.path, mtime, mtime);
      const source = old.snapshot('.claude', '.claude-profiles', '.local');
      assert.match(move(old, home), 'MEMORY.md');
      assert.equal(old.snapshot('.claude', '.claude-profiles', '.local'), source);
      assert.equal(summaryOf(home), [
        'archived default archived ~/code/app',
        'elsewhere work present ~/code/app',
        'packed default archived ~/code/app',
        'plain default present ~/code/app pinned',
        'relinked default present ~/code/after',
      ]);
      const project = `projects/${folderOf(home.path('code/app'))}`;
      assert.ok(home.exists(`${VAULT}/default/${project}/${pack.id}.tar.br`));
      assert.is(home.read(`.claude/${project}/${plain.id}.jsonl`), old.read(plain.path));
      assert.is(fs.statSync(home.path(`.claude/${project}/${plain.id}.jsonl`)).mtimeMs, mtime * 1000);
      const names = fs.readdirSync(home.path('.claude')).filter((name) => !name.startsWith('.sessionctl'));
      assert.equal(names.sort(), ['file-history', 'projects']);
      assert.equal(
        [findingsOf(home, 'damaged-packs'), fs.readdirSync(home.path('.cache/sessionctl/incoming'))],
        [[], []],
      );

      const imported = storesOf(home);
      assert.match(move(old, home), 'nothing to import');
      assert.equal(storesOf(home), imported);

      home.ok('restore --archived');
      assert.not.ok(home.exists('.claude/session-env'));
      assert.is(home.read(`.claude/${project}/${pack.id}/tool-results/a.txt`), FILES['SIDE/tool-results/a.txt']);
      home.ok('undo');
      old.remove('.');
      home.ok('undo');
      assert.equal([rowsOf(home), home.json('pin --list'), home.snapshot('.claude')], [[], [], {}]);
      assert.equal(promptsOf(home, pack.id), ['packed']);
    }),
  );
}

test(
  'a dry run changes nothing, and lists what the real run does',
  onTwoMachines((old, home) => {
    packed(old);
    old.session();
    const typesOf = ({ actions }) => actions.map(({ type }) => type);
    const planned = typesOf(json(home, ['import', old.dir, '--dry-run']));
    assert.equal(home.snapshot('.claude', '.local'), {});
    assert.equal(typesOf(json(home, ['import', old.dir])), planned);
    assert.is(home.log().filter(({ action }) => action === 'import').length, 2);
  }),
);

test(
  'one command brings a backup disk back, also where the policy declares it',
  onTwoMachines((old, home) => {
    const disk = old.mkdir('../disk/claude');
    const rules = [{ name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' }];
    const sessions = [1, 2, 3].map((age) => old.session({ cwd: '/home/pat/code/app', age, files: FILES }));
    for (const machine of [old, home]) machine.policy({ profiles: { backup: disk }, rules });
    old.ok('apply');
    assert.match(home.exits(2, ['import', dirname(disk)]).stderr, 'These folders in it are: claude');
    home.ok(['import', disk]);
    assert.equal(
      home.json('sessions -a').map(({ id, project }) => [id, project]),
      sessions.map(({ id }) => [id, home.path('code/app')]),
    );
    assert.is(home.json('apply --dry-run').actions.filter(({ type }) => type === 'handoff').length, 0);
  }),
);

for (const format of [1, 2]) {
  test(
    `reads a home and a vault of format ${format}`,
    onTwoMachines((old, home) => {
      fs.cpSync(`${ROOT}/test/fixtures/format-${format}`, old.dir, { recursive: true });
      const archived = rowsOf(old).filter(({ standing }) => standing === 'archived');
      const idsOf = (rows) => [...new Set(rows.map(({ id }) => id))].sort();
      assert.ok(archived.length > 0);
      home.ok(['import', old.path(VAULT)]);
      assert.equal(idsOf(rowsOf(home).filter(({ standing }) => standing === 'archived')), idsOf(archived));
      home.ok('undo');
      home.ok(['import', old.dir]);
      assert.equal(idsOf(rowsOf(home)), idsOf(rowsOf(old)));
      for (const { id } of archived) assert.equal(promptsOf(home, id), promptsOf(old, id));
      assert.equal(idsOf(home.json('pin --list')), idsOf(old.json('pin --list')));
    }),
  );
}

test(
  'a plain profile from macOS or Windows is filed under this home, and --map does other folders',
  onTwoMachines((old, home) => {
    const cases = [
      ['mac', ['/Users/pat/code/cafe\u0301', '/Volumes/Work/shop'], '/Volumes/Work', ['code/café', 'work/shop']],
      [
        'pc',
        ['C:\\Users\\Pat\\code\\app', 'c:\\users\\pat', 'D:\\src\\shop'],
        'd:\\src\\',
        ['code/app', '.', 'work/shop'],
      ],
    ];
    for (const [root, cwds, mapped, expected] of cases) {
      const ids = cwds.map((cwd) => old.session({ root, cwd }).id);
      old.write(`${root}/projects/${folderOf(cwds[0])}/memory/notes.md`, root);
      old.write(`${root}/projects/._junk`, '');
      home.ok(['import', old.path(root), '--map', `${mapped}=~/work`]);
      const rows = rowsOf(home);
      const projects = ids.map((id) => rows.find((row) => row.id === id).project);
      assert.equal(
        projects,
        expected.map((path) => home.path(path)),
      );
      assert.is(home.read(`${dirname(rows.find(({ id }) => id === ids[0]).path)}/memory/notes.md`), root);
    }
  }),
);

test(
  'a copy that is further along brings ours up to date, and one with other work becomes a further copy',
  onTwoMachines((old, home) => {
    const [ahead, parted, behind] = [1, 2, 3].map(() => old.session({ age: 9 }));
    home.ok(['import', old.dir]);
    const here = (session) => ({ ...session, path: rowsOf(home).find(({ id }) => id === session.id).path });
    for (const session of [ahead, parted]) old.resume(session, 'there', 3);
    for (const session of [parted, behind]) home.resume(here(session), 'here', 2);
    const before = home.snapshot('.claude');
    assert.match(home.ok(['import', old.dir]), 'further copy');
    assert.equal(
      [ahead.id, parted.id, `${parted.id} --copy 2`, behind.id].map((args) => promptsOf(home, args).at(-1)),
      ['there', 'here', 'there', 'here'],
    );
    assert.match(home.ok(['import', old.dir]), 'nothing to import');
    home.ok('undo');
    assert.equal(home.snapshot('.claude'), before);

    home.ok(['import', old.dir]);
    home.ok(`clear ${parted.id} --permanent --yes`);
    assert.equal(
      Object.keys(home.snapshot(VAULT, TRASH)).filter((path) => path.includes(parted.id)),
      [],
    );
  }),
);

const SOURCES = {
  folder: (old) => old.dir,
  bundle: (old) => (old.ok('bundle all.tgz --all'), old.path('all.tgz')),
};
const furtherCopiesIn = (home) => Object.keys(home.snapshot(`${VAULT}/default/copies`));
const copyByHand = (old, home, path) => home.write(path.replace(old.dir, home.dir), old.read(path), 10);

for (const [kind, sourceOf] of Object.entries(SOURCES)) {
  test(
    `a transcript alone does not stand for a pack with side files in a ${kind}`,
    onTwoMachines((old, home) => {
      const files = { ...FILES, 'session-env/ID/hook.sh': 'echo\n' };
      const [archived, present] = [1, 2].map(() => old.session({ age: 10, files }));
      copyByHand(old, home, archived.path);
      policy(home, PACK);
      home.ok('apply');
      copyByHand(old, home, present.path);
      policy(old, PACK);
      old.ok('apply');
      const source = sourceOf(old);
      assert.match(home.ok(['import', source]), 'further copy');
      const output = `${present.side.replace(old.dir, home.dir)}/tool-results/a.txt`;
      assert.is(home.read(output), FILES['SIDE/tool-results/a.txt']);
      assert.equal(
        furtherCopiesIn(home).map((path) => path.includes(archived.id)),
        [true],
      );
      assert.match(home.ok(['import', source]), 'nothing to import');
      home.ok('undo');
      assert.equal([furtherCopiesIn(home), home.exists(output)], [[], false]);
    }),
  );

  test(
    `side files that differ in a ${kind} are kept in a further copy, which moves on too`,
    onTwoMachines((old, home) => {
      const [same, ahead] = [1, 2].map(() => old.session({ age: 10, files: { 'SIDE/tool-results/a.txt': 'there' } }));
      for (const { path, side } of [same, ahead]) {
        copyByHand(old, home, path);
        home.write(`${side.replace(old.dir, home.dir)}/tool-results/a.txt`, 'other', 10);
      }
      old.resume(ahead, 'more', 3);
      const source = sourceOf(old);
      home.ok(['import', source]);
      assert.equal([furtherCopiesIn(home).length, promptsOf(home, ahead.id).at(-1)], [2, 'more']);
      assert.is(home.read(`${same.side.replace(old.dir, home.dir)}/tool-results/a.txt`), 'other');
      assert.match(home.ok(['import', source]), 'nothing to import');
      home.ok('bundle next.tgz --all');
      assert.is(shell(home, 'tar tzf next.tgz').match(/\/copies\//g)?.length, 2);
    }),
  );
}

test(
  'a session has the same fingerprint in a bundle after it was packed',
  onTwoMachines((old) => {
    old.session({ age: 10, files: FILES });
    const fingerprint = () =>
      JSON.parse(shell(old, 'sessionctl bundle - --all 2>/dev/null | tar xzO manifest.json')).sessions[0].fingerprint;
    const plain = fingerprint();
    policy(old, PACK);
    old.ok('apply');
    assert.is(fingerprint(), plain);
  }),
);

test(
  'a plan that differs here is named, and the import does not pass for complete',
  onTwoMachines((old, home) => {
    const plan = '.claude/plans/merger-brave-fox.md';
    const session = old.session({ age: 10 });
    const planning = message('assistant', [], { ...session.context, key: 'plan', slug: 'merger-brave-fox' });
    old.write(session.path, old.read(session.path) + jsonl([planning]), 10);
    copyByHand(old, home, session.path);
    old.write(plan, 'there', 10);
    home.write(plan, 'other', 10);
    const { stdout, stderr } = home.exits(3, ['import', old.dir]);
    assert.match(stdout + stderr, 'merger-brave-fox.md');
    assert.is(home.read(plan), 'other');
  }),
);

test(
  'memory is added beside ours, and nothing of ours is replaced',
  onTwoMachines((old, home) => {
    old.session();
    const memory = (machine) => `.claude/projects/${folderOf(machine.path('code/app'))}/memory`;
    home.write(`${memory(home)}/style.md`, 'ours');
    for (const text of ['first', 'second', 'first']) {
      old.write(`${memory(old)}/style.md`, text);
      home.ok(['import', old.dir]);
    }
    assert.equal(Object.values(home.snapshot(memory(home))).sort(), ['first', 'ours', 'second']);
  }),
);

test(
  'says what the policy will prune; until then that is held but may be packed, and no orphan',
  onTwoMachines((old, home) => {
    const [ancient, older, unseen] = [400, 60, 3].map((age) => old.session({ age }));
    home.mkdir('code/other');
    policy(
      home,
      { ...PACK, match: { olderThan: '30d' }, except: { olderThan: '1y' } },
      { name: 'ancient', action: 'prune', match: { olderThan: '1y' } },
      { name: 'orphans', action: 'prune', match: { orphaned: true, newerThan: '30d' } },
    );
    const { notices } = json(home, ['import', old.dir]);
    assert.equal(
      notices.filter(({ rule }) => rule).map(({ rule, message }) => [rule, message.includes(ancient.id.slice(0, 8))]),
      [['ancient', true]],
    );
    old.remove('code');
    assert.equal(home.verdicts([ancient, older, unseen], { days: 1 }), ['held', 'archive', 'held']);
    assert.equal(home.verdicts([ancient, unseen], { days: 15 }), ['prune', 'keep']);
    home.mkdir('code/app');
    home.ok('apply', { days: 1 });
    home.remove('code/app');
    assert.equal(home.verdicts([unseen], { days: 15 }), ['prune']);
  }),
);

test(
  'a profile by itself says what its archive has',
  onTwoMachines((old, home) => {
    const { id } = packed(old);
    old.session();
    assert.match(home.ok(['import', old.path('.claude')]), `lacks 1 session (${id.slice(0, 8)})`);
    home.ok(['import', old.path(VAULT)]);
    assert.equal(
      rowsOf(home).map(({ project }) => project),
      [home.path('code/app'), home.path('code/app')],
    );
    assert.not.match(home.ok(['import', old.path('.claude')]), 'lacks');
  }),
);

test(
  'a fork brings the tool result that it points to, with its parent or without',
  onTwoMachines((old, home) => {
    const parent = old.session({ files: FILES });
    const output = `${parent.side}/tool-results/a.txt`;
    const result = [{ type: 'tool_result', content: `Full output saved to: ${output}` }];
    const fork = old.session({ age: 1, records: [message('user', result, { ...parent.context, key: 'result' })] });
    const arrived = output.replace(folderOf(old.dir), folderOf(home.dir)).replace(old.dir, home.dir);
    for (const [file, words] of Object.entries({ 'fork.tgz': fork.id, 'both.tgz': `${fork.id} ${parent.id}` })) {
      old.ok(`bundle ${file} ${words}`);
      home.ok(['import', old.path(file)]);
      assert.equal([rowsOf(home).length, home.read(arrived)], [words.split(' ').length, old.read(output)]);
      home.ok('undo');
    }
  }),
);

test(
  'a damaged pack is named and left, and the rest is imported',
  onTwoMachines((old, home) => {
    const { id, pack } = packed(old);
    const whole = old.session();
    flipBit(pack, 40);
    assert.match(home.exits(3, ['import', old.dir]).stdout, new RegExp(`${id}[^]*damaged`));
    assert.equal(
      rowsOf(home).map((row) => row.id),
      [whole.id],
    );
    assert.match(old.exits(3, 'bundle all.tgz --all').stdout, id);
  }),
);

test(
  'one session goes to a colleague as the manual says, with a word about its credential',
  onTwoMachines((old, home) => {
    const token = ['ghp', 'k3Jd8sLq0ZpXv7Rw2NbYt5Hm9Cf1Ag6Ue4Oi'].join('_');
    const { id, path } = old.session({ name: 'Release plan', project: 'code/shop', prompts: [`use ${token}`] });
    old.session({ project: 'code/shop' });
    old.write(`${dirname(path)}/memory/MEMORY.md`, '- private\n');
    const [send, take] = recipe('Release plan').trim().split('\n');
    const said = shell(old, send);
    assert.match(said, new RegExp(`${id.slice(0, 8)} holds what looks like a credential`));
    assert.not.match(said, token);
    assert.is(fs.statSync(old.path('plan.tgz')).mode & 0o777, 0o600);
    assert.equal(shell(old, 'tar tzf plan.tgz').trim().split('\n'), [
      'manifest.json',
      `profiles/default/projects/${folderOf(old.path('code/shop'))}/${id}.jsonl`,
      'end.json',
    ]);
    assert.match(old.exits(2, 'bundle plan.tgz --all').stderr, 'exists already');

    fs.copyFileSync(old.path('plan.tgz'), home.path('plan.tgz'));
    shell(home, take.replace('/home/pat', old.dir));
    assert.equal(summaryOf(home), ['Release plan default present ~/src/shop']);
  }),
);

test(
  'a profile that was copied by hand gets its pins, once',
  onTwoMachines((old, home) => {
    const session = old.session({ age: 20 });
    old.ok(`pin ${session.id}`);
    old.ok('bundle all.tgz --all');
    fs.cpSync(old.path('.claude'), home.path('.claude'), { recursive: true, preserveTimestamps: true });
    policy(home, { name: 'old', action: 'prune', match: { olderThan: '10d' } });
    assert.match(home.ok(['import', old.path('all.tgz')]), 'Pinned 1 session');
    assert.equal(home.verdicts([session]), ['retain']);
    assert.match(home.ok(['import', old.dir]), 'nothing to import');
  }),
);

test(
  'an archive in a former folder, or one that is offline, is named and fails the move',
  onTwoMachines((old, home) => {
    packed(old);
    old.session();
    old.policy({ builtinCleanup: 'leave', vault: old.mkdir('disk'), rules: [PACK] });
    old.ok('apply');
    assert.match(old.exits(3, 'bundle all.tgz --all').output, 'former folder');
    assert.match(home.exits(3, ['import', old.dir]).output, 'former folder');
    old.remove(VAULT);
    old.remove('disk');
    assert.match(old.exits(3, 'bundle again.tgz --all').output, 'is offline');
  }),
);

test(
  'lines that were taken out by hand do not reach a colleague by way of the archive or a backup',
  onTwoMachines((old) => {
    const { id, path } = old.session({ prompts: ['hello', 'my salary', 'bye'] });
    const rules = [{ name: 'copy', action: 'handoff', to: 'disk', mode: 'copy' }];
    old.policy({ builtinCleanup: 'leave', profiles: { disk: old.mkdir('disk') }, rules });
    old.ok('apply');
    old.ok(`pin ${id}`);
    const edited = old.read(path).replace(/.*salary.*\n/g, '');
    old.remove(path);
    old.write(path, edited, 1);
    assert.match(old.exits(3, `bundle one.tgz ${id}`).stderr, '--accept-loss');
    old.ok(`restore ${id} --accept-loss`);
    assert.match(old.exits(3, `bundle one.tgz ${id}`).stderr, 'from disk');
    old.ok(`bundle one.tgz ${id} -p default`);
    assert.not.match(shell(old, 'gunzip < one.tgz'), 'salary');
  }),
);

test(
  'a Codex fork is bundled with its base, and imported only where Codex is under the policy',
  onTwoMachines((old, home) => {
    const base = thread(old, { age: 20 });
    thread(old, { parent: base, age: 20 });
    old.policy({ agents: ['claude', 'codex'], rules: [PACK] });
    const [archived, fork] = [thread(old, { age: 30 }), thread(old, { base, age: 2 })];
    old.ok('apply');
    assert.match(old.ok(`bundle some.tgz ${fork.id} ${archived.id}`), `also has 1 session (${base.id.slice(0, 8)}`);
    assert.match(home.exits(3, ['import', old.path('some.tgz')]).stdout, '"agents"');
    assert.not.ok(home.exists('.codex'));

    home.policy({ agents: ['claude', 'codex'], rules: [] });
    home.ok(['import', old.path('some.tgz')]);
    const rollouts = (machine) => machine.snapshot('.codex/sessions');
    assert.equal(rollouts(home), rollouts(old));
    assert.equal(promptsOf(home, archived.id), promptsOf(old, archived.id));
    for (const source of [old.path('some.tgz'), old.dir, old.path('.codex')])
      assert.match(home.ok(['import', source]), 'nothing to import');
  }),
);

test(
  'the bundle of format 1 opens',
  onTwoMachines((_, home) => {
    home.ok(['import', `${ROOT}/test/fixtures/bundle-1.tgz`]);
    assert.equal(summaryOf(home), [
      'archived default archived ~/code/app',
      'elsewhere work present ~/code/app',
      'packed default archived ~/code/app',
      'plain default present ~/code/app pinned',
      'relinked default present ~/code/after',
    ]);
    assert.match(home.ok('restore --archived'), 'Restored');
  }),
);

test(
  'sessions that get fresh mtimes keep their order, by which the client continues the newest',
  onTwoMachines((old, home) => {
    const sessions = [2, 80, 0.5, 26, 10].map((age) => ({ age, ...old.session({ age }) }));
    const apart = old.session({ age: 3, project: 'code/lib' });
    home.ok(['import', old.dir]);
    const mtimeOf = ({ id, cwd }) =>
      fs.statSync(home.path('.claude/projects', folderOf(cwd.replace(old.dir, home.dir)), `${id}.jsonl`)).mtimeMs;
    const mtimes = sessions.sort((a, b) => b.age - a.age).map(mtimeOf);
    assert.ok(
      mtimes.every((mtime, at) => mtime >= (mtimes[at - 1] ?? home.now)),
      mtimes.join(),
    );
    assert.is(Math.round(mtimeOf(apart)), Math.round(fs.statSync(apart.path).mtimeMs));
  }),
);

test.run();
