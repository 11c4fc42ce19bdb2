// Runs what the manual shows, on the demo's home.
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { onMachine } from '../schedule/machine.js';
import { CLI, POLICY, ROOT } from '../support/home.js';
import { blocksIn, commandsIn, PAGES, stepsIn, textOf } from './pages.js';

/** The demo's home, with `sessionctl` and a stand-in for crontab on its PATH. */
const onDemo = (body) =>
  onMachine((machine) => {
    machine.ok(['demo', 'home']);
    machine.fake('crontab');
    chmodSync(machine.write('bin/sessionctl', `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`), 0o700);
    machine.dir = machine.env.HOME = machine.path('home');
    machine.policy(machine.read('example.yaml'));
    return body(machine);
  });

function shell(home, line) {
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', line], { env: home.env, cwd: home.dir });
  return { status, output: `${line}\n${stdout}${stderr}` };
}

function succeeds(home, line) {
  const { status, output } = shell(home, line);
  assert.is(status, 0, output);
  return output;
}

for (const page of PAGES.filter((it) => blocksIn(it, 'yaml').length > 0)) {
  test(
    `each policy in ${page} is valid, passes its tests and can be previewed`,
    onDemo((home) => {
      for (const policy of blocksIn(page, 'yaml')) {
        home.policy(policy);
        home.ok('validate');
        if ('tests' in parse(policy)) home.ok('test');
        home.ok('apply --dry-run --allow-over-limit');
      }
    }),
  );
}

test(
  'each command of the manual takes the flags that it is shown with',
  onMachine((home) => {
    const lines = PAGES.flatMap(commandsIn);
    assert.ok(lines.length > 20);
    const helps = new Map();
    for (const line of lines) {
      const [command] = /(?<=^sessionctl )(?:(?:schedule|trash) [a-z]+|\S+)/.exec(line);
      if (!helps.has(command)) helps.set(command, home.ok(`${command} --help`));
      assert.match(helps.get(command), command.startsWith('-') ? 'Usage' : `Usage: sessionctl ${command}`, line);
      for (const flag of line.match(/(?<= )--?[A-Za-z][\w-]*/g) ?? [])
        assert.match(helps.get(command), new RegExp(` ${flag}[ ,\n]`), line);
    }
  }),
);

/** Sizes differ a little with the length of the home's path, which each record has, and dates with the day. */
const rounded = (text) => text.replace(/ +[\d.]+ [KM]?B\b/g, ' SIZE').replace(/\d{4}-\d\d-\d\d/g, 'DATE');

for (const page of PAGES.filter((it) => stepsIn(it).length > 0)) {
  test(
    `the commands of ${page} print what it shows`,
    onDemo((home) => {
      home.policy(textOf('presets/cautious.yaml'));
      home.env.COLUMNS = '80';
      for (const { line, shown } of stepsIn(page)) {
        const printed = rounded(succeeds(home, line))
          .replaceAll(home.dir, '/home/pat')
          .replaceAll(/-tmp-\S*-home-/g, '-home-pat-');
        for (const part of shown.split(/^…\n/m)) assert.match(printed, rounded(part));
      }
    }),
  );
}

test(
  "the README's first steps end in a tested, scheduled policy",
  onDemo((home) => {
    home.remove(POLICY);
    for (const line of commandsIn('README.md').slice(1)) succeeds(home, line);
    assert.match(home.read(`${home.env.PATH}/table`), 'apply --if-due');
    assert.is(home.json('apply --dry-run').actions.length, 0);
  }),
);

test(
  'the CI job and the pre-commit hooks pass a good policy and fail a bad one',
  onDemo((home) => {
    const [workflow, preCommit] = blocksIn('docs/ci.md', 'yml').map((text) => parse(text));
    const job = workflow.jobs.check.steps.flatMap(({ run = '' }) => /sessionctl .*/.exec(run) ?? []);
    for (const lines of [job, preCommit.repos[0].hooks.map(({ entry }) => entry)]) {
      const statuses = (policy) => {
        home.write('sessionctl/policies.yaml', policy);
        return lines.map((line) => shell(home, line).status);
      };
      assert.equal(statuses(home.read(POLICY)), [0, 0]);
      assert.equal(statuses(home.read(POLICY).replace('expect: retain', 'expect: prune')), [0, 1]);
      assert.equal(statuses('rule: []'), [2, 2]);
    }
  }),
);

test(
  "the deadline recipe leaves nothing of a client's sessions",
  onDemo((home) => {
    home.ok('apply');
    const holders = () =>
      Object.entries(home.snapshot('.claude', '.claude-profiles', '.local/share')).filter(([, text]) =>
        text.includes(`"cwd":"${home.path('work/acme')}`),
      );
    assert.ok(holders().length > 0);
    succeeds(home, stepsIn('docs/deleting.md')[0].line);
    assert.equal(holders(), []);
  }),
);

test(
  'the recipe "Stop using sessionctl" ends with every byte in a profile',
  onDemo((home) => {
    const profiles = () => home.snapshot('.claude', '.claude-profiles');
    const ids = home.json('sessions --all').map(({ id }) => id);
    const before = Object.entries(profiles()).filter(([path]) => ids.some((id) => path.includes(id)));
    const pack = { name: 'pack', action: 'archive', compress: true, match: { olderThan: '20d' } };
    home.policy([
      { name: 'all', action: 'retain', match: { newerThan: '10d' } },
      pack,
      { name: 'prune', action: 'prune', match: { olderThan: '10d' }, except: pack.match },
    ]);
    const { actions } = home.json('apply --allow-over-limit');
    for (const type of ['archive', 'prune', 'protect'])
      assert.ok(
        actions.some((it) => it.type === type),
        type,
      );
    home.remove(actions.find(({ type }) => type === 'protect').paths.find((path) => path.endsWith('.jsonl')));

    const recipe = textOf('docs/stopping.md');
    const trashed = actions.flatMap(({ type, session }) => (type === 'prune' ? session : []));
    for (const [line] of recipe.matchAll(/(?<=`)sessionctl [^`]+/g))
      succeeds(home, line.replace('ID', trashed.join(' ')));
    for (const folder of ['.local/share', '.local/state', '.cache', '.config']) home.remove(`${folder}/sessionctl`);
    const after = profiles();
    assert.equal(
      before.flatMap(([path, text]) => (after[path] === text ? [] : path)),
      [],
    );
  }),
);

test(
  "the library's example runs",
  onDemo((home) => {
    home.symlink(ROOT, 'node_modules/sessionctl');
    home.write('example.mjs', blocksIn('docs/architecture.md', 'js')[0]);
    const verdicts = home.json('apply --dry-run').sessions.map(({ id, verdict }) => `${id} ${verdict}`);
    const printed = succeeds(home, `'${process.execPath}' example.mjs`).trim().split('\n').slice(1);
    assert.equal(printed.sort(), verdicts.sort());
  }),
);

test.run();
