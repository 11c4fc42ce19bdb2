// The archive gives back all that it was given, or says what it has not.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT, VAULT } from '../../support/home.js';
import { unwrapped } from '../../support/typed-prompts.js';
import { ARCHIVE, FILES, PACK, packed, placesOf, policy } from './support.js';

const hooked = Object.fromEntries(['versions', 'borrowed'].map((it) => [`${it}/ID.md`, `a hook's ${it}`]));

for (const rule of [PACK, ARCHIVE]) {
  test(
    `a hook's files in folders that the vault has too come back from ${rule.compress ? 'a pack' : 'the archive'}`,
    inHome((home) => {
      const session = home.session({ age: 10, files: hooked });
      const own = () => Object.entries(home.snapshot()).filter(([path]) => path.includes(session.id));
      const before = own();
      policy(home, rule);
      home.ok('apply');
      assert.equal(own(), []);
      home.ok('restore --archived');
      assert.equal(own(), before);
    }),
  );
}

test(
  'restore --archived does not exit 0 while a former vault has sessions',
  inHome((home) => {
    const { path } = packed(home);
    home.policy({ builtinCleanup: 'leave', vault: home.mkdir('new-vault'), rules: [] });
    assert.match(unwrapped(home.exits(3, 'restore --archived').output), `~/${VAULT}`);
    fs.cpSync(home.path(VAULT), home.path('new-vault'), { recursive: true });
    home.remove(VAULT);
    home.ok('restore --archived');
    assert.ok(home.exists(path));
  }),
);

const LEFT = {
  'a side file that differs from the one in its place': (home, { side }) => {
    home.write(`${side}/tool-results/a.txt`, 'other');
    return 'a.txt';
  },
  'other work under another project folder': (home, { id, pack }) => {
    const other = home.session({ id, prompts: ['other work'], project: 'code/other', age: 20 });
    home.write(pack.replace(/app\/.*/, `other/${id}.jsonl`), home.read(other.path), 20);
    home.remove(other.path);
    return `other/${id}.jsonl`;
  },
  'a conflict copy with other work': (home, { id, pack }) => {
    const other = home.session({ id, prompts: ['other work'], age: 20 });
    fs.renameSync(other.path, pack.replace('.tar.br', ' 2.jsonl'));
    return '2.jsonl';
  },
};

for (const [what, leave] of Object.entries(LEFT)) {
  test(
    `nor while the archive has ${what}`,
    inHome((home) => {
      const session = packed(home);
      const name = leave(home, session);
      const [{ message }] = home.json('restore --archived', { code: 3 }).notices;
      const [, named] = /no profile has: (.*?)\. Copy/.exec(message);
      assert.equal([named.endsWith(name), home.exists(named), home.exists(session.path)], [true, true, true]);
      home.exits(3, 'restore --archived --vanished');
    }),
  );
}

for (const vault of ['the same disk', 'another disk']) {
  test(
    `an empty folder, and a link whose target is not UTF-8, come back from a pack on ${vault}`,
    inHome((home) => {
      const odd = {
        node: ['--import', `${ROOT}/test/support/odd-disk.js`],
        env: { ODD_DISK: home.mkdir(VAULT), ODDITY: 'exfat' },
      };
      const options = vault === 'another disk' ? odd : {};
      const session = home.session({ age: 10, files: FILES });
      const [link, target] = [`${session.side}/link`, Buffer.from('caf\xe9', 'latin1')];
      const folders = [`${session.side}/empty/inside`, `.claude/session-env/${session.id}`].map((it) => home.mkdir(it));
      fs.symlinkSync(target, link);
      for (const path of [link, ...folders]) fs.lutimesSync(path, 1e9, 1e9);
      policy(home, PACK);
      home.ok('apply', options);
      assert.equal([link, ...folders].map(home.exists), [false, false, false]);

      const input = brotliDecompressSync(fs.readFileSync(placesOf(home, session).pack));
      execFileSync('tar', ['x', '-C', home.mkdir('stock')], { input, stdio: 'pipe' });
      home.ok(`restore ${session.id}`, options);
      for (const path of [link, link.replace('/.claude/', '/stock/')])
        assert.ok(target.equals(fs.readlinkSync(path, 'buffer')));
      assert.equal(folders.map(home.exists), [true, true]);
      home.ok('undo', options);
      assert.equal([session.path, ...folders].map(home.exists), [false, false, false]);
    }),
  );
}

test.run();
