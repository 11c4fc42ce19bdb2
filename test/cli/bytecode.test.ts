// A flag of V8 makes it reject the shipped bytecode. test/nodes tries other releases of Node.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, inHome } from '../support/home.js';

const FOLDER = '.cache/sessionctl/bytecode';
const OTHER_NODE = { node: ['--max-old-space-size=999'] };
const NOBODY = 65534;

const savedIn = (home) => fs.readdirSync(home.path(FOLDER)).map((name) => home.path(FOLDER, name));

/** Each save is a rename, and so gives the file a new inode. */
function savesOn(home, args, file) {
  const before = fs.statSync(file).ino;
  home.ok(args, OTHER_NODE);
  return fs.statSync(file).ino !== before;
}

function withSaved(home) {
  home.policy([]);
  home.ok('validate', OTHER_NODE);
  return savedIn(home)[0];
}

test(
  'nothing is saved for a Node that takes the shipped bytecode, or for a mistyped command',
  inHome((home) => {
    home.ok('--version');
    home.exits(2, 'aply', OTHER_NODE);
    assert.not(home.exists(FOLDER));
  }),
);

test(
  'bytecode is used only by the very program that made it, although V8 would take it',
  inHome((home) => {
    fs.copyFileSync(process.execPath, home.path('node'));
    const run = () => execFileSync(home.path('node'), [CLI, '--version'], { env: home.env });
    run();
    assert.is(savedIn(home).length, 1);
    home.age('node', 5);
    run();
    assert.is(savedIn(home).length, 2);
  }),
);

test(
  'another Node saves its own, privately, and again only for a command that it has not seen',
  inHome((home) => {
    const file = withSaved(home);
    assert.is(fs.statSync(file).mode & 0o777, 0o600);
    assert.equal(
      ['validate', 'sessions', 'sessions', 'validate'].map((args) => savesOn(home, args, file)),
      [false, true, false, false],
    );
    home.ok('validate');
    assert.equal(savedIn(home), [file]);
  }),
);

test(
  'what is saved on a store large enough to change the flags of V8 is taken at the next start',
  inHome((home) => {
    const file = withSaved(home);
    for (let made = 0; made < 1000; made++) home.session();
    assert.equal([savesOn(home, 'sessions -a', file), savesOn(home, 'sessions -a', file)], [true, false]);
  }),
);

test(
  'a file that is damaged, or that others can write, is not run',
  inHome((home) => {
    const file = withSaved(home);
    const bytes = fs.readFileSync(file);
    fs.writeFileSync(file, bytes.fill(0xff, bytes.length >> 1));
    assert.ok(savesOn(home, 'validate', file));
    fs.chmodSync(file, 0o666);
    assert.ok(savesOn(home, 'validate', file));
    assert.not(savesOn(home, 'validate', file));
  }),
);

test(
  'an old file of another build goes',
  inHome((home) => {
    const old = home.write(`${FOLDER}/old`, '', 40);
    withSaved(home);
    assert.not(home.exists(old));
    assert.is(savedIn(home).length, 1);
  }),
);

(process.geteuid() === 0 ? test : test.skip)(
  "root saves nothing in another user's home or cache",
  inHome((home) => {
    fs.chownSync(home.mkdir('theirs'), NOBODY, NOBODY);
    home.ok('--version', { ...OTHER_NODE, env: { HOME: home.path('theirs') } });
    home.ok('--version', { ...OTHER_NODE, env: { XDG_CACHE_HOME: home.path('theirs/.cache') } });
    assert.equal(fs.readdirSync(home.path('theirs')), []);
  }),
);

test.run();
