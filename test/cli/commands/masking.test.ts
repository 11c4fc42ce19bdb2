// What `show --redact` and `--grep` print of a credential.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FAKES, TOKEN } from '../../doctor/fakes.js';
import { inHome } from '../../support/home.js';

const secretIn = (fake) => (/(?::|word=)([\w!]+)(?:@|;E)/.exec(fake)?.[1] ?? fake.match(/\w{16,}/g).at(-1)).slice(-12);
const record = (type, block) => ({ type, message: { content: [block] } });

test(
  'show --redact masks every kind in prompts, replies, tool calls and results, in every format',
  inHome((home) => {
    const fakes = Object.values(FAKES);
    const records = fakes.flatMap((fake) => [
      record('assistant', { type: 'tool_use', name: 'Write', input: { content: `first\n${fake}\n` } }),
      record('user', { type: 'tool_result', content: `1\t${fake}` }),
    ]);
    const { id } = home.session({ prompts: ['a plain question', ...fakes.map((fake) => `use ${fake} now`)], records });
    const plain = home.ok(`show ${id} --tools`);
    for (const fake of fakes) assert.match(plain, secretIn(fake));
    for (const format of ['text', 'markdown', 'json']) {
      const shown = home.ok(`show ${id} --tools --redact --format ${format}`);
      for (const [kind, fake] of Object.entries(FAKES))
        assert.not(shown.includes(secretIn(fake)), `${kind}, ${format}`);
      assert.match(shown, 'Answer to: a plain question');
      assert.match(shown, 'use … now');
    }
  }),
);

test(
  'a passage of --grep shows no part of a credential, wherever it is cut',
  inHome((home) => {
    const prompts = [`the token is ${TOKEN} now`, `${TOKEN} is the token`, `token ${'a '.repeat(88)}${TOKEN}`];
    for (const prompt of prompts) home.session({ prompts: ['hello', prompt] });
    const pieces = new RegExp([4, 12, 20, 30].map((at) => TOKEN.slice(at, at + 8)).join('|'));
    for (const pattern of ['token', TOKEN.slice(0, 4)]) {
      const rows = home.json(`sessions -A -a --grep ${pattern}`);
      assert.is(rows.length, 3);
      assert.not.match(JSON.stringify(rows), pieces);
    }
    assert.match(home.ok('sessions -A -a --grep token', { env: { COLUMNS: '200' } }), 'the token is … now');
  }),
);

test.run();
