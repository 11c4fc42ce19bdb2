import { type Command, Option } from 'commander';
import { change } from '../../engine/change.js';
import { lossAcceptanceWork, olderTextRestoreWork } from '../../engine/older-text.js';
import { restoreWork } from '../../engine/restore.js';
import { UserError } from '../../model/errors.js';
import { formatBytes } from '../../model/units.js';
import { requireProfile } from '../../planner/commands/find-session.js';
import { effectiveActions } from '../../report/change.js';
import { clean, showPath } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

interface Flags {
  vanished?: boolean;
  olderText?: boolean;
  acceptLoss?: boolean;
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
    .addOption(new Option('--older-text', 'the text from before an edit, which the vault kept').conflicts('vanished'))
    .addOption(
      new Option('--accept-loss', 'go on with what is left of a transcript that was cut short').conflicts([
        'vanished',
        'olderText',
      ]),
    )
    .option('-p, --profile <name>', "only this profile's copy")
    .option('-f, --force', 'move a transcript that is in the way to the trash')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((names: string[], flags: Flags) => run(names, flags, cli));
}

async function run(names: readonly string[], flags: Flags, cli: Cli): Promise<void> {
  const { vanished = false, force = false, dryRun = false, json } = flags;
  if (names.length === 0 && !vanished) throw new UserError('name a session, or pass --vanished');
  const context = cli.stoppable(cli.context());
  const options = { command: 'restore', dryRun, thorough: true, secrets: false };
  const changed = await change(context, options, (surveyed) => {
    const profile = flags.profile === undefined ? undefined : requireProfile(surveyed.inventory, flags.profile).name;
    if (flags.olderText) return olderTextRestoreWork({ names, profile, force }, surveyed);
    if (flags.acceptLoss) return lossAcceptanceWork({ names, profile }, surveyed);
    return restoreWork({ names, vanished, profile, force }, surveyed);
  });
  const verb = dryRun ? 'Would restore' : 'Restored';
  const lines = effectiveActions(changed)
    .filter(({ type }) => type !== 'release')
    .map(({ session, profile = '', reason, bytes }) => {
      if (flags.acceptLoss) return `${dryRun ? 'Would accept' : 'Accepted'} the loss in ${session?.id ?? ''}.`;
      const project = showPath(session?.project, cli.terminal.style);
      return `${verb} ${session?.id ?? ''} to ${clean(profile)} ${reason}: ${project}, ${formatBytes(bytes)}`;
    });
  const { actions, notices } = changed.work;
  finish(cli, changed, { json, lines: actions.length + notices.length === 0 ? ['Nothing has vanished.'] : lines });
}
