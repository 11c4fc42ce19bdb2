// All that works on an archived session works on a packed one.
import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, STATE, VAULT } from '../../support/home.js';
import { DAY, message } from '../../support/transcripts.js';
import { ARCHIVE, FILES, findingsOf, PACK, packed, placesOf, policy, withAttributes } from './support.js';

const TOKEN = ['ghp', 'x7Kq2mVb9Lr4Tz8Nc3Wd6Hf1Js5Yp0Ae2Gu7'].join('_');

test(
  'a session reads the same packed as plain',
  inHome((home) => {
    const files = { ...FILES, 'SIDE/tool-results/env.txt': `GITHUB_TOKEN=${TOKEN}\n` };
    const { id } = home.session({ age: 10, files, name: 'Birds', prompts: ['about the egret', 'more'], branch: 'fix' });
    const match = {
      ...{ archived: true, id, named: true, title: 'Bir*', branch: 'fix', turns: { min: 2 }, origin: 'cli' },
      ...{ olderThan: '9d', newerThan: '11d', project: '~/code/app', orphaned: false, profile: 'default' },
      ...{ size: { min: '50KB' }, containsSecret: true },
    };
    const answers = () => {
      policy(home, { name: 'probe', action: 'prune', match });
      const found = (line) => home.json(`sessions --all ${line}`).map((it) => ({ ...it, path: '', bytes: 0 }));
      return {
        verdicts: home.verdicts([{ id }]),
        shown: home.ok(`show ${id} --tools`),
        found: ['--grep egret', '--grep heron', '--grep heron --tools'].map(found),
        conditions: home.ok(`explain ${id}`).replace(/\d+ KB/g, ''),
      };
    };
    policy(home, ARCHIVE);
    home.ok('apply');
    const plain = answers();
    assert.equal([plain.verdicts, plain.found.map(({ length }) => length)], [['prune'], [1, 0, 1]]);
    policy(home, PACK);
    home.ok('apply');
    assert.match(Object.keys(home.snapshot(VAULT)).join(), '.tar.br');
    assert.equal(answers(), plain);
  }),
);

test(
  'a handoff copies out of a pack, once, and a move takes the pack',
  inHome((home) => {
    const { pack, note, before } = packed(home);
    const backup = home.mkdir('.claude-profiles/backup');
    const rule = { name: 'b', action: 'handoff', to: 'backup', mode: 'copy', match: { archived: true } };
    policy(home, rule);
    home.ok('apply');
    const { '.sessionctl.json': marker, ...copied } = withAttributes(backup);
    assert.ok(marker);
    assert.equal(copied, before);
    assert.equal(home.json('apply').actions, []);
    policy(home, { ...rule, mode: 'move' });
    home.ok('apply');
    assert.equal([home.exists(pack), home.exists(note)], [false, false]);
  }),
);

test(
  'a pack in the trash is shown, and goes back',
  inHome((home) => {
    const { id, before } = packed(home, { name: 'Birds', prompts: ['about the egret'] });
    policy(home, { name: 'p', action: 'prune', match: { archived: true } });
    home.ok('apply');
    assert.equal(home.json('sessions --all'), []);
    assert.match(home.ok('show Birds'), 'about the egret');
    assert.match(home.ok('restore Birds'), 'goes back to the archive');
    home.ok(`restore ${id}`);
    assert.equal(withAttributes(home.path('.claude')), before);
  }),
);

test(
  'a relinked pack is restored under its new project',
  inHome((home) => {
    const { id, cwd, path } = packed(home, { orphan: true });
    home.ok(`relink ${cwd} ${home.mkdir('code/new')}`);
    assert.is(home.json('sessions --all')[0].project, home.path('code/new'));
    home.ok(`restore ${id}`);
    assert.ok(home.exists(path.replace('code-app', 'code-new')));
    assert.ok(home.exists(path.replace('code-app', 'code-new').replace('.jsonl', '/tool-results/a.txt')));
  }),
);

test(
  'doctor finds where a project went whose sessions are all packed',
  inHome((home) => {
    const reads = ['a.ts', 'b.ts'].map((name) => ({
      type: 'tool_use',
      input: { file_path: home.write(`code/app/${name}`, '') },
    }));
    const { id, cwd } = packed(home, { records: [message('assistant', reads, { time: home.now - 10 * DAY })] });
    renameSync(cwd, home.path('code/store'));
    const [{ sessions, fix }] = findingsOf(home, 'orphans');
    assert.equal([sessions, fix], [[id], `Run: sessionctl relink ${cwd} ${home.path('code/store')}`]);
    home.ok(fix.replace('Run: sessionctl ', ''));
    assert.equal(findingsOf(home, 'orphans'), []);
  }),
);

test(
  'restore --archived brings back the whole archive, so that the vault can be deleted',
  inHome((home) => {
    for (const project of ['code/app', 'code/app', 'code/plain']) home.session({ age: 10, files: FILES, project });
    home.session({ age: 1 });
    const before = withAttributes(home.path('.claude'));
    policy(
      home,
      { ...PACK, name: 'packed', match: { ...PACK.match, project: '~/code/app' } },
      { ...ARCHIVE, match: { project: '~/code/plain' } },
    );
    home.ok('apply');
    assert.is(home.ok('restore --archived --dry-run').match(/^Would restore /gm).length, 3);
    assert.is(home.ok('restore --archived --vanished').match(/^Restored /gm).length, 3);
    assert.is(home.ok('restore --archived').trim(), 'The archive is empty.');
    home.remove(VAULT);
    assert.equal(withAttributes(home.path('.claude')), before);
    assert.match(home.exits(2, 'restore').stderr, '--archived');
  }),
);

