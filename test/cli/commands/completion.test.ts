import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome } from '../../support/home.js';
import { installCli, inTerminal } from '../../support/tmux.js';

/** Each shell, where its manual says that the script goes, and what its start-up file needs. */
const SHELLS = {
  bash: ['completions/sessionctl', '.bashrc', 'PS1="ready> "; source ~/completions/sessionctl'],
  zsh: ['.zfunc/_sessionctl', '.zshrc', 'PS1="ready> "; fpath=(~/.zfunc $fpath); autoload -U compinit; compinit -u -D'],
  fish: [
    '.config/fish/completions/sessionctl.fish',
    '.config/fish/config.fish',
    'function fish_prompt; echo -n "ready> "; end; set fish_autosuggestion_enabled 0',
  ],
};

const COMPLETIONS = [
  ['hand', 'handoff'],
  ['handoff --with', 'handoff --with-memory'],
  ['handoff wo', 'handoff work'],
  ['handoff work -s def', 'handoff work -s default'],
  ['sessions --profile wo', 'sessions --profile work'],
  ['sessions -a --sort ol', 'sessions -a --sort oldest'],
  ['trash em', 'trash empty'],
  ['trash empty --ye', 'trash empty --yes'],
  ['completion fi', 'completion fish'],
  ['clear proj', 'clear project/'],
  ['--policy mine.y', '--policy mine.yaml'],
  ['--policy mine.yaml pru', '--policy mine.yaml prune'],
  ['--policy mine.yaml prune --orp', '--policy mine.yaml prune --orphaned'],
];

for (const [shell, [script, startup, setup]] of Object.entries(SHELLS)) {
  test(
    `${shell} completes commands, flags, choices, profiles and paths`,
    inHome(async (home) => {
      installCli(home);
      home.write(script, home.ok(`completion ${shell}`));
      home.write(startup, `${setup}\n`);
      home.write('mine.yaml', '');
      // Without the last, fish starts a job that reads every manual page.
      for (const folder of ['project', '.claude-profiles/work', '.local/share/fish/generated_completions'])
        home.mkdir(folder);
      await inTerminal(home, shell, {}, async (terminal) => {
        for (const [typed, completed] of COMPLETIONS) {
          await terminal.shows(/^ready>$/m);
          terminal.type(`sessionctl ${typed}\t`);
          await terminal.shows(new RegExp(`^ready> sessionctl ${completed}$`, 'm'));
          terminal.press('C-u');
        }
        await terminal.shows(/^ready>$/m);
        terminal.press('C-d');
        await terminal.exitCode();
      });
    }),
  );
}

test(
  'an unknown shell is refused, and each of these commands has examples under --help',
  inHome((home) => {
    assert.match(home.exits(2, 'completion csh').stderr, 'bash, zsh, fish');
    for (const command of 'sessions show handoff clear prune relink restore log undo trash completion'.split(' ')) {
      assert.match(home.ok(`${command} --help`), `Examples:\n  sessionctl ${command}`);
    }
  }),
);

test.run();
