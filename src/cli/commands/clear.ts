import type { Command } from 'commander';
import { carryOut } from '../../engine/changing/change.js';
import { type ClearOptions, proposeClear } from '../../engine/commands/clear.js';
import type { ListedSession } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import type { Session } from '../../model/session.js';
import { clearFileLines, clearListing } from '../../report/clear.js';
import { NOTHING_REMOVED, removalSummary } from '../../report/removal.js';
import type { Cli } from '../cli.js';
import { finish, NO_CHANGE } from '../finish.js';
import { collect, dryRunOption, jsonOption, type OutputFlags, plainOption } from '../options.js';
import { parseSelection } from '../pick-rows.js';

type Flags = Omit<ClearOptions, 'path' | 'pick'> & OutputFlags & { yes?: boolean };

export const examples = ['clear', 'clear ~/code/shop --all --dry-run', 'clear 3f2a9c1b --permanent --yes'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[path]', "the project's folder, even if it is gone; or a session's id or name")
    .option('-p, --profile <name>', 'only this profile')
    .option('-r, --under', 'also sessions started in folders below it')
    .option('-s, --session <id>', 'this id, start of one or name, from any folder; may be repeated', collect)
    .option('-a, --all', 'pick every session listed')
    .addOption(dryRunOption())
    .option('-y, --yes', 'do not ask for confirmation')
    .option('--permanent', 'skip the trash, and delete its typed prompts, pastes and other leftovers too')
    .option('--ignore-policy', 'also remove what is retained')
    .addOption(plainOption())
    .addOption(jsonOption())
    .action((argument: string | undefined, flags: Flags) => run(argument, flags, cli));
}

async function run(argument: string | undefined, flags: Flags, cli: Cli): Promise<void> {
  const path = cli.path(argument ?? '.');
  const { terminal } = cli;
  const { permanent = false, json } = flags;
  const tell = (lines: string[]): void => (json ? terminal.warn(lines) : terminal.print(lines));
  const context = cli.context();
  const onListed = (rows: ListedSession[], folder: string | undefined): void =>
    tell(clearListing(rows, folder, flags, terminal.style));
  const proposal = await proposeClear(context, {
    ...flags,
    path,
    argument,
    onListed,
    pick: (rows) => pick(rows, flags, cli),
  });
  if (proposal.work.actions.length === 0) {
    finish(cli, proposal, { json, lines: proposal.work.listed > 0 ? ['', NOTHING_REMOVED] : [] });
    return;
  }

  tell(clearFileLines(proposal.work, permanent, terminal.style));
  const question = permanent ? 'This cannot be undone. Delete them?' : 'Move them to the trash?';
  if (flags.dryRun) finish(cli, proposal, { json, lines: [] });
  else if (await terminal.confirm(question, flags.yes)) {
    const changed = await carryOut(cli.stoppable(context), proposal);
    finish(cli, changed, { json, lines: removalSummary(changed, context.policy, terminal.style) });
  } else finish(cli, NO_CHANGE, { json, lines: [NOTHING_REMOVED] });
}

async function pick(listed: Session[], { dryRun }: Flags, { terminal }: Cli): Promise<Session[]> {
  if (listed.length === 0 || (dryRun && !terminal.isInteractive)) return listed;
  if (!terminal.isInteractive) throw new UserError('there is no terminal to ask on: pick with --session ID or --all');
  terminal.warn(['', 'Which should go? A number (2), several (1,3,5-7) or "all".', 'Enter alone cancels.']);
  const parse = (answer: string): Session[] => parseSelection(answer, listed.length).flatMap((at) => listed[at] ?? []);
  return terminal.askUntilValid(() => terminal.ask('> '), parse);
}