test(
  'restore --archived does not take a vault that is away for an empty one',
  inHome((home) => {
    home.session({ age: 10 });
    const vault = home.mkdir('disk/vault');
    home.policy({ vault, builtinCleanup: 'leave', rules: [PACK] });
    home.ok('apply');
    renameSync(vault, home.path('unplugged'));
    assert.match(home.exits(3, 'restore --archived').stderr, 'nothing is restored');
  }),
);

test(
  'what was restored from packs is archived plain, once the rule no longer compresses',
  inHome((home) => {
    const { pack } = packed(home);
    policy(home, ARCHIVE);
    home.ok('restore --archived');
    home.ok('apply', { days: 15 });
    assert.equal([home.exists(pack), home.exists(pack.replace('.tar.br', '.jsonl'))], [false, true]);
  }),
);

function family(home, ages) {
  const parent = home.session({ age: ages.parent, files: FILES });
  const result = `${parent.side}/tool-results/a.txt`;
  const records = [{ type: 'system', content: `Full output saved to: ${result}` }];
  return { parent, result, fork: home.session({ age: ages.fork, records }) };
}

test(
  'a fork keeps the tool result of a packed parent, also once both have left and the parent is deleted',
  inHome((home) => {
    const { parent, fork, result } = family(home, { parent: 10, fork: 3 });
    policy(home, PACK);
    home.ok('apply');
    assert.equal(
      Object.keys(home.snapshot())
        .map((path) => basename(path))
        .sort(),
      [`${fork.id}.jsonl`, 'a.txt'].sort(),
    );
    // Now only the parent's pack has it.
    home.remove(parent.side);
    home.ok('apply', { days: 3 });
    assert.ok(home.exists(placesOf(home, fork).pack));
    home.ok(`clear --session ${parent.id} --permanent --yes`, { days: 3 });
    home.ok(`restore ${fork.id}`, { days: 3 });
    assert.is(home.read(result), FILES['SIDE/tool-results/a.txt']);
  }),
);

test(
  'a packed fork keeps the tool result of a parent that is deleted',
  inHome((home) => {
    const { parent, fork, result } = family(home, { parent: 3, fork: 10 });
    policy(home, PACK);
    home.ok('apply');
    home.remove(parent.side);
    home.ok(`clear --session ${parent.id} --permanent --yes`);
    home.ok(`restore ${fork.id}`);
    assert.is(home.read(result), FILES['SIDE/tool-results/a.txt']);
  }),
);

test(
  'a plan leaves and comes back with its packed session, and no log has its name',
  inHome((home) => {
    const records = [{ parentUuid: null, type: 'system', slug: 'merge-with-acme' }];
    const { id, before } = packed(home, { records, files: { 'plans/merge-with-acme.md': '# The plan\n' } });
    assert.equal(home.snapshot(), {});
    home.ok(`restore ${id}`);
    assert.equal(withAttributes(home.path('.claude')), before);
    assert.not.match(JSON.stringify(home.snapshot(STATE)), 'acme');
  }),
);

test(
  'a stub of a packed session is replaced only by force',
  inHome((home) => {
    const session = packed(home);
    home.mkdir(session.side);
    home.resume(session, 'into the void');
    assert.match(home.exits(3, `restore ${session.id}`).output, 'other work');
    assert.ok(home.exists(session.pack));
    home.ok(`restore ${session.id} --force`);
    assert.equal(withAttributes(home.path('.claude')), session.before);
  }),
);

test(
  'a session that was unpacked by hand and continued is packed anew',
  inHome((home) => {
    const session = packed(home);
    for (const [path, { content }] of Object.entries(session.before)) home.write(`.claude/${path}`, content, 10);
    home.resume(session, 'and then', 8);
    const continued = home.snapshot();
    home.ok('apply');
    assert.is(Object.keys(home.snapshot(VAULT)).length, 3);
    home.ok(`restore ${session.id}`);
    assert.equal(home.snapshot(), continued);
  }),
);

test(
  'a saved plan packs',
  inHome((home) => {
    const session = home.session({ age: 10, files: FILES });
    policy(home, PACK);
    home.ok('apply --dry-run --out plan.json');
    home.ok('apply --plan plan.json');
    assert.ok(home.exists(placesOf(home, session).pack));
  }),
);

test(
  'doctor finds a credential in a pack that is in the trash',
  inHome((home) => {
    const { id } = packed(home, {
      files: { ...FILES, 'SIDE/tool-results/env.txt': `GITHUB_TOKEN=${TOKEN}\n`.repeat(9) },
    });
    home.ok(`clear --session ${id} --yes`);
    assert.match(
      findingsOf(home, 'secrets')
        .map(({ message }) => message)
        .join(),
      'trash',
    );
  }),
);

test.run();
