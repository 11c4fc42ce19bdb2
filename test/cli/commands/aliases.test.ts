import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, ROOT } from '../../support/home.js';
import { installCli } from '../../support/tmux.js';

test(
  "the manual's aliases stand in for the four claude-profiles commands",
  inHome((home) => {
    installCli(home);
    const { id } = home.session({ age: 100 });
    home.mkdir('.claude-profiles/work');
    const aliases = readFileSync(`${ROOT}/docs/two-accounts.md`, 'utf8').match(/^alias .*$/gm);
    const options = { cwd: home.path('code/app'), env: home.env, encoding: 'utf8' };
    for (const line of [
      'claude-sessions -A -a --full',
      'claude-handoff work -n',
      'claude-clear -n --all',
      'claude-prune -o 30',
    ]) {
      assert.match(execFileSync('sh', ['-c', [...aliases, line].join('\n')], options), id, line);
    }
  }),
);

test.run();
