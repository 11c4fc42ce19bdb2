// Exports of conversations that the client wrote.
import { readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TOKEN } from '../doctor/fakes.js';
import { clientFor } from './client.js';

const withClient = clientFor(test);

test(
  'an export has the conversation without its key, and follows a resume',
  withClient(async (client, home) => {
    home.policy([{ name: 'notes', action: 'export', to: '~/notes' }]);
    const exportedTexts = () => {
      home.ok('apply');
      const names = readdirSync(home.path('notes')).filter((name) => name.endsWith('.md'));
      return names.map((name) => home.read(`notes/${name}`));
    };
    await client.ask(`MARK-one deploy with ${TOKEN}`);
    assert.match(exportedTexts()[0], /MARK-one deploy with …[^]*## Claude[^]*ECHO-one/);

    await client.resume(home.json('sessions -A -a')[0].id, 'MARK-two');
    const [text, ...others] = exportedTexts();
    assert.equal(others, []);
    assert.match(text, /ECHO-one[^]*MARK-two[^]*ECHO-two/);
    assert.not.match(text, TOKEN.slice(-12));
  }),
);

test.run();
