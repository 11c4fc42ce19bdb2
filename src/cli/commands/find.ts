import type { Command } from 'commander';
import { find, type FindOptions } from '../../engine/commands/find.js';
import { afterHitLines, beforeHitLines, foundRow, hitLines, noHitLines } from '../../report/find.js';
import { unsearchedLines } from '../../report/no-sessions.js';
import type { Cli } from '../cli.js';
import { collect, jsonOption, type OutputFlags, parseLimit } from '../options.js';

export const examples = [
  'find flaky login test',
  'find "items[0]" --since 3mo',
  'find --edited go.mod',
  'find postgres --ran "docker compose" -d .',
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[words...]', 'what you remember, in any order')
    .showHelpAfterError('To search for a word that starts with -, put -- before it.')
    .option('--edited <path>', 'only sessions that wrote to this file: the end of its path, or a glob', collect)
    .option('--ran <text>', 'only sessions that ran a shell command with this text', collect)
    .option('--since <time>', 'only sessions last active from a date, or from a time ago such as 7d')
    .option('--until <time>', 'only sessions last active up to a date, or up to a time ago')
    .option('-d, --dir <folder>', "only this folder's sessions")
    .option('-p, --profile <name>', "only this profile's sessions")
    .option('-n, --limit [hits]', 'at most this many (10); alone, no limit', parseLimit)
    .addOption(jsonOption())
    .action((words: string[], flags: Flags) => run(words, flags, cli));
}

type Flags = Omit<FindOptions, 'limit'> & OutputFlags & { limit?: number | true };

async function run(words: string[], flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  const dir = flags.dir === undefined ? undefined : cli.path(flags.dir);
  const found = await find(cli.context(), {
    ...flags,
    words,
    dir,
    limit: flags.limit === true ? Infinity : flags.limit,
  });
  const style = terminal.errorStyle;
  if (flags.json) terminal.printJson(found.hits.map(foundRow));
  else if (found.hits.length === 0) terminal.warn(noHitLines({ ...flags }, words.length > 0, style));
  else {
    terminal.warn(beforeHitLines(found, style));
    terminal.print(hitLines(found.hits, terminal.style));
    terminal.warn(afterHitLines(found, words, style));
  }
  terminal.warn(unsearchedLines(found, style));
}
