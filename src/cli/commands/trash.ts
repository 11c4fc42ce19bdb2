import { type Command, Option } from 'commander';
import { carryOut } from '../../engine/changing/change.js';
import { listTrash, proposeEmptyTrash, type TrashOptions } from '../../engine/commands/trash.js';
import { effectiveActions } from '../../report/change.js';
import { showText } from '../../report/style.js';
import { amountOf, expiryNote, nothingInTrash, trashTable } from '../../report/trash.js';
import type { Cli } from '../cli.js';
import { finish, NO_CHANGE } from '../finish.js';
import { dryRunOption, jsonOption, type OutputFlags, plainOption } from '../options.js';

type Flags = TrashOptions & OutputFlags & { yes?: boolean };

export const examples = ['trash list', 'trash empty --rule old-orphans', 'trash empty --session 3f2a9c1b --yes'];

export function define(command: Command, cli: Cli): void {
  command
    .command('list', { isDefault: true })
    .description('list what is in the trash, and until when')
    .option('--rule <name>', 'only what this rule put there')
    .option('--session <id>', 'only this session: an id, the start of one, or a name')
    .addOption(plainOption())
    .addOption(jsonOption())
    .action((flags: Flags) => list(flags, cli));
  command
    .command('empty')
    .description('delete what is in the trash for good')
    .option('--rule <name>', 'only what this rule put there')
    .option('--session <id>', 'only this session: an id, the start of one, or a name')
    .addOption(
      new Option(
        '--older-text',
        'with --session: delete instead the text that the archive kept from before an edit',
      ).conflicts('rule'),
    )
    .option('-y, --yes', 'do not ask for confirmation')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((flags: Flags) => empty(flags, cli));
}

async function list(flags: Flags, cli: Cli): Promise<void> {
  const context = cli.context();
  cli.terminal.show(flags, await listTrash(context, flags), (rows, style) =>
    rows.length === 0
      ? nothingInTrash(flags)
      : [
          ...trashTable(rows, flags.plain, style),
          `${amountOf(rows)}.`,
          ...expiryNote(context.policy).map((note) => showText(note, style)),
        ],
  );
}

async function empty(flags: Flags, cli: Cli): Promise<void> {
  const { json } = flags;
  const context = cli.context();
  const proposal = await proposeEmptyTrash(context, flags);
  const { actions } = proposal.work;
  const what = amountOf(actions, flags.olderText);
  if (actions.length === 0) finish(cli, proposal, { json, lines: nothingInTrash(flags) });
  else if (flags.dryRun) finish(cli, proposal, { json, lines: [`Would delete ${what}, for good.`] });
  else if (await cli.terminal.confirm(`This cannot be undone. Delete ${what}?`, flags.yes)) {
    const changed = await carryOut(cli.stoppable(context), proposal);
    finish(cli, changed, { json, lines: [`Deleted ${amountOf(effectiveActions(changed), flags.olderText)}.`] });
  } else finish(cli, NO_CHANGE, { json, lines: ['Nothing was deleted.'] });
}
