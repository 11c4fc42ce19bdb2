import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { dir as temporaryFolder } from 'tmp-promise';
import { buildDemoHome } from '../../demo/home.js';
import { apply } from '../../engine/apply.js';
import { UserError } from '../../model/errors.js';
import { shellQuote } from '../../model/paths.js';
import { defaultPolicyFile } from '../../policy/locate.js';
import { planReport } from '../../report/plan.js';
import { aligned, clean } from '../../report/style.js';
import { realPathOf } from '../../system/trees.js';
import { Cli } from '../cli.js';
import { packagedPath, packagedText, PROGRAM } from '../packaged.js';

export const examples = ['demo', 'demo /tmp/try-sessionctl'];

const NEXT_STEPS = [
  ['apply', 'carry out the plan above'],
  ['undo', 'and take it back'],
  ['sessions -A -a', 'list every session'],
  ['doctor', 'check the store'],
  ['report', 'see where the space goes'],
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[folder]', 'a new or empty folder for the home; else a temporary one')
    .action(async (typed?: string) => {
      const folder =
        typed === undefined ? (await temporaryFolder({ prefix: 'sessionctl-demo', keep: true })).path : cli.path(typed);
      if (existsSync(folder) && readdirSync(folder).length > 0) throw new UserError(`${folder} is not empty`);
      // No variable of this shell reaches the demo, so none can point it at a real store.
      const demo = new Cli(environmentOf(realPathOf(folder)));
      const { home, configDir } = demo.places;
      mkdirSync(configDir, { recursive: true, mode: 0o700 });
      buildDemoHome(home, Date.now());
      writeFileSync(defaultPolicyFile(demo.places), packagedText('policies.example.yaml'));
      writeFileSync(`${home}/try`, launcherFor(home), { mode: 0o700 });

      const context = demo.context();
      const launcher = clean(shellQuote(`${home}/try`));
      cli.terminal.print([
        ...planReport(
          await apply(context, { dryRun: true }),
          { policy: context.policy },
          { ...cli.terminal.style, home },
        ),
        '',
        `That was a made-up home in ${clean(home)}. Your own sessions were not read.`,
        'Its "try" script runs sessionctl there. Delete the folder when you are done.',
        '',
        ...aligned(NEXT_STEPS.map(([words = '', purpose = '']) => [`  ${launcher} ${words}`, `# ${purpose}`])),
      ]);
    });
}

function environmentOf(home: string): Record<string, string> {
  return { HOME: home, CLAUDE_CODE_TMPDIR: `${home}/tmp` };
}

function launcherFor(home: string): string {
  const passed = ['PATH', 'TERM', 'TZ', 'NO_COLOR', 'COLUMNS']
    .map((name) => `\${${name}+"${name}=$${name}"}`)
    .join(' ');
  const program = [process.execPath, packagedPath(PROGRAM)].map(shellQuote).join(' ');
  const own = Object.entries(environmentOf(home)).map(([name, path]) => `${name}=${shellQuote(path)}`);
  return `#!/bin/sh\nexec env -i ${passed} ${own.join(' ')} ${program} "$@"\n`;
}
