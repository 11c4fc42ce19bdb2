import { type Command, Option } from 'commander';
import { change } from '../../engine/change.js';
import { unique } from '../../model/collections.js';
import { Refusal, UserError } from '../../model/errors.js';
import { type Inventory, type Profile, profileNamed } from '../../model/inventory.js';
import { newestFirst, type Session } from '../../model/session.js';
import { findNamed, isStartedIn, requireNamed, requireProfile } from '../../planner/commands/find-session.js';
import { type HandoffRequest, planHandoff } from '../../planner/commands/handoff.js';
import { handoffLines, resumeCommand, wentThrough } from '../../report/handoff.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { dryRunOption, jsonOption } from '../options.js';

interface Flags {
  source?: string;
  dir?: string;
  withMemory?: boolean;
  forceMemory?: boolean;
  dryRun?: boolean;
  force?: boolean;
  move?: boolean;
  copy?: boolean;
  json?: boolean;
}

export const examples = [
  'handoff work',
  'handoff work 3f2a9c1b --copy',
  'handoff personal -s work --with-memory --dry-run',
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('<target>', 'the profile that gets it')
    .argument('[session]', "an id, the start of one, or a name; else the folder's newest session")
    .option('-s, --source <profile>', 'take it from this profile, not the active one')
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

async function run(targetName: string, word: string | undefined, flags: Flags, cli: Cli): Promise<void> {
  const { dryRun = false, json } = flags;
  const context = cli.stoppable(cli.context());
  const options = { command: 'handoff', dryRun, thorough: true, secrets: false };
  const changed = await change(context, options, (surveyed) => {
    const { source, target } = routeOf(flags.source, targetName, surveyed.inventory);
    const session = pick(word, source, flags.dir, surveyed.inventory, cli);
    return planHandoff({ session, target, ...mannerOf(flags, cli) }, surveyed);
  });
  if (!wentThrough('handoff', changed)) {
    finish(cli, changed, { json, lines: [] });
    return;
  }
  // The profile as it was named: one that shares another's projects still has its own sign-in.
  const named = profileNamed(changed.survey.inventory, targetName);
  const resume = dryRun ? undefined : resumeCommand(changed.work.request.session, named, cli.places);
  finish(cli, changed, { json, lines: handoffLines(changed, cli.terminal.style), resume });
}

function routeOf(from: string | undefined, to: string, inventory: Inventory): Record<'source' | 'target', Profile> {
  const [source, target] = [requireProfile(inventory, from), requireProfile(inventory, to)];
  const sourceName = from ?? inventory.profiles.find(({ active }) => active)?.name ?? source.name;
  if (to === sourceName) throw new UserError(`${to} is the source: name another target, or another source with -s`);
  if (target === source) {
    throw new Refusal(`${to} and ${sourceName} share one projects folder, so either can resume the session as it is`);
  }
  if (target.availability !== 'online') throw new Refusal(`the profile ${to} (${target.path}) is offline`);
  return { source, target };
}

function mannerOf(flags: Flags, { env }: Cli): Pick<HandoffRequest, 'mode' | 'force' | 'memory'> {
  const copiesByDefault = /^(?:1|true|yes|on)$/i.test(env.CLAUDE_HANDOFF_COPY ?? '');
  return {
    mode: flags.copy || (copiesByDefault && !flags.move) ? 'copy' : 'move',
    force: flags.force === true,
    memory: flags.forceMemory ? 'replace' : flags.withMemory ? 'merge' : 'leave',
  };
}

/** Without `dir`, a session that is named is looked for in the current folder first, and then in every other. */
function pick(
  word: string | undefined,
  source: Profile,
  dir: string | undefined,
  inventory: Inventory,
  cli: Cli,
): Session {
  const folder = inventory.probes.resolveProject(cli.path(dir ?? '.'));
  const sessions = inventory.sessions.filter(({ profile }) => profile === source.name).sort(newestFirst);
  const here = sessions.filter((session) => isStartedIn(session, folder));
  if (word === undefined) {
    // One that has vanished counts, or an older one would silently go in its place.
    const newest = here.find(({ standing, purged }) => standing !== 'archived' && !purged);
    if (!newest) throw new UserError(`${source.name} has no session that was started in ${folder}`);
    return newest;
  }
  if (dir !== undefined) return requireNamed(here, word, ` of ${folder} in ${source.name}`)[0];
  const found = findNamed(here, word)[0] ?? findNamed(sessions, word)[0];
  if (found) return found;
  const holders = unique(requireNamed(inventory.sessions, word).map(({ profile }) => profile));
  throw new UserError(`"${word}" is not in ${source.name} but in ${holders.join(' and ')}: -s names the source`);
}
