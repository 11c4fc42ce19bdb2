// The recipe "Two machines in step", and what a profile's `host` means.
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { blocksIn } from '../../docs/pages.js';
import { standInClient } from '../../support/stand-in-client.js';
import { folderOf } from '../../support/transcripts.js';
import { everythingIn, mirror, onTwoHosts } from './hosts.js';

const RECIPE = blocksIn('docs/machines.md', 'yaml').find((policy) => policy.includes('host: laptop'));

/** One night on a machine, and then the sync tool's work. */
function night(home, other, options) {
  const own = `Sync/${home.env.TEST_HOST}`;
  home.mkdir(own);
  home.ok('apply', options);
  mirror(home, other, own);
}

function inStep(laptop, desktop) {
  for (const home of [laptop, desktop]) home.policy(RECIPE);
  const session = laptop.session({
    project: 'code/shop',
    prompts: ['the quokka checkout'],
    files: { 'file-history/ID/a@v1': 'a' },
  });
  desktop.mkdir('code/shop');
  night(laptop, desktop);
  return session;
}

test(
  'a conversation goes from one machine to the other and back, under the path that each has for its project',
  onTwoHosts((laptop, desktop) => {
    const session = inStep(laptop, desktop);
    const { id } = session;
    const shop = desktop.path('code/shop');
    const theirs = everythingIn(desktop, 'Sync/laptop');
    assert.equal(
      desktop.json(['find', 'quokka', '-d', shop]).map((hit) => [hit.id, hit.profile, hit.project]),
      [[id, 'laptop', shop]],
    );
    assert.match(desktop.ok(`show ${id}`), 'quokka');
    assert.is(desktop.json('sessions -p laptop', { cwd: shop }).length, 1);

    const started = standInClient(desktop);
    for (const time of ['brings it', 'finds it here']) {
      desktop.ok(`resume ${id}`);
      assert.equal(started(), { cwd: shop, configDir: 'unset', args: ['--resume', id] }, time);
    }
    const path = desktop.path('.claude/projects', folderOf(shop), `${id}.jsonl`);
    assert.is(desktop.read(`.claude/file-history/${id}/a@v1`), 'a');
    desktop.resume({ path, context: { ...session.context, cwd: shop } }, 'and the refunds');
    night(desktop, laptop);
    assert.equal(everythingIn(desktop, 'Sync/laptop'), theirs);

    standInClient(laptop);
    laptop.ok(`resume ${id}`);
    assert.is(laptop.read(session.path), desktop.read(path));
    assert.is(Object.keys(laptop.snapshot(dirname(dirname(session.path)))).length, 1);
  }),
);

test(
  "no rule and no command changes the other machine's profile, and a deletion for good names its copy",
  onTwoHosts((laptop, desktop) => {
    const { id } = inStep(laptop, desktop);
    laptop.write('Sync/laptop/debug/5feceb66-ffc8-4f38-8952-000000000000.txt', 'a log', 90);
    mirror(laptop, desktop, 'Sync/laptop');
    const theirs = everythingIn(desktop, 'Sync/laptop');
    const own = desktop.session({ id: id.replace(/^./, 'f') });
    const policy = parse(RECIPE);
    policy.rules.push(
      { name: 'theirs', action: 'prune', permanent: true, match: { profile: 'laptop' } },
      { name: 'safe-there', action: 'prune', match: { backedUpIn: 'laptop' } },
      { name: 'logs', action: 'sweep', what: ['traces', 'caches'] },
    );
    desktop.policy(policy);
    night(desktop, laptop);
    assert.ok(desktop.exists(own.path));
    assert.match(desktop.exits(3, `handoff laptop ${own.id}`).stderr, 'only laptop writes to the profile laptop');
    desktop.ok(`pin ${id}`);
    desktop.ok(`unpin ${id}`);
    assert.match(desktop.exits(3, `clear ${id} --permanent --yes`).stderr, 'only laptop writes');

    desktop.ok(`resume ${id} --print`);
    const { notices } = desktop.json(`clear ${id} --permanent --yes`);
    assert.match(
      notices.map(({ message }) => message).join(),
      'The profile laptop, which only laptop writes to, keeps 1 session',
    );
    assert.equal(everythingIn(desktop, 'Sync/laptop'), theirs);
  }),
);

test(
  'a machine that no "host" names says so, and "default" takes none',
  onTwoHosts((laptop) => {
    laptop.policy(RECIPE.replaceAll('host: laptop', 'host: notebook'));
    assert.match(
      laptop
        .json('apply')
        .notices.map(({ message }) => message)
        .join(),
      'copies to none',
    );
    laptop.policy({ profiles: { default: { path: '~/.claude', host: 'laptop' } } });
    assert.match(laptop.exits(2, 'validate').stderr, 'takes no "host"');
  }),
);

test.run();
