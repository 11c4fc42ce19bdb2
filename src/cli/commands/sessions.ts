import { type Command, Option } from 'commander';
import { ORDERS, sessions, type SessionsOptions } from '../../engine/commands/sessions.js';
import { noSessionLines, unsearchedLines } from '../../report/no-sessions.js';
import { sessionEntry, sessionTable, sessionTableNotes } from '../../report/session-tables.js';
import type { Cli } from '../cli.js';
import { collect, jsonOption, originOption, type OutputFlags, parseLimit, plainOption } from '../options.js';

const DEFAULT_LIMIT = 20;

type Flags = Omit<SessionsOptions, 'limit'> &
  OutputFlags & { grep?: string[]; all?: boolean; limit?: number | true; full?: boolean };

export const examples = [
  'sessions',
  'sessions -A -a --full',
  'sessions -A -a --grep "rate limit"',
  'sessions -a -g keychain -g "macos|darwin" --since 30d',
  'sessions -a --sort size -n 5',
];

export function define(command: Command, cli: Cli): void {
  command
    .option('-a, --all', 'every project, not only the current folder')
    .option('-A, --all-profiles', 'every profile, not only the active one')
    .option('-p, --profile <name>', 'this profile')
    .option('-d, --dir <folder>', 'this folder, not the current one')
    .option(
      '-n, --limit [rows]',
      `at most this many rows (${DEFAULT_LIMIT}, or all with --json); alone, no limit`,
      parseLimit,
    )
    .option('-f, --full', 'wrap long summaries')
    .option(
      '-g, --grep <pattern>',
      'only sessions in which this regular expression was said, in any letter case; given twice, both',
      collect,
    )
    .option('--tools', 'with --grep: also search tool calls, tool results and subagents')
    .option('--verdicts', 'also show what the policy decides for each, which takes longer')
    .option('--since <time>', 'only sessions last active from a date, or from a time ago such as 7d')
    .option('--until <time>', 'only sessions last active up to a date, or up to a time ago')
    .option('--branch <glob>', 'only sessions last on this git branch')
    .addOption(originOption())
    .addOption(new Option('--sort <order>', 'the order of the rows').choices(Object.keys(ORDERS)).default('newest'))
    .addOption(plainOption())
    .addOption(jsonOption())
    .action((flags: Flags) => run(flags, cli));
}

async function run(flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  const { plain, json, all: folders = false, allProfiles: profiles = false } = flags;
  const dir = folders && flags.dir === undefined ? undefined : cli.path(flags.dir ?? '.');
  // A script that gets only some of the rows would not know it, so JSON has no limit of its own.
  const limit = flags.limit === true ? Infinity : (flags.limit ?? (json ? Infinity : DEFAULT_LIMIT));
  const verdicts = flags.verdicts ?? json ?? false;
  const list = await sessions(cli.context(), { ...flags, dir, limit, verdicts });
  const { rows, found } = list;
  if (json) terminal.printJson(rows.map(sessionEntry));
  else if (rows.length === 0) terminal.warn(noSessionLines({ ...flags, folder: dir }, terminal.errorStyle));
  else {
    const sizes = flags.sort === 'size';
    const wrap = flags.full ? (await import('../../report/wrap.js')).wrap : undefined;
    terminal.print(sessionTable(rows, { plain, wrap, profiles, folders, sizes }, terminal.style));
    terminal.warn(sessionTableNotes(rows, found, terminal.errorStyle));
  }
  if (flags.grep) terminal.warn(unsearchedLines(list, terminal.errorStyle));
}
