import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { encodeProject } from '../../src/agents/claude/names.js';
import { periodIn, withPeriod } from '../../src/agents/claude/cleanup/settings.js';
import { inHome } from '../support/home.js';
import { folderOf, jsonl, message, uuidOf } from '../support/transcripts.js';

const ALL = 'sessions -A -a';

test('a project folder is named as the client names it', () => {
  assert.equal(['/with space', '/dot.ted/.hid', '/café-日本', '/emoji😀x'].map(encodeProject), [
    '-with-space',
    '-dot-ted--hid',
    '-caf----',
    '-emoji--x',
  ]);
  assert.is(encodeProject(`/${'a'.repeat(199)}`).length, 200);
  assert.match(encodeProject(`/${'a'.repeat(200)}`), /^-a{199}-[0-9a-z]{1,6}$/);
});

test(
  'a pruned session takes all that it owns, and nothing else',
  inHome((home) => {
    const owned = [
      'SIDE/subagents/agent-1.jsonl',
      'SIDE.jsonl.bak',
      'file-history/ID/a@v1',
      'session-env/ID/starter',
      'tasks/ID/1.json',
      'debug/ID.txt',
      'notes/ID.md',
      'todos/ID-agent-1.json',
    ];
    const { id, side } = home.session({ age: 50, files: Object.fromEntries(owned.map((path) => [path, 'owned'])) });
    home.write(`.claude/jobs/${id.slice(0, 8)}/state.json`, 'owned', 50);
    home.write(`${side}/../agent-0a.jsonl`, jsonl([{ sessionId: id }]), 50);
    const others = [
      `${side}/../memory/${id}.md`,
      `${side}/../agent-0b.jsonl`,
      `${side}.sync-conflict-20260101-ABC.jsonl`,
      `.claude/notes/about-${id}.md`,
      `.claude/skills/${id}/SKILL.md`,
      `.claude/${id}.json`,
      '.claude/history.jsonl',
    ];
    const kept = others.map((path) => home.write(path, jsonl([{ sessionId: uuidOf('another') }]), 50));
    home.policy([{ name: 'old', action: 'prune', match: { olderThan: '30d' } }]);
    home.ok('apply');
    assert.equal(
      Object.keys(home.snapshot())
        .map((path) => home.path(path))
        .sort(),
      kept.sort(),
    );
  }),
);

test(
  'profiles are found in every place, and a shared projects folder counts once',
  inHome((home) => {
    for (const root of ['.claude', 'homes/work', '.ccs/instances/own', 'elsewhere/.active', 'declared'])
      home.session({ root });
    home.symlink('.claude/projects', '.ccs/instances/linked/projects');
    home.policy({ profiles: { disk: '~/declared' } });
    const env = { CLAUDE_PROFILE_HOME: home.path('homes'), CLAUDE_CONFIG_DIR: home.path('elsewhere/.active') };
    assert.equal(
      home
        .json(ALL, { env })
        .map(({ profile }) => profile)
        .sort(),
      ['active', 'default', 'disk', 'own', 'work'],
    );
    assert.equal(
      home.json('sessions -a', { env }).map(({ profile }) => profile),
      ['active'],
    );
  }),
);

