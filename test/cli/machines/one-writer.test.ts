// Two machines that are given one vault.
import { cpSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { everythingIn, mirror, onTwoHosts } from './hosts.js';

const SHARED = 'Sync/vault';
const RULES = [
  { name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } },
  { name: 'orphans', action: 'prune', permanent: true, match: { archived: true, orphaned: true } },
];

function share(...homes) {
  for (const home of homes) {
    home.mkdir(SHARED);
    home.policy({ vault: `~/${SHARED}`, schedule: '@daily', rules: RULES });
  }
}

/** The desktop has an old session too, and cannot see the laptop's project. */
function afterLaptopsRun(laptop, desktop) {
  share(laptop, desktop);
  const packed = laptop.session({ project: 'code/only-here', age: 50 });
  laptop.ok('apply');
  laptop.mkdir('code/other');
  laptop.remove('code/only-here');
  mirror(laptop, desktop, SHARED);
  return { packed, own: desktop.session({ id: packed.id.replace(/^./, 'f'), age: 50 }) };
}

test(
  'the second machine changes nothing in the vault, fails, and can import it',
  onTwoHosts((laptop, desktop) => {
    const { packed, own } = afterLaptopsRun(laptop, desktop);
    const before = everythingIn(desktop, SHARED);
    const { message } = desktop.json('apply', { code: 3 }).notices.find(({ kind }) => kind === 'conflict');
    assert.match(message, 'Another machine (laptop) writes to the archive');
    assert.match(message, `"sessionctl import ${desktop.path(SHARED)}"`);
    assert.match(desktop.exits(1, 'doctor --only offline').stdout, '--take-over-vault');
    desktop.exits(3, 'apply --if-due', { days: 2 });
    desktop.ok('apply --if-due', { days: 2 });
    assert.is(desktop.notifications().length, 1);
    assert.equal([everythingIn(desktop, SHARED), desktop.exists(own.path)], [before, true]);

    desktop.policy(RULES);
    desktop.ok(['import', desktop.path(SHARED)]);
    assert.not.match(desktop.ok('apply', { days: 20 }), 'Sync/vault');
    assert.equal(
      desktop
        .json('sessions -a')
        .map(({ id }) => id)
        .sort(),
      [packed.id, own.id].sort(),
    );
    assert.equal(everythingIn(desktop, SHARED), before);
  }),
);

test(
  'taking the vault over only previews, and then stops the first machine',
  onTwoHosts((laptop, desktop) => {
    const { packed } = afterLaptopsRun(laptop, desktop);
    assert.match(desktop.ok('apply --take-over-vault'), 'orphans: ');
    desktop.ok(`show ${packed.id}`);
    mirror(desktop, laptop, SHARED);
    assert.match(laptop.exits(3, 'apply').stdout.replace(/\s+/g, ' '), 'Another machine (desktop)');
  }),
);

test(
  'two that wrote before the sync both stop, also when one home is a copy of the other',
  onTwoHosts((laptop, desktop) => {
    share(laptop);
    laptop.session({ age: 50 });
    laptop.ok('apply');
    for (const folder of ['.claude', '.config', '.local', 'Sync']) mirror(laptop, desktop, folder);
    for (const home of [laptop, desktop]) home.ok('apply');
    cpSync(laptop.path(SHARED), desktop.path(SHARED), { recursive: true, force: false });
    mirror(desktop, laptop, SHARED);
    for (const home of [laptop, desktop]) home.exits(3, 'apply');
  }),
);

test(
  'a vault that comes back from a backup is still its own',
  onTwoHosts((laptop, backup) => {
    share(laptop);
    laptop.ok('apply');
    mirror(laptop, backup, SHARED);
    laptop.ok('apply');
    mirror(backup, laptop, SHARED);
    laptop.ok('apply');
  }),
);

test.run();
