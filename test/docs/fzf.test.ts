import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../support/home.js';
import { standInClient } from '../support/stand-in-client.js';
import { installCli, inTerminal } from '../support/tmux.js';
import { blocksIn } from './pages.js';

test(
  'the manual’s fzf function previews the hits, and resumes the chosen one',
  inHome(async (home) => {
    home.session({ prompts: ['Zoo site', 'feed the walrus'] });
    const chosen = home.session({ prompts: ['Tax report', 'the walrus is slow'] });
    const started = standInClient(home);
    for (const program of ['bash', 'cut', 'fzf', 'jq', 'sh', 'tmux'])
      home.symlink(
        process.env.PATH.split(':')
          .map((it) => `${it}/${program}`)
          .find(home.exists),
        `client/${program}`,
      );
    installCli(home);
    home.write('pick.sh', `${blocksIn('docs/find.md', 'bash')[0]}\npick-session walrus`);
    await inTerminal(home, 'bash pick.sh', { columns: 120 }, async ({ shows, type, press, exitCode }) => {
      await shows(/2\/2/);
      type('Tax');
      await shows(/1\/2[^]*Answer to: the walrus is slow|Answer to: the walrus is slow[^]*1\/2/);
      press('Enter');
      assert.is(await exitCode(), 0);
    });
    assert.equal(started().args, ['--resume', chosen.id]);
  }),
);

test.run();