test(
  'only a folder that was surely deleted is called so',
  inHome((home) => {
    home.mkdir('code/here');
    home.mkdir('mnt/nas');
    home.age(home.mkdir('disk'), 100);
    home.mkdir('Library/CloudStorage/OneDrive');
    home.write('share/.DS_Store', '');
    home.age('share', 100);
    home.symlink('nowhere', 'code/dangling');
    home.symlink('code/loop', 'code/loop');
    home.mkdir('code/cafe\u0301');
    const states = [
      [home.path('code/here'), 'present'],
      [home.path('code/caf\u00e9'), 'present'],
      [home.path('code/here/.claude/worktrees/gone'), 'present'],
      [home.path('code/gone'), 'deleted'],
      [home.path('code/gone/deeper'), 'deleted'],
      [home.path('mnt/nas/app'), 'unreachable'],
      [home.path('mnt/unmounted/app'), 'unreachable'],
      [home.path('Library/CloudStorage/Dropbox/app'), 'unreachable'],
      [home.path('disk/app'), 'unreachable'],
      [home.path('share/app'), 'unreachable'],
      [home.path('code/dangling/app'), 'unreachable'],
      [home.path('code/loop'), 'unreachable'],
      ['/Volumes/ext/app', 'unreachable'],
      ['/media/someone/stick/app', 'unreachable'],
      ['C:\\src\\app', 'foreign'],
      ['/Users/someone-else/app', 'foreign'],
      ['/workspaces/no-such-app', 'foreign'],
      ['/usr/src/no-such-app', 'foreign'],
      ['/opt/no-such-app', 'foreign'],
      [null, 'unknown'],
    ];
    const ids = states.map(([cwd]) => home.session({ cwd }).id);
    const listed = home.json(ALL);
    assert.equal(
      states.map(([cwd], at) => [cwd, listed.find(({ id }) => id === ids[at]).directory]),
      states,
    );
  }),
);

test(
  'a session is headless only when every prompt was',
  inHome((home) => {
    const cases = [
      [['sdk-cli', 'sdk-ts'], 'headless'],
      [['sdk-cli', 'cli'], 'cli'],
      [['claude-vscode'], 'ide'],
      [['cli', 'claude-desktop'], 'desktop'],
      [['sdk-cli', 'something-new'], null],
    ];
    for (const [entrypoints, expected] of cases) {
      const { id, path, context } = home.session();
      home.write(
        path,
        jsonl(entrypoints.map((entrypoint) => message('user', 'hello', { ...context, entrypoint, key: entrypoint }))),
      );
      assert.is(home.json(ALL).find((it) => it.id === id).origin, expected, entrypoints.join());
    }
  }),
);

test(
  'an empty or garbled transcript is still a session',
  inHome((home) => {
    home.write(`.claude/projects/x/${uuidOf(1)}.jsonl`, '', 3);
    home.write(`.claude/projects/x/${uuidOf(2)}.jsonl`, Buffer.from([0xff, 0xfe, 0, 10, 0x5b]), 4);
    assert.equal(
      home.json(ALL).map(({ turns, title, project }) => [turns, title, project]),
      [
        [0, null, null],
        [0, null, null],
      ],
    );
  }),
);

test(
  "a project's listing finds its sessions in any folder, from a cold or a warm cache",
  inHome((home) => {
    const own = home.session();
    const other = home.session({ project: 'code/other' });
    const ids = () =>
      home
        .json('sessions', { cwd: 'code/app' })
        .map(({ id }) => id)
        .sort();
    assert.equal([ids(), ids()], [[own.id], [own.id]]);

    const stray = uuidOf('stray');
    const strayPath = home.write(`.claude/projects/${folderOf(other.cwd)}/${stray}.jsonl`, '{"type":"mode"}\n');
    assert.equal(ids(), [own.id]);
    home.resume({ path: strayPath, context: { ...own.context, id: stray } }, 'hello');
    const both = [own.id, stray].sort();
    assert.equal([ids(), ids()], [both, both]);
  }),
);

test('setting the period and taking it out again gives back the same bytes', () => {
  const settings = fc.dictionary(
    fc.constantFrom('a', 'hooks', 'é'),
    fc.constantFrom(1, 'cleanupPeriodDays', { cleanupPeriodDays: 7 }, []),
  );
  const layouts = fc.tuple(
    fc.constantFrom('', ' ', '    ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\uFEFF'),
  );
  fc.assert(
    fc.property(settings, layouts, (value, [indent, newline, mark]) => {
      const text = Buffer.from(`${mark}${JSON.stringify(value, null, indent)}\n`.replaceAll('\n', newline)).toString(
        'latin1',
      );
      const raised = withPeriod(text, '36500');
      assert.equal(JSON.parse(Buffer.from(raised, 'latin1').toString().trim()), { ...value, cleanupPeriodDays: 36500 });
      assert.is(periodIn(withPeriod(raised, '9')).days, 9);
      assert.is(withPeriod(raised, null), text);
    }),
    { seed: 1 },
  );
});

test.run();
