// Runs test/real-codex in a network namespace that has only loopback. Linux only.
// CODEX_PROGRAM is the path of a Codex that is already installed. Without it, one is installed from npm.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { withDir } from 'tmp-promise';

const VERSION = process.env.CODEX_VERSION ?? '0.177.4';

function install(folder) {
  const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, `@openai/codex@${VERSION}`], { cwd: folder, stdio: 'pipe' });
  const vendor = `${folder}/node_modules/@openai/codex-linux-${process.arch}/vendor`;
  return `${vendor}/${readdirSync(vendor)[0]}/bin/codex`;
}

function runTests({ path }) {
  const files = process.argv.length > 2 ? process.argv.slice(2) : ['test/real-codex'];
  const inside = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', process.execPath, 'scripts/test.js', ...files];
  const { status, error } = spawnSync('unshare', [process.getuid() === 0 ? '-n' : '-rn', ...inside], {
    env: { ...process.env, CODEX_PROGRAM: process.env.CODEX_PROGRAM ?? install(path) },
    stdio: 'inherit',
  });
  if (error) throw error;
  process.exitCode = status ?? 1;
}

await withDir(async (folder) => runTests(folder), { unsafeCleanup: true });
