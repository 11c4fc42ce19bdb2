// What a transcript says, as the commands report it and as rules act on it.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { proposedPolicy } from '../../../src/policy/proposal.js';
import { inHome, ROOT } from '../../support/home.js';
import { clientRecords, NOTICE } from '../../support/prompts.js';
import { jsonl } from '../../support/transcripts.js';

/** A session with the records that `build` returns. */
function sessionOf(home, build, spell = jsonl) {
  const session = home.session({ turns: 0 });
  home.write(session.path, spell(build(clientRecords(session.context))), 2);
  return session;
}

const listed = (home, { id }) => home.json('sessions -A -a').find((it) => it.id === id);
const found = (home, words) => home.json(['sessions', '-A', '-a', '--grep', words]).map(({ id }) => id);
const said = (home, { id }) => home.json(`show ${id}`).messages.flatMap((it) => (it.role === 'user' ? it.text : []));
const PRUNE_EMPTY = [{ name: 'empty', action: 'prune', match: { turns: { max: 0 } } }];

test(
  'work that began with a command has a turn and a title, and stays',
  inHome((home) => {
    const review = sessionOf(home, ({ skill, reply }) => [...skill('/review', 'PR 123'), reply(), reply()]);
    const idle = sessionOf(home, ({ localCommand, reply }) => [...localCommand('/exit', ''), reply('<synthetic>')]);
    const { turns, title } = listed(home, review);
    assert.equal([turns, title], [1, '/review PR 123']);
    assert.equal(found(home, 'review PR 123'), [review.id]);
    home.policy(PRUNE_EMPTY);
    assert.equal(home.verdicts([review, idle]), ['keep', 'prune']);
  }),
);

test(
  'work whose prompt is lost has a turn and a title, and stays',
  inHome((home) => {
    const session = sessionOf(home, ({ toolResult, reply }) => [toolResult('ok'), reply()]);
    const { turns, title } = listed(home, session);
    assert.equal([turns, title], [1, 'Done.']);
    home.policy(PRUNE_EMPTY);
    assert.equal(home.verdicts([session]), ['keep']);
  }),
);

test(
  'a message in mid-turn is a turn, and the notices of tasks are not',
  inHome((home) => {
    const session = sessionOf(home, ({ user, reply, queue, midTurn }) => [
      user('build it'),
      queue('enqueue', 'use walnut'),
      reply(),
      queue('remove'),
      midTurn('use walnut'),
      midTurn(NOTICE, 'task-notification'),
      reply(),
      user(`${NOTICE}\nRead the output file.`),
      reply(),
    ]);
    assert.is(listed(home, session).turns, 2);
    assert.equal(said(home, session), ['build it', 'use walnut']);
    assert.equal([found(home, 'walnut'), found(home, 'output file')], [[session.id], []]);
  }),
);

test(
  'a command counts once its answer is appended',
  inHome((home) => {
    const session = sessionOf(home, ({ user, reply, shellLine }) => [user('go'), reply(), ...shellLine('ls')]);
    assert.is(listed(home, session).turns, 1);
    home.write(session.path, home.read(session.path) + jsonl([clientRecords(session.context).reply()]));
    assert.is(listed(home, session).turns, 2);
  }),
);

test(
  "a refusal's words and the answers to questions are shown and found, but are no turns",
  inHome((home) => {
    const refused = "The user doesn't want to proceed with this tool use. The tool use was rejected.";
    const session = sessionOf(home, ({ user, toolResult }) => [
      user('build it'),
      toolResult(`${refused} STOP what you are doing.`, { is_error: true }),
      toolResult(`${refused} To tell you how to proceed, the user said:\nuse walnut`, { is_error: true }),
      toolResult(
        `${refused} The user provided the following reason for the rejection:  too dark\n\nNote: The user's next message may…`,
        { is_error: true },
      ),
      toolResult('answered', {}, { toolUseResult: { questions: [{}], answers: { 'Which oil?': 'linseed' } } }),
    ]);
    assert.is(listed(home, session).turns, 1);
    assert.equal(said(home, session), ['build it', 'use walnut', 'too dark', 'Which oil?\n→ linseed']);
    assert.equal(
      ['walnut', 'linseed', 'proceed'].map((words) => found(home, words)),
      [[session.id], [session.id], []],
    );
  }),
);

test(
  'a summary is the title only of the session that has its leaf',
  inHome((home) => {
    let summary;
    const own = sessionOf(home, ({ user, reply }) => {
      const messages = [user('build it'), reply()];
      summary = { type: 'summary', summary: 'Walnut table', leafUuid: messages[1].uuid };
      return [summary, ...messages];
    });
    const other = sessionOf(home, ({ user, reply }) => [summary, user('paint it'), reply()]);
    assert.equal([listed(home, own).title, listed(home, other).title], ['Walnut table', 'paint it']);
    assert.equal(found(home, 'walnut'), [own.id]);
  }),
);

test(
  'two records on one line both count, and are no damage',
  inHome((home) => {
    const session = sessionOf(
      home,
      ({ user, reply, toolResult }) => [user('ends in }{'), reply(), toolResult('ok'), user('use walnut')],
      (records) => `${jsonl(records.slice(0, 2))}${jsonl(records.slice(2)).replace('\n', '')}`,
    );
    assert.is(listed(home, session).turns, 2);
    assert.equal(said(home, session), ['ends in }{', 'use walnut']);
    assert.equal(found(home, 'walnut'), [session.id]);
    assert.equal(home.json('doctor --only damaged-transcripts').findings, []);
  }),
);

test(
  "an editor's long conversation is not taken for a script",
  inHome((home) => {
    const sessions = [30, 1].map((turns) => home.session({ turns, entrypoint: 'sdk-ts', age: 15 }));
    const tidy = { env: { SESSIONCTL_POLICY: `${ROOT}/presets/tidy.yaml` } };
    assert.equal(home.verdicts(sessions, tidy), ['retain', 'prune']);
    for (let newer = 0; newer < 10; newer++) home.session();
    assert.equal(home.verdicts(sessions, tidy), ['keep', 'prune']);
    home.policy(
      proposedPolicy({
        keepNamed: false,
        keepRecent: false,
        pruneOrphans: false,
        pruneHeadless: true,
        packOld: false,
      }),
    );
    assert.equal(home.verdicts(sessions), ['keep', 'prune']);
  }),
);

test(
  'the rule that doctor gives for empty transcripts selects those that it names',
  inHome((home) => {
    const empty = home.session({ turns: 0 });
    const others = [
      home.session({ turns: 0, files: { 'SIDE/subagents/agent-a1.jsonl': '{"type":"user"}\n' } }),
      home.session({ turns: 0, name: 'for later' }),
      home.session({ turns: 0, profile: 'work' }),
    ];
    const { findings } = home.json('doctor --only damaged-transcripts --fail-on never');
    assert.equal(findings.find(({ level }) => level === 'warn').sessions, [others[0].id]);
    const { fix, sessions } = findings.find(({ message }) => message.startsWith('default has 1 empty'));
    assert.equal(sessions, [empty.id]);
    home.policy(`rules: [{ name: empty, action: prune, ${/"(match: .*)"/.exec(fix)[1]} }]`);
    assert.equal(home.verdicts([empty, ...others]), ['prune', 'keep', 'keep', 'keep']);
  }),
);

test.run();
