import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { change } from '../../engine/change.js';
import { attempt, UserError } from '../../model/errors.js';
import { count } from '../../model/units.js';
import { effectiveActions } from '../../report/change.js';
import { clean, showPath } from '../../report/style.js';
import { planRelink } from '../../rules/manual/relink.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

export const examples = ['relink ~/code/shop ~/work/shop --dry-run', 'relink ~/code/shop ~/work/shop'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<old>', 'where the project was')
    .argument('<new>', 'where it is now')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(
      async (typedOld: string, typedNew: string, { dryRun = false, json }: { dryRun?: boolean; json?: boolean }) => {
        // A folder of another system, such as C:\src\app, is taken as it was recorded.
        const [from, to] = [/^[A-Za-z]:\\/.test(typedOld) ? typedOld : cli.path(typedOld), cli.path(typedNew)];
        if (!attempt(() => statSync(to))?.isDirectory())
          throw new UserError(`${to} is not a folder: move the project first`);
        if (from === to) throw new UserError('the old folder and the new one are the same');
        const changed = await change(cli.stoppable(cli.context()), { command: 'relink', dryRun }, (surveyed) => {
          const { probes } = surveyed.inventory;
          return planRelink(probes.resolveProject(from), probes.resolveProject(to), surveyed);
        });
        const { style } = cli.terminal;
        const actions = effectiveActions(changed);
        const sessions = actions.flatMap(({ session }) => session ?? []);
        const memory = actions.length > sessions.length ? " and the project's memory" : '';
        const lines = [
          `${dryRun ? 'Would relink' : 'Relinked'} ${count(sessions.length, 'session')}${memory} from ${showPath(from, style)} to ${showPath(to, style)}`,
          ...sessions.map(({ id, profile }) => style.colors.dim(`  ${id}  ${clean(profile)}`)),
        ];
        finish(cli, changed, { json, lines });
      },
    );
}
