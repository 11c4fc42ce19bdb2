import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { message } from '../../support/transcripts.js';
import { json } from './outputs.js';

const said = ({ messages }) => messages.map(({ role, text }) => `${role}: ${text}`);

test(
  'a conversation is shown as text, Markdown or JSON, by id, prefix or name',
  inHome((home) => {
    const { id } = home.session({ name: 'Release plan', prompts: ['two\nlines'] });
    assert.match(
      home.ok(`show ${id}`),
      /^Release plan\n.*\n\nYou .*\n {2}two\n {2}lines\n\nClaude .*\n {2}Answer to: two/,
    );
    assert.match(home.ok(`show ${id.slice(0, 4)} --markdown`), /^# Release plan\n[^]*\n## You\n[^]*\ntwo\nlines\n/);
    assert.equal(said(json(home, ['show', 'release PLAN'])), ['user: two\nlines', 'assistant: Answer to: two\nlines']);
    assert.match(home.exits(2, 'show nothing').stderr, 'no session has the id or name "nothing"');
  }),
);

test(
  'tool calls and results are shown only with --tools',
  inHome((home) => {
    const context = { id: 'x', key: 'x', time: home.now };
    const records = [
      message('assistant', [{ type: 'tool_use', id: 't', name: 'Bash', input: { command: 'ls' } }], context),
      message('user', [{ type: 'tool_result', tool_use_id: 't', content: 'notes.txt' }], context),
    ];
    const { id } = home.session({ records });
    const roles = (flags) => json(home, `show ${id}${flags}`).messages.map(({ role }) => role);
    assert.equal(roles(''), ['user', 'assistant']);
    assert.equal(roles(' --tools'), ['user', 'assistant', 'tool-call', 'tool-result']);
  }),
);

test(
  'control characters never reach the terminal, and JSON keeps them as escapes',
  inHome((home) => {
    const prompt = 'a\x1b]0;title\x07b\x9b2J\u202ec\r```';
    const { id } = home.session({ prompts: [prompt] });
    for (const format of ['text', 'markdown', 'json']) {
      assert.not.match(home.ok(`show ${id} --format ${format}`), /(?!\n)[\p{Cc}\u202e]/u, format);
    }
    assert.is(json(home, `show ${id}`).messages[0].text, prompt);
  }),
);

test(
  'a long message comes out whole, though it is streamed in pieces',
  inHome((home) => {
    const prompt = `x${'😀'.repeat(300_000)}`;
    const { id } = home.session({ prompts: [prompt] });
    assert.ok(json(home, `show ${id}`).messages[0].text === prompt);
    assert.ok(home.ok(`show ${id}`).includes(`\n  ${prompt}\n`));
  }),
);

test(
  'the copy with the most turns is shown, unless -p names another',
  inHome((home) => {
    const { id } = home.session({ turns: 1, age: 1 });
    home.session({ id, profile: 'work', turns: 2 });
    assert.is(json(home, `show ${id}`).profile, 'work');
    assert.is(json(home, `show ${id} -p default`).messages.length, 2);
  }),
);

test(
  'a session is shown from the vault and from the trash, and from there not as the stub that replaced it',
  inHome((home) => {
    const { id } = home.session({ name: 'Kept', turns: 3 });
    home.policy([{ name: 'all', action: 'retain' }]);
    home.ok('apply');
    home.remove('.claude/projects');
    home.session({ id, prompts: ['afresh'] });
    const shown = (word) => {
      const { source, title, messages } = json(home, `show ${word}`);
      return [source, title, messages.length];
    };
    assert.equal(shown('Kept'), ['vault', 'Kept', 6]);
    home.ok('clear code/app -a -y --ignore-policy');
    assert.equal(shown('Kept'), ['trash', 'Kept', 6]);
    assert.equal(shown(id), ['trash', 'Kept', 6]);
  }),
);

test.run();
