import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { factsFrom } from '../../src/agents/reading.js';
import { scanTranscript } from '../../src/inventory/incremental-scan.js';
import { readTranscript } from '../../src/agents/claude/transcript/reader.js';
import { fileAt } from '../../src/system/trees.js';
import { inHome } from '../support/home.js';
import { jsonl, message } from '../support/transcripts.js';
import { OWN_ID, transcript } from './arbitrary-transcripts.js';
import { plainFacts } from './plain-reader.js';

const RUNS = { seed: 2026, numRuns: Number(process.env.RUNS ?? 300), endOnFailure: true };
const NAME = `${OWN_ID}.jsonl`;

function assertAgrees(reading, bytes) {
  const expected = plainFacts(bytes, OWN_ID, 1);
  const facts = factsFrom(reading, 1);
  assert.equal(Object.fromEntries(Object.keys(expected).map((key) => [key, facts[key]])), expected);
}

test(
  'the fast reader agrees with one that parses every line',
  inHome((home) => {
    fc.assert(
      fc.property(transcript, (bytes) => assertAgrees(readTranscript(home.write(NAME, bytes)), bytes)),
      RUNS,
    );
  }),
);

test(
  'reading only what was appended gives what reading it all does',
  inHome((home) => {
    const scan = (path, earlier) => scanTranscript([{ file: fileAt(path), earlier }])[0][1];
    fc.assert(
      fc.property(transcript, transcript, (first, more) => {
        const path = home.write(NAME, first);
        const earlier = JSON.parse(JSON.stringify(scan(path)));
        appendFileSync(path, more);
        assertAgrees(scan(path, earlier).reading, Buffer.concat([first, more]));
      }),
      RUNS,
    );
  }),
);

test(
  'a transcript with bytes changed at random can be read',
  inHome((home) => {
    const noise = fc.tuple(transcript, fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 20 }));
    fc.assert(
      fc.property(noise, ([bytes, flips]) => {
        const damaged = Buffer.from(bytes);
        for (const [at, byte] of flips) damaged[at % damaged.length] = byte;
        const { turns, lastActive } = factsFrom(readTranscript(home.write(NAME, damaged)), 1);
        assert.is(turns, plainFacts(damaged, OWN_ID, 1).turns);
        assert.ok(Number.isFinite(lastActive));
      }),
      RUNS,
    );
  }),
);

test(
  'timestamps with an offset or without milliseconds are compared by their value',
  inHome((home) => {
    const at = (timestamp, content) => ({ ...message('user', content, { id: OWN_ID, time: 0, cwd: '/a' }), timestamp });
    const result = [{ tool_use_id: 't', type: 'tool_result', content: '2020-01-01T00:00:00.000Z' }];
    const records = [
      at('2026-03-01T10:00:00Z', 'first'),
      at('2026-03-01T09:30:00-02:00', result),
      at('2026-03-01T11:00:00.000Z', result),
    ];
    assert.is(readTranscript(home.write(NAME, jsonl(records))).newest, Date.parse('2026-03-01T11:30:00Z'));
  }),
);

test(
  'the newest of more messages than are held at once is found',
  inHome((home) => {
    const reply = (at) =>
      message('assistant', [], { id: OWN_ID, time: at === 17 ? 9e11 : 1e11 + at, cwd: '/a', branch: `b${at}` });
    const { newest, branch } = readTranscript(
      home.write(NAME, jsonl(Array.from({ length: 10_000 }, (_, at) => reply(at)))),
    );
    assert.equal([newest, branch], [9e11, 'b17']);
  }),
);

test.run();
