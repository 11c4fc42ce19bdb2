import { type Command, Option } from 'commander';
import { emptyingOf } from '../../actions/expire-trash.js';
import { carryOut, recoverFirst } from '../../engine/change.js';
import { olderTextDropWork } from '../../engine/older-text.js';
import { type Survey, survey } from '../../engine/survey.js';
import { trashedSessions, withNames } from '../../engine/trashed.js';
import { sumBy } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import type { Work } from '../../model/plan.js';
import type { TrashEntry } from '../../model/trash.js';
import { count, formatBytes } from '../../model/units.js';
import { findNamed } from '../../planner/commands/find-session.js';
import { effectiveActions } from '../../report/change.js';
import { expiryNote, trashListEntry, trashTable } from '../../report/trash.js';
import { loadSavedState } from '../../state/saved-state.js';
import type { Cli } from '../cli.js';
import { isConfirmed } from '../confirm.js';
import { finish, NO_CHANGE } from '../finish.js';
import { dryRunOption, jsonOption, plainOption } from '../options.js';

interface Flags {
  rule?: string;
  session?: string;
  olderText?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  plain?: boolean;
  json?: boolean;
}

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
        'with --session: delete instead the text that the vault kept from before an edit',
      ).conflicts('rule'),
    )
    .option('-y, --yes', 'do not ask for confirmation')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((flags: Flags) => empty(flags, cli));
}

function ofRule(entries: readonly TrashEntry[], { rule }: Flags): TrashEntry[] {
  return entries.filter((entry) => entry.rule === (rule ?? entry.rule));
}

function ofSession(inventory: Inventory, { session: word }: Flags): readonly TrashEntry[] {
  const entries = inventory.trash.entries();
  if (word === undefined) return entries;
  const refs = entries.flatMap(({ session }) => session ?? []);
  const ids = new Set(refs.map(({ id }) => id));
  // An entry holds no name, and may hold only the side files of a session that lives on.
  const named = [
    ...inventory.sessions.filter(({ id }) => ids.has(id)),
    ...withNames(trashedSessions(inventory), [word]),
  ];
  const [found] = findNamed([...named, ...refs], word);
  return found ? entries.filter(({ session }) => session?.id === found.id) : [];
}

function amountOf(entries: readonly { bytes: number }[]): string {
  return `${count(entries.length, 'entry', 'entries')}, ${formatBytes(sumBy(entries, ({ bytes }) => bytes))}`;
}

function nothingFor({ rule, session }: Flags): string[] {
  return [(rule ?? session) === undefined ? 'The trash is empty.' : 'Nothing in the trash matches.'];
}

async function list(flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  const context = cli.context();
  const entries =
    flags.session === undefined
      ? loadSavedState(cli.places, Date.now()).trash.entries()
      : ofSession((await survey(context, { secrets: false })).inventory, flags);
  const rows = ofRule(entries, flags).map((entry) => trashListEntry(entry, context.policy.safety));
  if (flags.json) terminal.printJson(rows);
  else if (rows.length === 0) terminal.print(nothingFor(flags));
  else
    terminal.print([
      ...trashTable(rows, flags.plain, terminal.style),
      `${amountOf(rows)}.`,
      ...expiryNote(context.policy),
    ]);
}

function emptyingWork(flags: Flags, surveyed: Survey): Work {
  if (!flags.olderText) {
    const entries = ofRule(ofSession(surveyed.inventory, flags), flags);
    return { actions: entries.map((entry) => emptyingOf(entry, 'emptied by hand')), notices: [] };
  }
  if (flags.session === undefined) throw new UserError('--older-text works only with --session');
  return olderTextDropWork(flags.session, surveyed);
}

async function empty(flags: Flags, cli: Cli): Promise<void> {
  const { json } = flags;
  const context = cli.context();
  const notices = flags.dryRun ? [] : await recoverFirst(context);
  const surveyed = await survey(context, { secrets: false });
  const { actions, notices: remarks } = emptyingWork(flags, surveyed);
  const prepared = { work: { actions, notices: [...notices, ...remarks] }, survey: surveyed, execution: undefined };
  const what = (some: readonly { bytes: number }[]): string =>
    flags.olderText ? `${formatBytes(sumBy(some, ({ bytes }) => bytes))} of older text` : amountOf(some);
  if (actions.length === 0) finish(cli, prepared, { json, lines: nothingFor(flags) });
  else if (flags.dryRun) finish(cli, prepared, { json, lines: [`Would delete ${what(actions)}, for good.`] });
  else if (await isConfirmed(`This cannot be undone. Delete ${what(actions)}?`, flags, cli)) {
    const changed = await carryOut(cli.stoppable(context), 'trash empty', prepared);
    finish(cli, changed, { json, lines: [`Deleted ${what(effectiveActions(changed))}.`] });
  } else finish(cli, NO_CHANGE, { json, lines: ['Nothing was deleted.'] });
}
