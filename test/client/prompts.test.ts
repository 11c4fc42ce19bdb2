// What counts as a prompt, in records that the client wrote.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientFor } from './client.js';

const withClient = clientFor(test);

const typeIt = (client, line) =>
  client.interactive([], 'code/app', async (terminal) => {
    await terminal.shows(/❯/);
    await terminal.send(line);
    await terminal.shows(/ECHO-audit/);
    await terminal.exit();
  });

for (const [how, send] of [
  ['typed', typeIt],
  ['given to -p', (client, line) => client.ask(line)],
]) {
  test(
    `a custom command that is ${how} is one turn, gives the title, and is shown and found`,
    withClient(async (client, home) => {
      home.write('code/app/.claude/commands/audit.md', 'MARK-audit Look closely at $ARGUMENTS\n');
      await send(client, '/audit PR 123');

      const sessions = home.json('sessions -A -a');
      assert.equal(
        sessions.map(({ turns }) => turns),
        [1],
      );
      const [{ id, title }] = sessions;
      assert.is(title, '/audit PR 123');
      assert.match(home.ok(`show ${id}`), '/audit PR 123');
      assert.equal(
        home.json(['sessions', '-A', '-a', '--grep', 'PR 123']).map((it) => it.id),
        [id],
      );

      home.policy([{ name: 'empty', action: 'prune', match: { turns: { max: 0 } } }]);
      assert.equal(home.verdicts([{ id }], { days: 2 }), ['keep']);
    }),
  );
}

test.run();
