import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { change } from '../../engine/change.js';
import { groupBy, unique } from '../../model/collections.js';
import { attempt, UserError } from '../../model/errors.js';
import { count } from '../../model/units.js';
import { planRelink, type Route } from '../../planner/commands/relink.js';
import { effectiveActions } from '../../report/change.js';
import { clean, showPath } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

interface Flags {
  dryRun?: boolean;
  json?: boolean;
}

const WINDOWS_PATH = /^[A-Za-z]:\\/;

export const examples = ['relink ~/code/shop ~/work/shop --dry-run', 'relink ~/code/shop ~/work/shop'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<old>', 'where the project was')
    .argument('<new>', 'where it is now')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((typedOld: string, typedNew: string, flags: Flags) => {
      // A folder of another system is taken as it was recorded.
      const from = WINDOWS_PATH.test(typedOld) ? typedOld : cli.path(typedOld);
      return run({ from, to: cli.path(typedNew) }, flags, cli);
    });
}

async function run({ from, to }: Route, { dryRun = false, json }: Flags, cli: Cli): Promise<void> {
  if (!attempt(() => statSync(to))?.isDirectory()) throw new UserError(`${to} is not a folder: move the project first`);
  if (from === to) throw new UserError('the old folder and the new one are the same');
  const context = cli.stoppable(cli.context());
  const options = { command: 'relink', dryRun, thorough: true, secrets: false };
  const changed = await change(context, options, (surveyed) => {
    const { probes } = surveyed.inventory;
    return planRelink({ from: probes.resolveProject(from), to: probes.resolveProject(to) }, surveyed);
  });
  const { style } = cli.terminal;
  const actions = effectiveActions(changed);
  const sessions = actions.flatMap(({ session }) => session ?? []);
  const what =
    count(sessions.length, 'session') + (actions.length > sessions.length ? " and the project's memory" : '');
  // One action moves every copy of an id, and names only the first.
  const copies = groupBy(changed.survey.inventory.sessions, ({ id }) => id);
  const profilesOf = (id: string): string => unique(copies.get(id)?.map(({ profile }) => profile) ?? []).join(', ');
  const lines = [
    `${dryRun ? 'Would relink' : 'Relinked'} ${what} from ${showPath(from, style)} to ${showPath(to, style)}`,
    ...sessions.map(({ id }) => style.colors.dim(`  ${id}  ${clean(profilesOf(id))}`)),
  ];
  finish(cli, changed, { json, lines });
}
