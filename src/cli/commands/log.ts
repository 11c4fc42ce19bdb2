import type { Command } from 'commander';
import { log, type LogOptions } from '../../engine/commands/log.js';
import { logOutput, runLines } from '../../report/log.js';
import { toJson } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { jsonOption, type OutputFlags, parseLimit } from '../options.js';

const DEFAULT_RUNS = 10;

type Flags = LogOptions & OutputFlags;

export const examples = [
  'log',
  'log --session 3f2a9c1b',
  'log --rule old-orphans --since 30d',
  'log --run 12 --verbose',
];

export function define(command: Command, cli: Cli): void {
  command
    .option('--run <number>', 'only this run')
    .option('--session <id>', 'only this session: an id, the start of one, or a name')
    .option('--rule <name>', 'only this rule')
    .option('--since <time>', 'from a date, or from a time ago such as 7d')
    .option('--until <time>', 'up to a date, or up to a time ago')
    .option(
      '-n, --limit <runs>',
      `only the newest runs (${DEFAULT_RUNS}, or all with a filter or --json); 0 for all`,
      parseLimit,
    )
    .option('-v, --verbose', 'list paths, routine work and the runs that did nothing else')
    .addOption(jsonOption())
    .action((flags: Flags) => run(flags, cli));
}

async function run(flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  const { session, rule, since, until, json, verbose = session !== undefined } = flags;
  const isFiltered = (session ?? rule ?? since ?? until) !== undefined;
  const limit = flags.limit ?? (isFiltered || json ? Infinity : DEFAULT_RUNS);
  const abridged = !verbose && !json && (flags.run ?? rule) === undefined;
  const { runs, isEmpty } = await log(cli.places, { ...flags, limit, withoutRoutine: abridged }, () => cli.context());

  let shown = 0;
  function* pieces(): Generator<string> {
    for (const logged of runs) {
      if (json) yield `${logged.actions.map((action) => toJson(logOutput(logged, action))).join('\n')}\n`;
      else yield `${shown++ > 0 ? '\n' : ''}${runLines(logged, { verbose, abridged }, terminal.style).join('\n')}\n`;
    }
  }
  await terminal.stream(pieces());
  if (shown > 0 || json) return;
  if (isEmpty) terminal.warn(['No run has changed anything yet.']);
  else terminal.warn([`Nothing in the log matches.${abridged ? ' -v adds the runs that did only routine work.' : ''}`]);
}
