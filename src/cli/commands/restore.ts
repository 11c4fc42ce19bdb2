import { type Command, Option } from 'commander';
import { restore, type RestoreOptions } from '../../engine/commands/restore.js';
import { restoreLines, resumeAfterRestore } from '../../report/restore.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { copyOption, dryRunOption, jsonOption, type OutputFlags } from '../options.js';

export const examples = [
  'restore 3f2a9c1b',
  'restore --vanished',
  'restore --archived --dry-run',
  'restore "Release plan" --force',
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[sessions...]', 'ids, starts of ids, or names')
    .option('--vanished', 'all that has gone from its profile, and that the archive has')
    .option('--archived', 'all that is in the archive')
    .addOption(
      new Option('--older-text', 'the text from before an edit, which the archive kept').conflicts([
        'vanished',
        'archived',
      ]),
    )
    .addOption(new Option('--salvage', 'of a damaged pack, what lies before the damage').conflicts('olderText'))
    .addOption(
      new Option(
        '--accept-loss',
        'go on with what is left of a cut transcript or a damaged pack; alone, accept all that is gone from the archive',
      ).conflicts(['vanished', 'archived', 'olderText']),
    )
    .option('-p, --profile <name>', "only this profile's copy")
    .addOption(copyOption().conflicts(['vanished', 'archived', 'olderText', 'acceptLoss']))
    .option('-f, --force', 'move a transcript that is in the way to the trash')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (names: string[], flags: Omit<RestoreOptions, 'names'> & OutputFlags) => {
      const changed = await restore(cli.stoppable(), { ...flags, names });
      const lines = restoreLines(changed, flags, cli.terminal.style);
      finish(cli, changed, { json: flags.json, lines, resume: resumeAfterRestore(changed, flags.profile) });
    });
}
