// Installs the package as a user would, outside the checkout.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import * as assert from 'uvu/assert';
import { ROOT } from '../support/home.js';

const NOT_IN_A_CLONE = ['.git', 'node_modules', 'dist', 'test', 'reports'];

/** npm keeps its own settings and cache, but none of those that `npm test` passes down. */
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:package|lifecycle|config_(?:loglevel|(?:local_|global_)?prefix))/.test(name),
  ),
);

export function run(program, args, options) {
  const { status, stdout, stderr } = spawnSync(program, args, { env: npmEnv, encoding: 'utf8', ...options });
  assert.is(status, options?.status ?? 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout + stderr;
}

export function freshClone(home) {
  const cwd = home.path('clone');
  cpSync(ROOT, cwd, { recursive: true, filter: (path) => !NOT_IN_A_CLONE.includes(basename(path)) });
  for (const words of ['init -q', 'add -A', '-c user.name=test -c user.email=test@example.com commit -qm clone'])
    run('git', words.split(' '), { cwd });
  return cwd;
}

export const installing = (home, ...args) => [
  'install',
  '--global',
  '--prefix',
  home.path('prefix'),
  '--prefer-offline',
  '--no-audit',
  ...args,
];

export function installTarball(home, checkout = freshClone(home)) {
  run('npm', ['pack', '--pack-destination', home.mkdir('packed')], { cwd: checkout });
  run('npm', installing(home, home.path('packed', readdirSync(home.path('packed'))[0])), { cwd: home.dir });
}
