import { readdirSync, renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { DAY, jsonl } from '../../support/transcripts.js';
import { flipBit, PACK, placesOf, policy } from '../packs/support.js';

const USAGE = '.cache/sessionctl/usage';

const reply = (home, tokens) => ({
  type: 'assistant',
  timestamp: new Date(home.now - 10 * DAY).toISOString(),
  requestId: `req_${tokens}`,
  message: {
    id: `msg_${tokens}`,
    model: 'claude-opus-4',
    content: [{ type: 'text', text: 'the "usage" of a quokka' }],
    usage: { input_tokens: tokens, cache_creation: { ephemeral_1h_input_tokens: 0 } },
  },
});

/** Has `tokens` in its transcript, ten times as many in a subagent's progress, and a hundred times in another's file. */
function sessionWith(home, tokens, options) {
  const progress = { type: 'progress', data: { prompt: 'quokka', message: reply(home, 10 * tokens) } };
  const files = { 'SIDE/subagents/agent-a1.jsonl': jsonl([reply(home, 100 * tokens)]) };
  return home.session({ age: 10, prompts: ['quokka'], records: [reply(home, tokens), progress], files, ...options });
}

/** As a reporter would add them up, but counting every record that stands twice. */
function tokensIn(home, printed) {
  const files = printed
    .trim()
    .split(',')
    .flatMap((root) => readdirSync(`${root}/projects`, { recursive: true }).map((name) => `${root}/projects/${name}`));
  const counts = files.flatMap(
    (path) => (path.endsWith('.jsonl') && home.read(path).match(/(?<="input_tokens":)\d+/g)) || [],
  );
  return counts.reduce((sum, count) => sum + Number(count), 0);
}

const total = (home) => tokensIn(home, home.ok('usage-dirs'));

test(
  'each session counts once, in a profile, packed, restored or only in a backup, and its records have no text',
  inHome((home) => {
    const old = sessionWith(home, 1);
    sessionWith(home, 2, { age: 1, profile: 'work' });
    sessionWith(home, 4, { project: 'code/other' });
    assert.is(total(home), 777);

    const rules = [
      { ...PACK, match: { project: '~/code/app', profile: 'default' } },
      { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy' },
    ];
    home.policy({ profiles: { backup: '~/.claude-profiles/backup' }, rules });
    assert.match(home.ok('apply').replace(/\s+/g, ' '), 'only through "sessionctl usage-dirs"');
    assert.not.ok(home.exists(old.path));
    assert.equal([total(home), total(home)], [777, 777]);
    assert.not.match(Object.values(home.snapshot(USAGE)).join(), 'quokka');

    home.ok(`restore ${old.id}`);
    home.ok('clear code/other --all --yes -p default');
    assert.is(total(home), 777);
  }),
);

test(
  'a deletion for good takes the records at once',
  inHome((home) => {
    const [{ id }] = [sessionWith(home, 1, { project: 'code/secret' }), sessionWith(home, 2)];
    policy(home, PACK);
    home.ok('apply');
    const printed = home.ok('usage-dirs');
    home.ok(`clear ${id} --permanent --yes`);
    assert.is(tokensIn(home, printed), 222);
    assert.not.match(readdirSync(home.path(USAGE), { recursive: true }).join(), /secret/);
  }),
);

test(
  'records outlast a vault that is away, and a damaged pack without them is named',
  inHome((home) => {
    const session = sessionWith(home, 1);
    const vault = home.mkdir('.local/share/sessionctl/vault');
    home.policy({ vault, rules: [PACK] });
    home.ok('apply');
    home.ok('usage-dirs');
    renameSync(vault, home.path('away'));
    const { stdout, stderr } = home.exits(0, 'usage-dirs');
    assert.is(tokensIn(home, stdout), 111);
    assert.match(stderr, 'is offline');

    renameSync(home.path('away'), vault);
    home.remove(USAGE);
    flipBit(placesOf(home, session).pack, 20);
    assert.match(home.exits(1, 'usage-dirs').stderr, session.id);
  }),
);

test.run();
