import { type Command, Option } from 'commander';
import { handoff, type HandoffOptions } from '../../engine/commands/handoff.js';
import { handoffLines, resumeCommand, wentThrough } from '../../report/handoff.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

type Flags = Partial<HandoffOptions & Record<'withMemory' | 'forceMemory' | 'move' | 'copy' | 'json', boolean>>;

export const examples = [
  'handoff work',
  'handoff work 3f2a9c1b --copy',
  'handoff personal -s work --with-memory --dry-run',
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<target>', 'the profile that gets it')
    .argument('[session]', "an id, the start of one, or a name; else the folder's newest conversation")
    .option('-s, --source <profile>', 'take it from this profile, not the active one or the one that has it')
    .option('-d, --dir <folder>', "look among this folder's sessions, not the current one's")
    .option('-m, --with-memory', "also merge the project's memory into the target's")
    .option('--force-memory', "replace the target's memory of the project; the old one goes to the trash")
    .option('-f, --force', 'replace a copy that has work of its own; it is kept as .jsonl.bak')
    .addOption(new Option('--move', 'retire the source (the default, unless CLAUDE_HANDOFF_COPY=1)').conflicts('copy'))
    .option('--copy', 'leave the source in place')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action((target: string, word: string | undefined, flags: Flags) => run(target, word, flags, cli));
}

async function run(target: string, session: string | undefined, flags: Flags, cli: Cli): Promise<void> {
  const copiesByDefault = /^(?:1|true|yes|on)$/i.test(cli.env.CLAUDE_HANDOFF_COPY ?? '');
  const changed = await handoff(cli.stoppable(), {
    ...flags,
    target,
    session,
    dir: cli.path(flags.dir ?? '.'),
    onlyInDir: flags.dir !== undefined,
    mode: flags.copy || (copiesByDefault && !flags.move) ? 'copy' : 'move',
    memory: flags.forceMemory ? 'replace' : flags.withMemory ? 'merge' : 'leave',
  });
  const hasArrived = wentThrough('handoff', changed);
  const resume = hasArrived && !flags.dryRun ? resumeCommand(changed.start) : undefined;
  finish(cli, changed, {
    json: flags.json,
    lines: hasArrived ? handoffLines(changed, cli.terminal.style) : [],
    resume,
  });
}
