// Credentials in what no session owns, and the commands that the findings print.
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FAKES, TOKEN } from '../../doctor/fakes.js';
import { CLI, inHome } from '../../support/home.js';
import { folderOf, jsonl, uuidOf } from '../../support/transcripts.js';

const GONE = uuidOf('a session that is gone');
const PROMPT = `deploy the walrus with ${TOKEN}`;
const PLAN = '.claude/plans/deploy-the-walrus-mellow-haven.md';
const OLD = { olderThan: '10d' };

const findings = (home) => home.json('doctor --only secrets --fail-on never').findings;
const line = (fields) => ({ display: 'harmless', pastedContents: {}, timestamp: 1.7e12, project: '/app', ...fields });
const history = (home, fields) =>
  home.write('.claude/history.jsonl', jsonl([line({ display: 'stays', timestamp: 1.6e12 }), line(fields)]));
const applied = (home, rule, session = { prompts: [PROMPT] }) => {
  home.session({ age: 20, ...session });
  home.policy([{ name: 'rule', ...rule }]);
  home.ok('apply');
};

function runAsPrinted(home, fix) {
  chmodSync(home.write('bin/sessionctl', `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@" --yes\n`), 0o700);
  const env = { ...home.env, PATH: `${home.path('bin')}:${home.env.PATH}` };
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', fix.replace(/^Run: /, '')], { env, cwd: '/' });
  assert.is(status, 0, `${fix}\n${stdout}${stderr}`);
}

const CASES = {
  'a line of the history': ['the prompt history', (home) => history(home, { display: PROMPT, sessionId: GONE })],
  "an older client's line": ['the prompt history', (home) => history(home, { display: PROMPT })],
  "a session's paste": [
    'a paste',
    (home) => {
      history(home, { sessionId: home.session().id, pastedContents: { 1: { contentHash: '0a1b' } } });
      home.write('.claude/paste-cache/0a1b.txt', PROMPT);
    },
  ],
  'a paste of no session': ['a paste', (home) => home.write('.claude/paste-cache/0a1b.txt', PROMPT)],
  'a plan of no session': ['a plan', (home) => home.write(PLAN, PROMPT)],
  'a plan under a name of its own': ['a plan', (home) => home.write('.claude/plans/Walrus plan.md', PROMPT)],
  "an unknown session's temp folder": [
    'the temp folder',
    (home) => home.write(`tmp/claude-${process.getuid()}/-app/${GONE}/scratchpad/it's.env`, PROMPT),
  ],
  "a task's output": [
    'the temp folder',
    (home) => {
      const { id, cwd } = home.session();
      home.write(`tmp/claude-${process.getuid()}/${folderOf(cwd)}/${id}/tasks/b1.output`, PROMPT);
    },
  ],
  'a retired transcript': [
    'leftover files',
    (home) => {
      const { path } = home.session({ prompts: [PROMPT] });
      home.write(`${path}.bak`, home.read(path), 2);
      home.remove(path);
    },
  ],
  'a retained session': ['the profile default', (home) => applied(home, { action: 'retain' })],
  'an archived session': ['the archive', (home) => applied(home, { action: 'archive', match: OLD })],
  'a packed session': ['the archive', (home) => applied(home, { action: 'archive', match: OLD, compress: true })],
  'a pack in the trash': [
    'the trash',
    (home) => {
      applied(home, { action: 'archive', match: OLD, compress: true });
      applied(home, { action: 'prune', match: { archived: true } }, {});
    },
  ],
  'a pruned session': ['the trash', (home) => applied(home, { action: 'prune', match: OLD })],
  'a swept plan': [
    'the trash',
    (home) => {
      home.write(PLAN, PROMPT, 20);
      applied(home, { action: 'sweep', what: 'caches' }, {});
    },
  ],
};

for (const [name, [place, plant]] of Object.entries(CASES)) {
  test(
    `a token in ${name} is found, not shown, and gone after the printed command`,
    inHome((home) => {
      const bystander = home.session({ project: 'code/other' });
      plant(home);
      const found = findings(home);
      assert.is(found.length, 1);
      assert.match(found[0].message, `in ${place}: GitHub token.`);
      for (const text of [JSON.stringify(found), home.exits(1, 'doctor --only secrets').output])
        assert.not.match(text, new RegExp(`[Ww]alrus|${TOKEN.slice(-12)}`));

      runAsPrinted(home, found[0].fix);
      assert.equal(findings(home), []);
      assert.not.match(Object.values(home.snapshot('.')).join(), TOKEN);
      assert.ok(home.exists(bystander.path));
      if (home.exists('.claude/history.jsonl')) assert.match(home.read('.claude/history.jsonl'), 'stays');
    }),
  );
}

test(
  'one finding names every place of a session, and a history that cannot be read is a warning',
  inHome((home) => {
    const { id } = home.session({ prompts: [PROMPT] });
    history(home, { display: FAKES['Stripe webhook secret'], sessionId: id });
    home.mkdir('.claude-profiles/work/history.jsonl');
    const [found, unread, ...rest] = findings(home);
    assert.match(found.message, 'in the profile default and the prompt history: GitHub token, Stripe webhook secret.');
    assert.equal([unread.level, unread.file, rest], ['warn', home.path('.claude-profiles/work'), []]);
  }),
);

test.run();
