// Transcripts that are hard on a reader which does not parse every line.
import fc from 'fast-check';
import { uuidOf } from '../support/transcripts.js';

export const OWN_ID = uuidOf('own');
const START = Date.UTC(2026, 0, 1);

// Few distinct times, so that there are ties.
const time = fc.integer({ min: 0, max: 12 }).map((days) => new Date(START + days * 86_400_123).toISOString());
const cwd = fc.constantFrom('/a', '/b/c', '/café');
const text = fc.oneof(
  { weight: 6, arbitrary: fc.string({ unit: 'grapheme', maxLength: 12 }) },
  {
    weight: 8,
    arbitrary: fc.constantFrom(
      'say "hi"',
      'café\u2028CAFÉ',
      'a needle\nand thread',
      '{"type":"user","message":{"role":"user","content":"decoy"},"cwd":"/decoy"}',
      '"timestamp":"2031-01-01T00:00:00.000Z"',
      '2031-01-01T00:00:00.000Z',
      '[Request interrupted by user]',
      'ends in }{',
      '}{"a" and "slug":"decoy"',
      `see /x/${uuidOf('parent')}/tool-results/out.txt.`,
      `see /x/${OWN_ID}/tool-results/own.txt`,
    ),
  },
  // Longer than the reader's chunk, or long enough to push the next record over its border.
  {
    weight: 1,
    arbitrary: fc.integer({ min: 100_000, max: 300_000 }).map((length) => 'Z" and some x'.repeat(length / 13)),
  },
);
// Few distinct words, so that a queued message meets its delivery.
const words = fc.constantFrom(
  'a needle',
  'go on',
  'a needle\ngo on',
  '<task-notification>x</task-notification> Read it',
);
const command = fc.constantFrom(
  '<command-name>/model</command-name>\n<command-args>needle</command-args>',
  '<command-message>review</command-message>\n<command-name>/review</command-name>\n<command-args>PR 1</command-args>',
  '<bash-input>go on</bash-input>',
  '<local-command-stdout>decoy</local-command-stdout>',
);
const nested = fc.record({
  cwd: fc.constant('/nested'),
  slug: fc.constant('nested'),
  timestamp: time,
  type: fc.constantFrom('user', 'custom-title'),
  text,
});
const slug = fc.constantFrom({}, {}, {}, { slug: 'brave-fox' }, { slug: 'brave-fox-2' });
const flags = fc.constantFrom({}, {}, {}, { isMeta: true }, { isCompactSummary: true }, { isSidechain: true });

const conversation = (body) =>
  fc
    .tuple(body, flags, time, cwd, fc.constantFrom('main', 'fix'), fc.boolean(), slug)
    .map(([fields, flag, timestamp, folder, gitBranch, hasCwd, named]) => ({
      parentUuid: null,
      isSidechain: false,
      ...fields,
      ...flag,
      uuid: uuidOf(timestamp),
      timestamp,
      ...(hasCwd && { cwd: folder }),
      gitBranch,
      ...named,
    }));

const user = (content) => ({ type: 'user', message: { role: 'user', content } });
const record = fc.oneof(
  conversation(text.map(user)),
  conversation(words.map(user)),
  conversation(nested.map((data) => ({ type: 'progress', data }))),
  { weight: 2, arbitrary: conversation(command.map(user)) },
  conversation(
    words.map((prompt) => ({
      attachment: { type: 'queued_command', prompt, commandMode: 'prompt' },
      type: 'attachment',
    })),
  ),
  conversation(
    words.map((said) =>
      user([
        { type: 'tool_result', content: `The user doesn't want to proceed, the user said:\n${said}`, is_error: true },
      ]),
    ),
  ),
  conversation(fc.constant({ message: { model: '<synthetic>', role: 'assistant', content: [] }, type: 'assistant' })),
  conversation(text.map((said) => user([{ type: 'text', text: said }]))),
  conversation(
    fc.tuple(text, nested).map(([content, toolUseResult]) => ({
      ...user([{ tool_use_id: 't', type: 'tool_result', content }]),
      toolUseResult,
    })),
  ),
  conversation(
    text.map((said) => ({
      message: { id: 'm', role: 'assistant', content: [{ type: 'text', text: said }] },
      type: 'assistant',
    })),
  ),
  conversation(
    nested.map((input) => ({
      type: 'assistant',
      message: { role: 'assistant', content: [{ type: 'tool_use', input }] },
    })),
  ),
  conversation(nested.map((attachment) => ({ attachment, type: 'attachment' }))),
  text.map((customTitle) => ({ type: 'custom-title', customTitle })),
  text.map((aiTitle) => ({ type: 'ai-title', aiTitle })),
  fc
    .tuple(fc.constantFrom('enqueue', 'enqueue', 'enqueue', 'remove', 'popAll'), time, words)
    .map(([operation, timestamp, content]) => ({ type: 'queue-operation', operation, timestamp, content })),
  fc.tuple(time, text).map(([leaf, summary]) => ({ type: 'summary', summary, leafUuid: uuidOf(leaf) })),
  cwd.map((relocatedCwd) => ({ type: 'relocated', relocatedCwd })),
  nested.map((snapshot) => ({ type: 'never-seen-before', snapshot })),
);

const escaped = (json) =>
  json.replace(/[^ -~]|(?<=n)e(?=e)/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const SPELLINGS = [
  ...Array.from({ length: 8 }, () => (it) => `${JSON.stringify(it)}\n`),
  (it) => `${JSON.stringify(Object.fromEntries(Object.entries(it).reverse()))}\n`,
  (it) => `${JSON.stringify(Object.fromEntries(Object.entries(it).sort(([a], [b]) => (a < b ? -1 : 1))))}\n`,
  (it) => `${JSON.stringify(it, null, 1).replace(/\n */g, ' ')}\n`,
  (it) => `${escaped(JSON.stringify(it))}\r\n\n`,
  (it) => JSON.stringify(it),
  // As older versions of the client order the keys.
  (it) =>
    `${JSON.stringify({ parentUuid: it.parentUuid, isSidechain: it.isSidechain, cwd: it.cwd, slug: it.slug, ...it })}\n`,
  (it) => `${JSON.stringify(it).slice(0, -9)}\n`,
  (it) => `${JSON.stringify(it).slice(0, 150)}\0\0\0`,
];

export const transcript = fc
  .tuple(
    fc.array(fc.tuple(record, fc.nat(SPELLINGS.length - 1)), { maxLength: 25, size: 'max' }),
    fc.constantFrom(0, 0, 1, 20),
  )
  .map(([lines, cut]) => {
    const bytes = Buffer.from(lines.map(([each, spelling]) => SPELLINGS[spelling](each)).join(''));
    return bytes.subarray(0, Math.max(0, bytes.length - cut));
  });
