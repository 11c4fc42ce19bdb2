import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, inHome, STATE } from '../../support/home.js';
import { standInClient } from '../../support/stand-in-client.js';
import { inTerminal, quoted, until } from '../../support/tmux.js';
import { json } from './outputs.js';

const SESSIONCTL = `${quoted(process.execPath)} ${quoted(CLI)}`;
const BACKUP = { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' };
const inDefault = ({ id, cwd }, ...more) => ({ cwd, configDir: 'unset', args: ['--resume', id, ...more] });

/** tmux needs the real PATH, and sessionctl gets only the stand-in's. */
function onTerminal(home, args, body, cwd = '.') {
  const command = `PATH=${quoted(home.path('client'))} ${SESSIONCTL} ${args}`;
  return inTerminal(home, command, { columns: 120, cwd, env: { PATH: process.env.PATH } }, body);
}

test(
  'starts the client in the folder and profile, with the arguments after --, and ends with its exit code',
  inHome((home) => {
    const started = standInClient(home, 'exit 7');
    const own = home.session({ name: 'Release plan' });
    const other = home.session({ profile: 'work', project: "code/it's $HOME", prompts: ['the rate limit'] });
    const env = { CLAUDE_CONFIG_DIR: home.path('.claude-profiles/work') };
    home.exits(7, ['resume', 'release plan', '--', '-p', 'two words', '--help'], { env });
    assert.equal(started(), inDefault(own, '-p', 'two words', '--help'));

    home.exits(7, ['resume', '-g', 'rate', '-g', 'limit', '--', '--version']);
    assert.equal(started(), { ...inDefault(other, '--version'), configDir: env.CLAUDE_CONFIG_DIR });
    assert.not.ok(home.exists(STATE), 'nothing had to be changed');

    const printed = home.ok(['resume', other.id, '--print', '--', '-p', '$(x) "y"']);
    spawnSync('/bin/sh', ['-c', printed], { env: home.env });
    assert.equal(started(), { ...inDefault(other, '-p', '$(x) "y"'), configDir: env.CLAUDE_CONFIG_DIR });
  }),
);

const WAYS_OUT = {
  'the trash': (home, { id }) => home.ok(`clear -s ${id} --yes`),
  'a packed archive': (home) => (home.policy([{ name: 'old', action: 'archive', compress: true }]), home.ok('apply')),
  'a packed archive in the trash': (home, session) => {
    WAYS_OUT['a packed archive'](home);
    WAYS_OUT['the trash'](home, session);
  },
  'its safety copy': (home, { id, path }) => (home.ok(`pin ${id}`), home.remove(path)),
};
for (const [place, takeAway] of Object.entries(WAYS_OUT)) {
  test(
    `brings a session back whole from ${place}, and holds no lock while the client runs`,
    inHome((home) => {
      const session = home.session({ turns: 3, name: 'Kept', files: { 'SIDE/tool-results/a.txt': 'result' } });
      const before = home.snapshot('.claude/projects');
      takeAway(home, session);
      assert.not.ok(home.exists(session.path));
      const started = standInClient(home, `${SESSIONCTL} pin ${session.id}`);
      assert.match(home.exits(0, 'resume kept').stderr, 'Restored');
      assert.equal(started(), inDefault(session));
      assert.equal(home.snapshot('.claude/projects'), before);
    }),
  );
}

test(
  'takes the copy that leads, and --profile another',
  inHome((home) => {
    const started = standInClient(home);
    const session = home.session();
    home.mkdir('.claude-profiles/work');
    home.ok(`handoff work ${session.id} --copy`);
    home.resume({ ...session, path: session.in('work') }, 'further');
    home.ok(`resume ${session.id}`);
    assert.is(started().configDir, home.path('.claude-profiles/work'));
    home.ok(`resume ${session.id} --profile default`);
    assert.is(started().configDir, 'unset');

    home.ok(`clear -s ${session.id} --profile work --yes`);
    home.ok(`resume ${session.id}`);
    assert.is(started().configDir, home.path('.claude-profiles/work'));
    assert.match(home.read(session.in('work')), 'further');
  }),
);

test(
  'a session that only the backup has is copied to the active profile, and the client never runs in the backup',
  inHome((home) => {
    const started = standInClient(home);
    const session = home.session({ age: 100 });
    const text = home.read(session.path);
    home.mkdir('.claude-profiles/backup');
    home.policy([BACKUP]);
    home.ok('apply');
    home.remove(session.path);
    const backup = home.snapshot('.claude-profiles');
    const env = { CLAUDE_CONFIG_DIR: home.path('.claude-profiles/backup') };
    assert.match(home.exits(3, `resume ${session.id}`, { env }).stderr, 'never started');
    assert.is(started(), undefined);

    for (const flags of ['', ' --profile backup']) {
      home.ok(`resume ${session.id}${flags}`);
      assert.equal(started(), inDefault(session));
      assert.is(home.read(session.path), text);
    }
    assert.equal(home.snapshot('.claude-profiles'), backup);
  }),
);

test(
  'overwrites no newer work',
  inHome((home) => {
    const started = standInClient(home);
    const session = home.session({ turns: 3 });
    home.ok(`clear -s ${session.id} --yes`);
    home.mkdir(`${session.path}/..`);
    home.resume(session, 'typed since', 0);
    const before = home.snapshot();
    assert.match(home.exits(0, `resume ${session.id}`).stderr, 'other work');
    assert.equal([started(), home.snapshot()], [inDefault(session), before]);
    assert.match(home.exits(3, `resume ${session.id} --copy 2`).stderr, 'other work');
    assert.equal(home.snapshot(), before);
  }),
);

test(
  'does not bring back lines that were taken out of a protected transcript',
  inHome((home) => {
    const started = standInClient(home);
    const { id, path } = home.session({ turns: 3 });
    home.ok(`pin ${id}`);
    const abridged = home.read(path).replace(/^.*prompt 3[^]*/m, '');
    home.remove(path);
    home.write(path, abridged);
    assert.match(home.exits(3, `resume ${id}`).stderr, '--accept-loss');
    home.ok(`restore ${id} --accept-loss`);
    home.ok(`resume ${id}`);
    assert.equal([started().args, home.read(path)], [['--resume', id], abridged]);
  }),
);

test(
  'says what to do, and changes nothing, without a client or without the folder',
  inHome((home) => {
    const session = home.session();
    home.ok(`clear -s ${session.id} --yes`);
    home.env.PATH = home.mkdir('empty');
    assert.match(home.exits(2, `resume ${session.id}`).stderr, 'not on the PATH');
    const started = standInClient(home);
    home.remove(session.cwd);
    assert.match(home.exits(3, `resume ${session.id}`).stderr, /is gone[^]*relink[^]*--here/);
    assert.not.ok(home.exists(session.path));
    home.ok(`resume ${session.id} --here`);
    assert.equal(started(), { ...inDefault(session), cwd: home.dir });
  }),
);

test(
  'a session that is open is only forked',
  inHome((home) => {
    const started = standInClient(home);
    const session = home.session();
    home.open(session);
    assert.match(home.exits(3, `resume ${session.id}`).stderr, '-- --fork-session');
    assert.is(started(), undefined);
    home.ok(`resume ${session.id} -- --fork-session`);
    assert.equal(started(), inDefault(session, '--fork-session'));
  }),
);

test(
  'several matches or no argument give a choice on a terminal, and an error without one',
  inHome(async (home) => {
    const started = standInClient(home, 'read line; echo "got $line"');
    const [, older] = [1, 2].map((age) => home.session({ age, name: 'Twin' }));
    for (const args of ['resume', 'resume twin', 'resume -g prompt'])
      assert.match(home.exits(2, args).stderr, new RegExp(`${older.id}[^]*no terminal`));
    assert.match(home.exits(2, 'resume -g absent').stderr, 'matches "absent"');
    assert.match(home.exits(2, 'resume two words').stderr, 'name one session');

    await onTerminal(home, 'resume', async (terminal) => {
      await terminal.shows(/Resume which/);
      terminal.press('C-c');
      assert.equal([await terminal.exitCode(), started()], [1, undefined]);
    });
    await onTerminal(home, 'resume twin', async (terminal) => {
      await terminal.shows(/Resume which/);
      terminal.press('3', 'Enter');
      await terminal.shows(/not within 1 to 2\nResume which/);
      terminal.press('2', 'Enter');
      await until(started, terminal.screen);
      terminal.press('hello', 'Enter');
      await terminal.shows(/got hello/);
      assert.equal([await terminal.exitCode(), started()], [0, inDefault(older)]);
    });
  }),
);

test(
  'Ctrl-C reaches the client once, and SIGTERM is passed on',
  inHome(async (home) => {
    const { id } = home.session();
    const traps = `trap 'echo caught INT' INT; trap 'exit 9' TERM; echo "parent $PPID."; while :; do /bin/sleep 0.1; done`;
    standInClient(home, traps);
    await onTerminal(home, `resume ${id}`, async (terminal) => {
      const [, pid] = /parent (\d+)\./.exec(await terminal.shows(/parent \d+\./));
      terminal.press('C-c');
      await terminal.shows(/caught INT/);
      process.kill(Number(pid), 'SIGTERM');
      assert.is(await terminal.exitCode(), 9);
      assert.is(terminal.screen().match(/caught INT/g).length, 1);
    });

    standInClient(home, 'echo up; exec /bin/sleep 100');
    for (const signal of ['SIGINT', 'SIGTERM']) {
      const running = spawn(process.execPath, [CLI, 'resume', id], { env: home.env });
      await once(running.stdout, 'data');
      running.kill(signal);
      assert.equal(await once(running, 'close'), [null, signal]);
    }
  }),
);

test(
  'restore, show and explain end with a command that resumes, which machine formats leave out',
  inHome((home) => {
    const started = standInClient(home);
    const session = home.session();
    const { id } = session;
    const policy = home.write('other.yaml', 'rules: []\n');
    home.ok(`clear -s ${id} --yes`);
    for (const command of ['explain', 'show', 'restore', 'explain'])
      assert.is(home.ok(`${command} ${id}`).trimEnd().split('\n').at(-1), `  sessionctl resume ${id}`);
    for (const format of ['--json', '--markdown'])
      assert.not.match(home.ok(`show ${id} ${format}`), 'sessionctl resume');
    home.ok(home.ok(`--policy ${policy} show ${id}`).trimEnd().split('sessionctl ').at(-1));
    assert.equal(started(), inDefault(session));
    assert.match(json(home, `resume ${id}`).resume, `claude --resume ${id}`);
  }),
);

test(
  "handoff takes the conversation, not a script's run, and finds the profile that has an id",
  inHome((home) => {
    const conversation = home.session({ age: 2 });
    const script = home.session({ age: 1, entrypoint: 'sdk-cli' });
    home.mkdir('.claude-profiles/work');
    home.ok('handoff work', { cwd: 'code/app' });
    assert.equal([conversation.path, conversation.in('work'), script.path].map(home.exists), [false, true, true]);
    home.ok(`handoff default ${conversation.id}`);
    assert.equal([conversation.path, conversation.in('work')].map(home.exists), [true, false]);

    home.mkdir('.claude-profiles/backup');
    home.policy([BACKUP]);
    home.ok('apply', { days: 1 });
    home.remove(script.path);
    home.ok(`handoff default ${script.id}`);
    assert.equal([script.path, script.in('backup')].map(home.exists), [true, true]);
  }),
);

test(
  'a session that is named with a profile that lacks it is copied there, also from the archive',
  inHome((home) => {
    home.session({ profile: 'work' });
    const sessions = [home.session(), home.session({ age: 50 })];
    home.policy([{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } }]);
    const texts = sessions.map(({ path }) => home.read(path));
    home.ok('apply');
    for (const { id } of sessions) {
      const { stdout, stderr } = home.exits(0, `resume ${id} -p work --print`);
      assert.match(stderr, `${id.slice(0, 8)} to work from default`);
      assert.match(stdout, `CLAUDE_CONFIG_DIR=${home.path('.claude-profiles/work')} claude --resume ${id}`);
    }
    assert.equal(
      sessions.map((it) => home.read(it.in('work'))),
      texts,
    );
    assert.ok(home.exists(sessions[0].path));
    home.exits(2, 'resume --grep nowhere -p work --print');
  }),
);

test.run();
