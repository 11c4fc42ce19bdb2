import type { Command } from 'commander';
import { prune, type PruneOptions } from '../../engine/commands/prune.js';
import { pruneLines } from '../../report/prune.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { jsonOption, originOption, type OutputFlags, parseLimit, plainOption } from '../options.js';

const DEFAULT_ROWS = 20;

type Flags = Omit<PruneOptions, 'dryRun'> & OutputFlags & { limit: number; yes?: boolean; dryRun?: boolean };

export const examples = ['prune', 'prune -o 30 --yes', 'prune --orphaned --traces', 'prune -o 7 --origin headless'];

export function define(command: Command, cli: Cli): void {
  command
    .option(
      '-o, --older-than <days>',
      'sessions older than this, in days or as a duration (90, if no selector is given)',
    )
    .option('--orphaned', "sessions whose project's folder was deleted; with -o, those of either kind")
    .option('--traces', 'files left behind by sessions that are gone')
    .option('-p, --profile <name>', 'only this profile; a backup is pruned only if named')
    .addOption(originOption())
    .option('-n, --limit <rows>', 'list this many rows; 0 for all', parseLimit, DEFAULT_ROWS)
    .option('-y, --yes', 'remove them; without it, only list')
    .option('--dry-run', 'only list, even with --yes')
    .option('--permanent', 'skip the trash, and delete their typed prompts, pastes and other leftovers too')
    .option('--ignore-policy', 'also remove what is retained')
    .addOption(plainOption())
    .addOption(jsonOption())
    .action(async (flags: Flags) => {
      const changed = await prune(cli.stoppable(), { ...flags, dryRun: flags.dryRun ?? !flags.yes });
      finish(cli, changed, {
        json: flags.json,
        lines: flags.json ? [] : pruneLines(changed, flags, cli.terminal.style),
      });
    });
}
