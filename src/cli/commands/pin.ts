import { type Command, Option } from 'commander';
import { listPins, pin } from '../../engine/commands/pin.js';
import { UserError } from '../../model/errors.js';
import { pinLines, pinListLines } from '../../report/pin.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { type ChangeFlags, dryRunOption, jsonOption } from '../options.js';

export const examples = ['pin', 'pin "Release plan"', 'pin --list'];

export const SESSION_HELP = "an id, the start of one, or a name; else the calling session, or the folder's newest";

export function define(command: Command, cli: Cli): void {
  command
    .argument('[session]', SESSION_HELP)
    .addOption(new Option('-l, --list', 'list the pinned sessions').conflicts('dryRun'))
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (session: string | undefined, flags: ChangeFlags & { list?: boolean }) => {
      if (flags.list) {
        if (session !== undefined) throw new UserError('--list takes no session');
        cli.terminal.show(flags, await listPins(cli.context()), pinListLines);
        return;
      }
      const changed = await pin(cli.stoppable(), { session, dir: cli.path('.'), dryRun: flags.dryRun });
      finish(cli, changed, { json: flags.json, lines: pinLines(changed, cli.terminal.style) });
    });
}
