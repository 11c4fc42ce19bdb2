import type { Command } from 'commander';
import { carryOut } from '../../engine/change.js';
import { survey } from '../../engine/survey.js';
import { sumBy } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { TrashListEntry } from '../../model/outputs/trash.js';
import { shortId } from '../../model/session.js';
import type { TrashEntry, TrashIndex } from '../../model/trash.js';
import { count, formatBytes, formatDay } from '../../model/units.js';
import { totalsOf } from '../../report/change.js';
import { showPath, type Style } from '../../report/style.js';
import { type Column, table } from '../../report/table.js';
import { emptyingOf } from '../../rules/expiry.js';
import { loadMemory } from '../../state/memory.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption, plainOption } from '../options.js';

interface Flags {
  rule?: string;
  yes?: boolean;
  dryRun?: boolean;
  plain?: boolean;
  json?: boolean;
}

export const examples = ['trash list', 'trash empty --rule old-orphans', 'trash empty --yes'];

export function define(command: Command, cli: Cli): void {
  command
    .command('list', { isDefault: true })
    .description('list what is in the trash, and until when')
    .option('--rule <name>', 'only what this rule put there')
    .addOption(plainOption())
    .addOption(jsonOption())
    .action((flags: Flags) => list(flags, cli));
  command
    .command('empty')
    .description('delete what is in the trash for good')
    .option('--rule <name>', 'only what this rule put there')
    .option('-y, --yes', 'do not ask for confirmation')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((flags: Flags) => empty(flags, cli));
}

const entriesIn = (trash: TrashIndex, { rule }: Flags): TrashEntry[] =>
  trash.entries().filter((entry) => entry.rule === (rule ?? entry.rule));
const amountOf = (entries: readonly { bytes: number }[]): string =>
  `${count(entries.length, 'entry', 'entries')}, ${formatBytes(sumBy(entries, ({ bytes }) => bytes))}`;

function list(flags: Flags, cli: Cli): void {
  const { terminal } = cli;
  const { trashFor } = cli.context().policy.safety;
  const entries = entriesIn(loadMemory(cli.places, Date.now()).trash, flags).map(
    ({ run, time, action, rule, session, bytes, paths, folder }): TrashListEntry => ({
      run,
      time,
      expires: new Date(Date.parse(time) + trashFor).toISOString(),
      action,
      rule,
      session: session?.id ?? null,
      profile: session?.profile ?? null,
      project: session?.project ?? null,
      bytes,
      paths: paths.map(({ from }) => from),
      folder,
    }),
  );
  if (flags.json) terminal.printJson(entries);
  else if (entries.length === 0) terminal.print(['The trash is empty.']);
  else
    terminal.print([
      ...table(columnsFor(terminal.style), entries, { plain: flags.plain, keepEnd: true }, terminal.style),
      `${amountOf(entries)}.`,
    ]);
}

function columnsFor(style: Style): Column<TrashListEntry>[] {
  const origin = ({ session, project, paths }: TrashListEntry): string =>
    session === null
      ? `${showPath(paths[0], style)}${paths.length > 1 ? ` and ${paths.length - 1} more` : ''}`
      : showPath(project, style);
  return [
    { head: 'RUN', right: true, cell: ({ run }) => run },
    { head: 'KEPT UNTIL', cell: ({ expires }) => formatDay(Date.parse(expires)) },
    { head: 'BY', expendable: 2, cell: ({ rule, action }) => rule ?? action },
    { head: 'SESSION ID', cell: ({ session }) => session ?? '', brief: ({ session }) => shortId(session ?? '') },
    { head: 'SIZE', right: true, expendable: 1, cell: ({ bytes }) => formatBytes(bytes) },
    { head: 'FROM', cell: origin },
  ];
}

async function empty(flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  const context = cli.context();
  const surveyed = await survey(context);
  const actions = entriesIn(surveyed.inventory.trash, flags).map((entry) => emptyingOf(entry, 'emptied by hand'));
  const prepared = { work: { actions, notices: [] }, survey: surveyed, execution: undefined };
  if (actions.length === 0 || flags.dryRun) {
    finish(cli, prepared, {
      json: flags.json,
      lines: [actions.length === 0 ? 'There is nothing to empty.' : `Would delete ${amountOf(actions)}, for good.`],
    });
    return;
  }
  if (!flags.yes && !terminal.isInteractive)
    throw new UserError('this cannot be undone, and there is no terminal to confirm on: pass --yes');
  if (!flags.yes && !(await terminal.confirm(`Delete ${amountOf(actions)}, for good?`))) return;
  const changed = await carryOut(cli.stoppable(context), 'trash empty', prepared);
  const { done, freedBytes } = totalsOf(changed);
  finish(cli, changed, {
    json: flags.json,
    lines: [`Deleted ${count(done, 'entry', 'entries')}, ${formatBytes(freedBytes)}.`],
  });
}
