// Profiles that are renamed or out of sight, or that share one projects folder.
import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { tombstoneOf } from '../../../src/agents/claude/purges.js';
import { inHome } from '../../support/home.js';
import { folderOf } from '../../support/transcripts.js';
import { PRUNE_OLD, RETAIN_ALL } from './support.js';

const keeping = (profile) => [PRUNE_OLD, { name: 'keep', action: 'retain', match: { profile } }];
const share = (home) => home.symlink('.claude/projects', '.ccs/instances/scratch/projects');

test(
  'renaming a retained profile stops apply until the rule follows',
  inHome((home) => {
    const session = home.session({ profile: 'work', age: 50 });
    home.policy(keeping('work'));
    home.ok('apply');
    renameSync(home.path('.claude-profiles/work'), home.path('.claude-profiles/job'));
    assert.match(home.exits(2, 'apply').stderr, 'If it was renamed');
    home.policy(keeping('job'));
    home.ok('apply');
    assert.ok(home.exists(session.in('job')));
  }),
);

test(
  'a retained profile that was deleted comes back by the advice',
  inHome((home) => {
    const session = home.session({ profile: 'work', age: 50 });
    home.policy(keeping('work'));
    home.ok('apply');
    home.remove('.claude-profiles/work');
    assert.match(home.exits(2, 'apply').stderr, 'restore --vanished');
    home.ok('restore --vanished');
    home.ok('apply');
    assert.ok(home.exists(session.path));
  }),
);

test(
  "a rule for a profile that links to another's projects does not take that one's sessions unasked",
  inHome((home) => {
    const session = home.session({ age: 50 });
    share(home);
    for (const rule of [
      { ...PRUNE_OLD, match: { profile: 'scratch' } },
      { name: 'keep', action: 'retain', except: { profile: 'scratch' } },
    ]) {
      home.policy([rule]);
      assert.match(home.exits(2, 'apply').stderr, '"scratch" shares its sessions with "default"');
    }
    home.policy(keeping('scratch'));
    assert.equal(home.verdicts([session]), ['retain']);
    home.policy([{ ...PRUNE_OLD, match: { profile: ['scratch', 'default'] } }]);
    assert.equal(home.verdicts([session]), ['prune']);
  }),
);

test(
  'a purge counts in whichever of the sharing profiles it was run',
  inHome((home) => {
    const session = home.session();
    share(home);
    home.policy(keeping('default'));
    home.ok('apply');
    home.remove(session.path);
    home.write(`.ccs/instances/scratch/${tombstoneOf(folderOf(session.cwd), session.id)}`, '', -0.5);
    assert.equal(home.verdicts([session], { days: 1 }), ['prune']);
  }),
);

test(
  'a profile that only an earlier CLAUDE_CONFIG_DIR named is reported until it is declared',
  inHome((home) => {
    const session = home.session({ root: '.claude-work' });
    home.policy([RETAIN_ALL]);
    home.ok('apply', { env: { CLAUDE_CONFIG_DIR: home.path('.claude-work') } });
    for (const command of ['apply', 'doctor']) assert.match(home.ok(command), 'known only from the archive');
    home.policy({ profiles: { work: '~/.claude-work' }, rules: [RETAIN_ALL] });
    assert.not.match(home.ok('apply'), 'known only');
    assert.equal(home.verdicts([session]), ['retain']);
  }),
);

test.run();
