// Installs the tarball under this Node, and uses it under other releases, which it fetches from npm.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dir } from 'tmp-promise';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { installTarball, run } from '../package/installing.js';
import { Home, inHome, ROOT, VAULT } from '../support/home.js';

/** Made up, and in pieces so that no scanner takes this file for a leak. */
const TOKEN = ['ghp', 'Zk3vQ9xLm2Tb7RwY5nCd8HsJ4pFa6GuE1oXi'].join('_');
const { engines } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));
const OLDEST = [...engines.node.match(/\d+/g), 0, 0].slice(0, 3).join('.');
const RELEASES = process.env.NODE_RELEASES?.split(',') ?? [OLDEST, '20.19.5', '22', '24', 'latest'];
const PACKAGE = `node-${process.platform === 'darwin' && process.arch === 'arm64' ? 'bin-darwin' : process.platform}-${process.arch}`;

let folder;
let shelf;
test.before(async () => {
  folder = await dir({ unsafeCleanup: true });
  shelf = new Home(realpathSync(folder.path));
  installTarball(shelf, ROOT);
});
test.after(() => folder.cleanup());

function nodeOf(release) {
  const prefix = shelf.mkdir(`node-${release}`);
  run('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', `${PACKAGE}@${release}`]);
  return `${prefix}/node_modules/${PACKAGE}/bin/node`;
}

for (const release of RELEASES) {
  test(
    `Node ${release} runs what another has installed, and shares a cache with it`,
    inHome((home) => {
      const node = nodeOf(release);
      const under = (program, words, status = 0) =>
        run(program, [shelf.path('prefix/bin/sessionctl'), ...words.split(' ')], {
          env: home.env,
          cwd: home.dir,
          status,
        });
      const sessionctl = (words, status) => {
        const output = under(node, words, status);
        assert.not.match(output, /Warning|illegal value|unrecognized flag/);
        return output;
      };
      const old = home.session({ age: 100, prompts: ['about marmalade'], files: { 'SIDE/tool-results/a.txt': 'a' } });
      const leaky = home.session({ prompts: [`use ${TOKEN}`] });
      // Enough for the threads, and for the flags of V8 that a large store sets.
      for (let made = 0; made < 1000; made++) home.session({ age: made < 20 ? 100 : 3 });
      const before = home.read(old.path);
      home.policy({
        schedule: '30 3 * * *',
        rules: [{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } }],
      });

      under(process.execPath, 'validate');
      sessionctl('apply');
      assert.match(readdirSync(home.path(VAULT), { recursive: true }).join(), `${old.id}.tar.br`);
      // The second time, it runs from its own bytecode.
      for (const program of [node, node, process.execPath])
        assert.match(under(program, 'sessions --all --grep marmalade'), old.id.slice(0, 8));
      assert.match(sessionctl('doctor --only secrets --format json --fail-on warn', 1), leaky.id.slice(0, 8));
      // Each of these loads code that the others do not.
      for (const words of ['report --html page.html', 'schedule print --scheduler launchd', 'apply --if-due'])
        sessionctl(words);
      sessionctl(`restore ${old.id}`);
      assert.is(home.read(old.path), before);
      sessionctl(`clear ${old.id} --permanent --yes`);
      assert.not(home.exists(old.side));
    }),
  );
}

test.run();
