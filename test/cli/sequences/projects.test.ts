// A retain rule that names a project, however its owner spells or moves the folder.
import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { moveByHand, PRUNE_OLD } from './support.js';

const keeping = (project) => [PRUNE_OLD, { name: 'keep', action: 'retain', match: { project } }];

test(
  'a rule that names a link holds while the disk behind it is unplugged',
  inHome((home) => {
    home.symlink('mnt/disk/work', 'work');
    const sessions = [home.session({ project: 'mnt/disk/work/app', age: 50 }), home.session({ age: 50 })];
    renameSync(home.path('mnt/disk/work'), home.path('unplugged'));
    for (const project of ['~/work', '~/work/app', '~/work/a*']) {
      home.policy(keeping(project));
      assert.equal(home.verdicts(sessions), ['retain', 'prune'], project);
    }
  }),
);

test(
  'a glob follows a link that has round brackets in its name',
  inHome((home) => {
    home.symlink('cloud/box', 'Dropbox (Personal)');
    const session = home.session({ project: 'cloud/box/app', age: 50 });
    home.policy(keeping('~/Dropbox (Personal)/*'));
    assert.equal(home.verdicts([session]), ['retain']);
  }),
);

for (const [project, kept, pruned] of [
  ['~/work', 'retain', 'keep'],
  ['~/work/a*', 'retain', 'keep'],
  ['~/work/b*', 'prune', 'keep'],
  ['~/data/*/**', 'retain', 'prune'],
  ['~/data/app/*', 'retain', 'keep'],
]) {
  test(
    `with ~/work/app linked to ~/data/app, ${project} gives ${kept} in a retain rule and ${pruned} in a prune rule`,
    inHome((home) => {
      const session = home.session({ project: 'data/app', age: 50 });
      home.symlink('data/app', 'work/app');
      home.policy(keeping(project));
      assert.equal(home.verdicts([session]), [kept]);
      home.policy([{ ...PRUNE_OLD, match: { project } }]);
      assert.equal(home.verdicts([session]), [pruned]);
    }),
  );
}

test(
  'a project that was moved by hand is retained under its new name',
  inHome((home) => {
    const session = home.session({ project: 'code/old', age: 50 });
    moveByHand(home, 'code/old', 'code/new');
    home.policy(keeping('~/code/new'));
    assert.equal(home.verdicts([session]), ['retain']);
    home.policy(keeping('~/code/other'));
    assert.equal(home.verdicts([session]), ['prune']);
  }),
);

test.run();
