// Which records are prompts, and that turns, `show` and search agree on it.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { conversationIn } from '../../src/agents/claude/transcript/conversation.js';
import { readTranscript } from '../../src/agents/claude/transcript/reader.js';
import { findEntries } from '../../src/agents/claude/transcript/entries.js';
import { inHome } from '../support/home.js';
import { clientRecords, NOTICE } from '../support/prompts.js';
import { jsonl } from '../support/transcripts.js';

const { user, reply, toolResult, skill, localCommand, shellLine, midTurn, queue } = clientRecords({
  id: 'id',
  time: 0,
  cwd: '/a',
});
const text = (said) => ({ type: 'text', text: said });

for (const [what, records, expected] of [
  ['typed text', [user('hello')], ['hello']],
  ['pasted HTML', [user('<div>hello</div>')], ['<div>hello</div>']],
  ["a tag of the sender's own", [user('<my_task>hello</my_task>')], ['<my_task>hello</my_task>']],
  ['text after a reminder', [user([text('<system-reminder>x</system-reminder>'), text('hello')])], ['hello']],
  ["text after an editor's selection", [user('<ide_selection>x</ide_selection> hello')], ['hello']],
  ['an image alone', [user([{ type: 'image' }])], ['(an attachment)']],
  ['an interruption', [user([text('[Request interrupted by user] hello')])], []],
  ['a tool result with text beside it', [user([{ type: 'tool_result' }, text('hello')])], []],
  ['a meta record', [user('hello', { isMeta: true })], []],
  ['a sidechain', [user('hello', { isSidechain: true })], []],
  ['a compact summary', [user('hello', { isCompactSummary: true })], []],

  ['a skill, even without a reply', skill('/review', 'hello'), ['/review hello']],
  ['a built-in command that is answered', [...localCommand('/plan', 'hello'), reply()], ['/plan hello']],
  ['a local command before a prompt', [...localCommand('/model', 'hello'), user('go'), reply()], ['go']],
  ['a local command in mid-turn', [...localCommand('/model', 'hello'), toolResult('ok'), reply()], []],
  ['a local command before a notice', [...localCommand('/model', 'hello'), user(NOTICE), reply()], []],
  ["a local command with the client's own reply", [...localCommand('/exit', 'hello'), reply('<synthetic>')], []],
  ['a shell line that is answered', [...shellLine('echo hello'), reply()], ['!echo hello']],
  ['a shell line that is not', [...shellLine('echo hello'), user('go'), reply()], ['go']],

  ['a message in mid-turn', [queue('enqueue', 'hello'), queue('remove'), midTurn('hello')], ['hello']],
  ['a message that only the queue has', [queue('enqueue', 'hello'), queue('remove'), user('go')], ['hello', 'go']],
  ['a message that waited for its turn', [queue('enqueue', [text('hello')]), user('hello')], ['hello']],
  ['messages sent as one', [queue('enqueue', 'hello'), queue('enqueue', 'go'), user('hello\ngo')], ['hello\ngo']],
  ['a message that is taken back', [queue('enqueue', 'hello'), queue('popAll', 'hello')], []],
  ['a queued command', [queue('enqueue', '/review hello'), ...skill('/review', 'hello')], ['/review hello']],
  ['a queued shell line', [queue('enqueue', 'hello'), ...shellLine('hello'), reply()], ['!hello']],
  ['a wake-up that the client queued', [queue('enqueue', 'hello'), user('hello', { isMeta: true })], []],

  ['a notice with text after its tag', [user(`${NOTICE} hello`)], []],
  ['a notice by its source', [user('hello', { promptSource: 'system' })], []],
  ["the desktop app's notice", [user('hello', { promptSource: 'sdk', origin: { kind: 'task-notification' } })], []],
  ['a notice in mid-turn', [queue('enqueue', NOTICE), midTurn('hello', 'task-notification')], []],
  ['a background task in the queue', [queue('enqueue', '{"task_id":"b1","description":"hello"}')], []],
]) {
  test(
    `${what} gives ${JSON.stringify(expected)}`,
    inHome((home) => {
      const path = home.write('id.jsonl', jsonl(records));
      const shown = [...conversationIn(path, false)].flatMap((it) => (it.role === 'user' ? it.text : []));
      assert.equal(shown, expected);
      assert.is(readTranscript(path).turns, expected.length);
      const searched = [];
      findEntries(path, Infinity, ({ kind, text }) => kind !== 'command' && searched.push(text));
      assert.is(searched.join().includes('hello'), expected.join().includes('hello'));
    }),
  );
}

test.run();
