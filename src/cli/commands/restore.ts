import type { Command } from 'commander';
import { change } from '../../engine/change.js';
import { restoreWork } from '../../engine/restore.js';
import { UserError } from '../../model/errors.js';
import { formatBytes } from '../../model/units.js';
import { effectiveActions } from '../../report/change.js';
import { clean, showPath } from '../../report/style.js';
import { requireProfile } from '../../rules/manual/naming.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

interface Flags {
  vanished?: boolean;
  profile?: string;
  force?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export const examples = ['restore 3f2a9c1b', 'restore --vanished', 'restore "Release plan" --force'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[sessions...]', 'ids, starts of ids, or names')
    .option('--vanished', 'all that has gone from its profile and is in the vault')
    .option('-p, --profile <name>', "only this profile's copy")
    .option('-f, --force', 'move a transcript that is in the way to the trash')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(
      async (names: string[], { vanished = false, profile: name, force = false, dryRun = false, json }: Flags) => {
        if (names.length === 0 && !vanished) throw new UserError('name a session, or pass --vanished');
        const changed = await change(cli.stoppable(cli.context()), { command: 'restore', dryRun }, (surveyed) => {
          const profile = name === undefined ? undefined : requireProfile(surveyed.inventory, name).name;
          return restoreWork({ names, vanished, profile, force }, surveyed);
        });
        const lines = effectiveActions(changed).map(
          ({ session, profile = '', reason, bytes }) =>
            `${dryRun ? 'Would restore' : 'Restored'} ${session?.id ?? ''} to ${clean(profile)} ${reason}: ${showPath(session?.project, cli.terminal.style)}, ${formatBytes(bytes)}`,
        );
        const { actions, notices } = changed.work;
        finish(cli, changed, {
          json,
          lines: actions.length + notices.length === 0 ? ['Nothing has vanished.'] : lines,
        });
      },
    );
}
