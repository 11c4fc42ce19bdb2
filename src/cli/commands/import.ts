import { type Command, InvalidArgumentError } from 'commander';
import { importSessions } from '../../engine/commands/import.js';
import { UserError } from '../../model/errors.js';
import { importLines } from '../../report/import.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { saveMemory } from '../limit-heap.js';
import { type ChangeFlags, dryRunOption, jsonOption } from '../options.js';

type Pair = readonly [from: string, to: string];

export const examples = ['import /mnt/old-laptop/home/pat --dry-run', 'import sessions.tgz --map /srv/code=~/code'];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<source>', 'a home, a profile, a vault, a backup or a bundle; - is standard input')
    .option('-p, --profile <name>', 'put everything in this profile, not in those of the same names')
    .option('--map <old=new>', "a folder of the source's machine, and where it is here; may be repeated", collectPair)
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (typed: string, { map = [], ...flags }: ChangeFlags & { profile?: string; map?: Pair[] }) => {
      if (typed === '-' && process.stdin.isTTY)
        throw new UserError('pipe a bundle into this, or name a file or a folder');
      saveMemory();
      const routes = map.map(([from, to]) => ({
        from: from.startsWith('~') ? cli.path(from) : from,
        to: cli.path(to),
      }));
      const source = typed === '-' ? process.stdin : cli.path(typed);
      const changed = await importSessions(cli.stoppable(), source, { ...flags, map: routes });
      finish(cli, changed, { json: flags.json, lines: importLines(changed, cli.terminal.style) });
    });
}

function collectPair(text: string, earlier: readonly Pair[] = []): Pair[] {
  const [, from, to] = /^((?:[/~\\]|[A-Za-z]:).*?)=(.+)$/s.exec(text) ?? [];
  if (from === undefined || to === undefined)
    throw new InvalidArgumentError('Write OLD=NEW, with the whole path of OLD.');
  return [...earlier, [from, to]];
}
