import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { cleanUp, letTimePass } from './cleanup.js';
import { clientFor } from './client.js';
import { assertResumes, converse, forgets, transcriptOf } from './conversations.js';

const withClient = clientFor(test);

test(
  "the client's cleanup deletes an old session that nothing protects",
  withClient(async (client, home) => {
    const id = await converse(client);
    letTimePass(home, 40);
    await cleanUp(client, home, [transcriptOf(home, id)], 'code/other');
    await forgets(client.resume(id, 'anyone?'));
  }),
);

test(
  "a retained session outlives the cleanup, even when one project's settings say 1 day",
  withClient(async (client, home) => {
    const id = await converse(client);
    const { id: other } = await client.ask('unprotected', { cwd: 'code/scratch' });
    home.policy([{ name: 'app', action: 'retain', match: { project: '~/code/app' } }]);
    home.ok('apply');
    const paths = [id, other].map((it) => transcriptOf(home, it));
    const ownFiles = () => Object.entries(home.snapshot('.claude')).filter(([path]) => path.includes(id));
    const before = ownFiles();

    letTimePass(home, 40);
    if (home.exists('.claude/.last-cleanup')) home.remove('.claude/.last-cleanup');
    await cleanUp(client, home, [], 'code/other');
    assert.equal(paths.map(home.exists), [true, true]);

    letTimePass(home, 5);
    home.write('code/hasty/.claude/settings.json', '{ "cleanupPeriodDays": 1 }');
    await cleanUp(client, home, paths, 'code/hasty');
    assert.match(home.ok('apply'), 'vanished');
    home.ok('restore --vanished');
    assert.equal(ownFiles(), before);
    await assertResumes(client, id);
  }),
);

test.run();
