// Installs the package as a user would, outside the checkout, and runs what was installed.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT } from '../support/home.js';

const NOT_IN_A_CLONE = ['.git', 'node_modules', 'dist', 'test', 'reports'];

/** npm keeps its own settings and cache, but none of those that `npm test` passes down. */
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:package|lifecycle|config_(?:loglevel|(?:local_|global_)?prefix))/.test(name),
  ),
);

function run(program, args, options) {
  const { status, stdout, stderr } = spawnSync(program, args, { env: npmEnv, encoding: 'utf8', ...options });
  assert.is(status, options?.status ?? 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout + stderr;
}

function freshClone(home) {
  const cwd = home.path('clone');
  cpSync(ROOT, cwd, { recursive: true, filter: (path) => !NOT_IN_A_CLONE.includes(basename(path)) });
  for (const words of ['init -q', 'add -A', '-c user.name=test -c user.email=test@example.com commit -qm clone'])
    run('git', words.split(' '), { cwd });
  return cwd;
}

const installing = (home, ...args) => [
  'install',
  '--global',
  '--prefix',
  home.path('prefix'),
  '--prefer-offline',
  '--no-audit',
  ...args,
];

function assertWorks(home) {
  home.remove('clone');
  const inTheHome = { env: home.env, cwd: home.dir };
  assert.match(run(home.path('prefix/bin/sessionctl'), ['demo', 'demo'], inTheHome), 'Dry run of');
  assert.match(run(home.path('demo/try'), ['apply'], inTheHome), 'try undo 1');
  // Each of these loads code that the others do not.
  for (const words of ['doctor --only secrets', 'report --html page.html', 'schedule print --scheduler launchd'])
    run(home.path('demo/try'), words.split(' '), inTheHome);
}

test(
  'it runs when installed from a tarball, and its library is typed',
  inHome((home) => {
    run('npm', ['pack', '--pack-destination', home.mkdir('packed')], { cwd: freshClone(home) });
    run('npm', installing(home, home.path('packed', readdirSync(home.path('packed'))[0])), { cwd: home.dir });
    assertWorks(home);

    const cwd = home.path('prefix/lib');
    home.write(
      'prefix/lib/use.mts',
      `
    import { parsePolicy, plan, type Plan, resolvePlaces, survey } from 'sessionctl';
    const places = resolvePlaces({ TMPDIR: ${JSON.stringify(home.path('tmp'))} }, { home: ${JSON.stringify(home.path('demo'))}, host: 'test', os: 'linux' });
    const policy = parsePolicy('rules: [{ name: all, action: retain }]', 'inline.yaml', places);
    const planned: Plan = plan(policy, (await survey({ places, policy })).inventory, Date.now());
    // @ts-expect-error a verdict is one of six words
    console.log(planned.decisions.some(({ verdict }) => verdict === 'delete'), planned.decisions[0].verdict);
  `,
    );
    run(process.execPath, [`${ROOT}/node_modules/typescript/bin/tsc`, '--module', 'nodenext', '--strict', 'use.mts'], {
      cwd,
    });
    assert.is(run(process.execPath, ['use.mjs'], { cwd, env: home.env }), 'false retain\n');
  }),
);

test(
  'it runs when installed from git, and the way that would leave a dead link fails',
  inHome((home) => {
    const url = `git+file://${freshClone(home)}`;
    assert.match(run('npm', installing(home, url), { cwd: home.dir, status: 1 }), 'add --install-links');
    run('npm', installing(home, '--install-links', url), { cwd: home.dir });
    assertWorks(home);
  }),
);

test(
  'it runs when installed from a clone',
  inHome((home) => {
    run('npm', installing(home, '--install-links', '.'), { cwd: freshClone(home) });
    assertWorks(home);
  }),
);

test.run();
