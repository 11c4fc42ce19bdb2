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
      '<command-name>/clear</command-name>',
      '[Request interrupted by user]',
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
const nested = fc.record({
  cwd: fc.constant('/nested'),
  timestamp: time,
  type: fc.constantFrom('user', 'custom-title'),
  text,
});
const flags = fc.constantFrom({}, {}, {}, { isMeta: true }, { isCompactSummary: true }, { isSidechain: true });

const conversation = (body) =>
  fc
    .tuple(body, flags, time, cwd, fc.constantFrom('main', 'fix'), fc.boolean())
    .map(([fields, flag, timestamp, folder, gitBranch, hasCwd]) => ({
      parentUuid: null,
      isSidechain: false,
      ...fields,
      ...flag,
      uuid: uuidOf(timestamp),
      timestamp,
      ...(hasCwd && { cwd: folder }),
      gitBranch,
    }));

const user = (content) => ({ type: 'user', message: { role: 'user', content } });
const record = fc.oneof(
  conversation(text.map(user)),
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
  fc.tuple(time, text).map(([timestamp, content]) => ({ type: 'queue-operation', timestamp, content })),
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
