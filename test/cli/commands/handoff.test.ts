import { execFileSync } from 'node:child_process';
import { chmodSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, TRASH } from '../../support/home.js';
import { folderOf } from '../../support/transcripts.js';
import { changedIds, json } from './outputs.js';

const HERE = { cwd: 'code/app' };
const WORK = '.claude-profiles/work';
const FILES = {
  'SIDE/tool-results/a.txt': 'a result',
  'SIDE/subagents/agent-1.jsonl': '{}\n',
  'file-history/ID/abc@v1': 'a checkpoint',
  'tasks/ID/1.json': '{}',
};

const withWork = (body) =>
  inHome((home) => {
    home.mkdir(WORK);
    return body(home);
  });

const under = (root, snapshot) =>
  Object.fromEntries(
    Object.entries(snapshot).map(([path, content]) => [path.replace(/^\.claude\//, `${root}/`), content]),
  );
const memoryOf = (home, root, project = 'code/app') => `${root}/projects/${folderOf(home.path(project))}/memory`;
const namesIn = (home, folder) =>
  Object.fromEntries(
    Object.entries(home.snapshot(folder)).map(([path, text]) => [path.slice(folder.length + 1), text]),
  );

test(
  'a move takes every file along, keeps mtimes, retires the source as .bak, and can be undone',
  withWork((home) => {
    const session = home.session({ files: FILES });
    const before = home.snapshot();
    const { mtimeMs } = statSync(session.path);
    const output = home.ok('handoff work', HERE);
    assert.match(output, `Moved ${session.id} from default to work`);
    assert.match(output, /side files: +4 copied/);
    assert.equal(home.snapshot(WORK), under(WORK, before));
    assert.equal(Object.values(home.snapshot('.claude')), [home.read(session.in('work'))]);
    assert.ok(home.exists(`${session.path}.bak`));
    assert.equal(
      Object.values(FILES).filter((text) => !Object.values(home.snapshot(TRASH)).includes(text)),
      [],
    );
    assert.is(Math.round(statSync(session.in('work')).mtimeMs), Math.round(mtimeMs));
    assert.equal(
      json(home, 'sessions -A -a').map(({ profile }) => profile),
      ['work'],
    );
    home.ok('undo');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  "without a session it takes the folder's newest; a prefix, a name, -s and -d choose another",
  withWork((home) => {
    const older = home.session({ age: 3, mtime: 0 });
    const newest = home.session({ age: 1 });
    const far = home.session({ project: 'code/other', name: 'Far away' });
    const client = home.session({ profile: 'client' });
    for (const [words, expected, env] of [
      [[], newest],
      [[older.id.slice(0, 4)], older],
      [['far away'], far],
      [['-d', '../other'], far],
      [['--dir', '../other', '--source', 'default'], far],
      [['-s', 'client'], client],
      [[], client, { CLAUDE_CONFIG_DIR: home.path('.claude-profiles/client') }],
    ]) {
      const planned = json(home, ['handoff', 'work', '--copy', '-n', ...words], { ...HERE, env });
      assert.equal(changedIds(planned), [expected.id], words.join(' '));
    }
    home.exits(2, ['handoff', 'work', far.id, '-d', '.'], HERE);
    assert.match(home.exits(2, 'handoff work').stderr, 'no session that was started in');
  }),
);

test(
  '--copy and CLAUDE_HANDOFF_COPY=1 leave the source, and --move overrides the variable',
  withWork((home) => {
    const session = home.session({ files: FILES });
    const before = home.snapshot();
    const env = { CLAUDE_HANDOFF_COPY: '1' };
    assert.match(home.ok('handoff work', { ...HERE, env }), 'Copied');
    assert.equal(home.snapshot(), { ...before, ...under(WORK, before) });
    assert.not.equal(statSync(session.path).ino, statSync(session.in('work')).ino);
    assert.match(home.ok('handoff work --copy', HERE), 'nothing to do');
    home.exits(2, 'handoff work --copy --move', HERE);
    assert.match(
      home.ok('handoff work --move', { ...HERE, env }),
      /Moved[^]*identical in work already: nothing to copy/,
    );
    assert.not(home.exists(session.path));
  }),
);

test(
  'an ambiguous prefix, the same profile, an unknown one and a shared store are refused',
  withWork((home) => {
    const ids = ['abc00000-0000-4000-8000-000000000001', 'abc11111-0000-4000-8000-000000000002'];
    for (const id of ids) home.session({ id, prompts: [`about ${id.at(-1)}`] });
    home.symlink('.claude/projects', '.claude-profiles/twin/projects');
    const before = home.snapshot();
    const { stderr } = home.exits(2, 'handoff work abc', HERE);
    for (const id of ids) assert.match(stderr, `${id}  default  about ${id.at(-1)}`);
    assert.match(home.exits(2, 'handoff default', HERE).stderr, 'default is the source');
    assert.match(home.exits(2, 'handoff wrok', HERE).stderr, 'there is no profile "wrok"');
    assert.match(home.exits(3, 'handoff twin', HERE).stderr, 'share one projects folder');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'a target that is behind is updated, and undo gives it its old bytes',
  withWork((home) => {
    const { id, path, in: pathIn } = home.session({ turns: 7 });
    home.session({ id, profile: 'work', turns: 3 });
    const [before, text] = [home.snapshot(), home.read(path)];
    assert.match(home.ok('handoff work', HERE), '3 turns -> 7');
    assert.is(home.read(pathIn('work')), text);
    home.ok('undo');
    assert.equal(home.snapshot(), before);
  }),
);

const turns = (...words) => ['one', 'two', ...words];
for (const [state, source, target, why] of [
  ['is ahead', turns(), turns('a'), 'further along'],
  ['has as many turns, but others', turns('a'), turns('b'), 'continued separately'],
  ['has 4 turns to 7, forked after 2', turns('a', 'b', 'c', 'd', 'e'), turns('x', 'y'), 'continued separately'],
]) {
  test(
    `a target that ${state} is refused, and with --force its bytes are kept`,
    withWork((home) => {
      const { id, path } = home.session({ prompts: source });
      const theirs = home.session({ id, profile: 'work', prompts: target });
      home.write(`${theirs.path}.bak`, 'an earlier one');
      const [before, ourText, theirText] = [home.snapshot(), home.read(path), home.read(theirs.path)];
      const { stderr } = home.exits(3, 'handoff work', HERE);
      assert.match(stderr, `work: ${target.length} turns, default: ${source.length} turns`);
      assert.match(stderr, why);
      assert.equal(home.snapshot(), before);

      home.ok(`handoff work ${why === 'further along' ? '-f' : '--force'}`, HERE);
      assert.equal([home.read(theirs.path), home.read(`${theirs.path}.bak`)], [ourText, theirText]);
      assert.ok(Object.values(home.snapshot(TRASH)).includes('an earlier one'));
      home.ok('undo');
      assert.equal(home.snapshot(), before);
    }),
  );
}

test(
  'there and back and there again: the earlier .bak goes to the trash, and each step can be undone',
  withWork((home) => {
    const session = home.session({ files: FILES });
    const first = home.read(session.path);
    home.ok('handoff work', HERE);
    home.resume({ ...session, path: session.in('work') }, 'at work');
    const atWork = home.snapshot();
    home.ok('handoff default -s work', HERE);
    home.ok('handoff work', HERE);
    assert.match(home.read(`${session.path}.bak`), 'at work');
    assert.ok(Object.values(home.snapshot(TRASH)).includes(first));
    home.ok('undo');
    home.ok('undo');
    assert.equal(home.snapshot(), atWork);
  }),
);

test(
  "side files are merged at the top of the target's folder; where one differs, the source keeps its own",
  withWork((home) => {
    const { id, side } = home.session({ files: { 'SIDE/new': 'n', 'SIDE/same': 's', 'SIDE/differs': 'ours' } });
    const neighbour = home.session({ profile: 'work' });
    const there = `${WORK}/projects/${folderOf(neighbour.cwd)}`;
    for (const [name, text] of Object.entries({ same: 's', differs: 'theirs', only: 'o' }))
      home.write(`${there}/${id}/${name}`, text);
    const ours = home.snapshot(side);
    assert.match(home.ok(`handoff work ${id}`), '1 copied, 1 kept as work has them');
    assert.equal(namesIn(home, `${there}/${id}`), { differs: 'theirs', new: 'n', only: 'o', same: 's' });
    assert.ok(home.exists(`${there}/${id}.jsonl`) && home.exists(neighbour.path));
    assert.equal(home.snapshot(side), ours);
  }),
);

test(
  'memory stays without -m; with it, it is merged; -n lists that; --force-memory replaces it',
  withWork((home) => {
    home.session();
    const [from, to] = [memoryOf(home, '.claude'), memoryOf(home, WORK)];
    const ours = { 'MEMORY.md': '- shared\n- ours\n', 'api.md': 'ours', 'new.md': 'n', 'same.md': 's' };
    const theirs = { 'MEMORY.md': '- theirs\n- shared\n', 'api.md': 'theirs', 'only.md': 'o', 'same.md': 's' };
    for (const [name, text] of Object.entries(ours)) home.write(`${from}/${name}`, text);
    for (const [name, text] of Object.entries(theirs)) home.write(`${to}/${name}`, text);
    const before = home.snapshot();
    const preview = home.ok('handoff work --with-memory --dry-run', HERE);
    for (const line of ['new.md: copied', 'same.md: already there', 'kept as api.from-default.md', 'Dry run'])
      assert.match(preview, line);
    assert.equal(home.snapshot(), before);
    assert.not(home.exists('.local'));

    const merged = {
      ...theirs,
      'MEMORY.md': '- theirs\n- shared\n- ours\n',
      'api.from-default.md': 'ours',
      'new.md': 'n',
    };
    for (const [flag, expected] of [
      ['--move', theirs],
      ['-m', merged],
      ['--force-memory', ours],
    ]) {
      json(home, `handoff work ${flag}`, HERE);
      assert.equal([namesIn(home, to), namesIn(home, from)], [expected, ours], flag);
      if (flag === '--force-memory') assert.ok(Object.values(home.snapshot(TRASH)).includes('theirs'));
      home.ok('undo');
      assert.equal(home.snapshot(), before, flag);
    }
  }),
);

test(
  "-m of a session from a subfolder merges the repository's memory, and says so when there is none",
  withWork((home) => {
    const { id } = home.session({ project: 'code/app/lib' });
    home.mkdir('code/app/.git');
    home.write(`${memoryOf(home, WORK)}/theirs.md`, 't');
    assert.match(home.ok(`handoff work ${id} --copy --force-memory`), 'default has none for this project');
    home.write(`${memoryOf(home, '.claude')}/fact.md`, 'f');
    home.ok(`handoff work ${id} -m`);
    assert.equal(namesIn(home, memoryOf(home, WORK)), { 'fact.md': 'f', 'theirs.md': 't' });
  }),
);

test(
  'when only the memory fails, the report still says where the session is',
  withWork((home) => {
    home.session();
    home.write(`${memoryOf(home, '.claude')}/fact.md`, 'f');
    home.symlink(home.mkdir('notes'), memoryOf(home, WORK));
    assert.match(home.exits(3, 'handoff work -m', HERE).stdout, /Moved[^]*memory: +left as it was[^]*claude --resume/);
  }),
);

test(
  'when the copy cannot be made, the source is untouched',
  withWork((home) => {
    const session = home.session({ files: FILES });
    home.write(dirname(session.in('work')), 'a file where the folder should be');
    const before = home.snapshot();
    const { code, stdout } = home.run('handoff work', HERE);
    assert.not.equal(code, 0);
    assert.not.match(stdout, '--resume');
    assert.equal(home.snapshot(), before);
  }),
);

/** Loaded before the CLI: a disk that spoils one word of what is copied to it. */
const BAD_DISK = `
  import fs from 'node:fs';
  import { syncBuiltinESMExports } from 'node:module';
  const write = fs.writeFileSync;
  fs.writeFileSync = (file, data, ...rest) =>
    write(file, Buffer.isBuffer(data) ? String(data).replace('sound', 'spoil') : data, ...rest);
  syncBuiltinESMExports();`;

test(
  'a copy that differs by a few bytes is taken away again, and the source is untouched',
  withWork((home) => {
    home.session({ prompts: ['sound'], files: FILES });
    const before = home.snapshot();
    const node = ['--import', home.write('bad-disk.mjs', BAD_DISK)];
    assert.match(home.exits(1, 'handoff work', { ...HERE, node }).stderr, 'differs from it');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'a session of a minute ago is moved, but one that a client has open is only copied',
  withWork((home) => {
    const session = home.session({ age: 0 });
    const registration = home.open(session);
    assert.match(home.exits(3, 'handoff work', HERE).stderr, 'a running client has it open');
    home.ok('handoff work --copy', HERE);
    home.resume(session, 'more', 0);
    home.exits(3, 'handoff work --copy', HERE);
    home.remove(registration);
    assert.match(home.ok('handoff work', HERE), 'Moved');
  }),
);

test(
  "a target that sees the source's own files through a link loses nothing to a move",
  withWork((home) => {
    const session = home.session({ files: FILES });
    home.symlink(dirname(session.path), dirname(session.in('work')));
    assert.match(home.exits(3, 'handoff work', HERE).stderr, 'symbolic link');
    assert.ok(home.exists(session.path));

    home.remove(`${WORK}/projects`);
    home.symlink(`.claude/file-history/${session.id}`, `${WORK}/file-history/${session.id}`);
    home.ok('handoff work', HERE);
    assert.is(home.read(`${WORK}/file-history/${session.id}/abc@v1`), 'a checkpoint');
  }),
);

test(
  'a newest session that has vanished is not passed over for an older one',
  withWork((home) => {
    home.session({ age: 3 });
    const newest = home.session({ age: 1 });
    home.policy([{ name: 'all', action: 'retain' }]);
    home.ok('apply');
    home.remove(newest.path);
    assert.match(home.exits(3, 'handoff work', HERE).stderr, `sessionctl restore ${newest.id}`);
  }),
);

test(
  'the resume command works as printed in sh, zsh and fish',
  inHome((home) => {
    const { id, cwd } = home.session({ project: `it's a "$(pro) ject"` });
    const profile = home.mkdir(`.claude-profiles/my $work's`);
    chmodSync(home.write('bin/claude', '#!/bin/sh\nprintf "%s\\n" "$PWD" "${CLAUDE_CONFIG_DIR-unset}" "$*"\n'), 0o755);
    const env = { ...home.env, PATH: `${home.path('bin')}:${home.env.PATH}`, CLAUDE_CONFIG_DIR: 'another' };
    const there = home
      .ok(['handoff', `my $work's`, id])
      .split('\n')
      .find((line) => line.includes('--resume'));
    const back = json(home, ['handoff', 'default', id, '-s', `my $work's`]).resume;
    for (const shell of ['sh', 'zsh', 'fish']) {
      const seen = (command) => execFileSync(shell, ['-c', command], { env, encoding: 'utf8' });
      assert.is(seen(there), `${cwd}\n${profile}\n--resume ${id}\n`, shell);
      assert.is(seen(back), `${cwd}\nunset\n--resume ${id}\n`, shell);
    }
  }),
);

test(
  'a session that only another profile has is taken from it, unless -s names a third or two have it',
  withWork((home) => {
    const { id } = home.session({ profile: 'client' });
    assert.match(
      home.exits(2, `handoff work ${id} -s default`).stderr,
      'not in default but in client: -s names the source',
    );
    assert.match(home.ok(`handoff work ${id} --copy`), 'from client to work');
    assert.match(home.exits(2, `handoff default ${id}`).stderr, /is in (client and work|work and client): -s names/);
    assert.match(home.exits(2, 'handoff work nothing').stderr, 'no session has the id or name "nothing"');
  }),
);

test(
  'a target that the policy declares is made under the profile home, and refused on a disk that is away',
  inHome((home) => {
    const session = home.session();
    home.policy({ profiles: { work: `~/${WORK}`, disk: '~/unplugged/claude' }, rules: [] });
    assert.match(home.exits(3, 'handoff disk', HERE).stderr, 'offline');
    home.ok('handoff work', HERE);
    assert.equal([session.in('work'), 'unplugged'].map(home.exists), [true, false]);
  }),
);

test.run();
