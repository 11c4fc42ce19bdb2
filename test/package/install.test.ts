// Installs the package as a user would, outside the checkout, and runs what was installed.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT } from '../support/home.js';
import { freshClone, installing, installTarball, run } from './installing.js';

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
    installTarball(home);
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
