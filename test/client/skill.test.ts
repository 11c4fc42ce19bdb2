import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { blocksIn } from '../docs/pages.js';
import { installCli } from '../support/tmux.js';
import { clientFor } from './client.js';

const withClient = clientFor(test);

test(
  'with the manual’s skill, the client looks up a packed conversation, and not its own',
  withClient(async (client, home) => {
    const old = await client.ask('the quokka lives in MARK-rottnest');
    home.policy([{ name: 'pack', action: 'archive', compress: true, match: { olderThan: '30d' } }]);
    home.ok('apply', { days: 40 });
    installCli(home);
    home.write('.claude/skills/recall/SKILL.md', blocksIn('docs/find.md', 'markdown')[0]);

    await client.ask('/recall the quokka');
    const results = JSON.parse(client.api.lastRequest)
      .messages.flatMap(({ content }) => content)
      .filter(({ type }) => type === 'tool_result');
    const [found, shown] = results.map(({ content }) => content);
    assert.equal(
      JSON.parse(found).map(({ id }) => id),
      [old.id],
    );
    assert.match(shown, 'ECHO-rottnest');
  }),
);

test.run();
