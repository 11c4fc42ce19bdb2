import { type Command, Option } from 'commander';
import { change } from '../../engine/change.js';
import { Refusal, UserError } from '../../model/errors.js';
import type { Inventory, Profile } from '../../model/inventory.js';
import { shellQuote } from '../../model/paths.js';
import { newestFirst, type Session } from '../../model/session.js';
import { count } from '../../model/units.js';
import { clean, showPath, type Style } from '../../report/style.js';
import { type Handoff, type HandoffRequest, planHandoff } from '../../rules/manual/handoff.js';
import { findNamed, isStartedIn, requireNamed, requireProfile } from '../../rules/manual/naming.js';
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
    .addOption(
      new Option('--move', 'retire the source afterwards (the default, unless CLAUDE_HANDOFF_COPY=1)').conflicts(
        'copy',
      ),
    )
    .option('--copy', 'leave the source in place')
    .addOption(dryRunOption())
    .addOption(jsonOption())
    .action(async (targetName: string, word: string | undefined, flags: Flags) => {
      const { dryRun = false, json } = flags;
      const changed = await change(
        cli.stoppable(cli.context()),
        { command: 'handoff', dryRun, thorough: true },
        (surveyed) => {
          const request = requestOf(targetName, word, flags, surveyed.inventory, cli);
          return { ...planHandoff(request, surveyed), request };
        },
      );
      const { work, execution } = changed;
      const isWhole = execution?.results.every(({ outcome }) => outcome === 'done') ?? true;
      const lines = isWhole ? describe(work, work.request, dryRun, cli.terminal.style) : [];
      finish(cli, changed, { json, lines, resume: isWhole && !dryRun ? resumeCommand(work.request, cli) : undefined });
    });
}

function requestOf(
  targetName: string,
  word: string | undefined,
  flags: Flags,
  inventory: Inventory,
  cli: Cli,
): HandoffRequest & { into: Profile } {
  const source = requireProfile(inventory, flags.source);
  const target = requireProfile(inventory, targetName);
  const into = inventory.profiles.find(({ name }) => name === targetName) ?? target;
  const sourceName = flags.source ?? inventory.profiles.find(({ active }) => active)?.name;
  if (targetName === sourceName)
    throw new UserError(`${targetName} is the source already: name another profile, or another source with -s`);
  if (target === source)
    throw new Refusal(
      `${targetName} and ${sourceName ?? ''} share one projects folder, so it can be resumed in either as it is`,
    );
  if (target.availability !== 'online') throw new Refusal(`the profile ${targetName} (${target.path}) is offline`);
  const copiesByDefault = /^(?:1|true|yes|on)$/i.test(cli.env.CLAUDE_HANDOFF_COPY ?? '');
  return {
    session: pick(
      word,
      flags,
      inventory.sessions.filter(({ profile }) => profile === source.name),
      source,
      inventory.probes.resolveProject(cli.path(flags.dir ?? '.')),
    ),
    target,
    into,
    mode: flags.copy || (copiesByDefault && !flags.move) ? 'copy' : 'move',
    force: flags.force === true,
    memory: flags.forceMemory ? 'replace' : flags.withMemory ? 'merge' : 'leave',
  };
}

function pick(
  word: string | undefined,
  { dir }: Flags,
  sessions: readonly Session[],
  source: Profile,
  folder: string,
): Session {
  const here = sessions.filter((session) => isStartedIn(session, folder)).sort(newestFirst);
  const [found] = word === undefined ? here.filter(({ standing }) => standing === 'present') : findNamed(here, word);
  if (found) return found;
  if (word !== undefined) return requireNamed(dir === undefined ? sessions : here, word, ` in ${source.name}`)[0];
  throw new UserError(`${source.name} has no session that was started in ${folder}`);
}

function describe(
  handoff: Handoff,
  { session, target, mode }: HandoffRequest,
  dryRun: boolean,
  style: Style,
): string[] {
  const { transcript, targetTurns = 0, sideFiles, memory, actions } = handoff;
  const [from, to] = [clean(session.profile), clean(target.name)];
  if (actions.length === 0) return [`${to} has all of ${session.id} already: nothing to do.`];
  const verb = dryRun ? `Would ${mode}` : mode === 'move' ? 'Moved' : 'Copied';
  const transcripts: Record<Handoff['transcript'], string> = {
    copied: count(session.turns, 'turn'),
    updated: `updated, ${count(targetTurns, 'turn')} -> ${session.turns}`,
    identical: `identical in ${to} already`,
    replaced: `replaces one of ${count(targetTurns, 'turn')}, which is kept as .jsonl.bak`,
  };
  const differing = `, ${sideFiles.kept} kept as ${to} has them; those stay in ${from} too`;
  const changes = {
    copied: 'copied',
    same: 'already there',
    beside: 'differs, kept beside it as',
    combined: 'combined',
    removed: 'to the trash',
  };
  return [
    style.colors.bold(`${verb} ${session.id} from ${from} to ${to}`),
    `  project:     ${showPath(session.project, style)}`,
    `  transcript:  ${transcripts[transcript]}`,
    ...(sideFiles.copied + sideFiles.kept > 0
      ? [`  side files:  ${sideFiles.copied} copied${sideFiles.kept > 0 ? differing : ''}`]
      : []),
    ...memory.map(({ name, change: what, as = '' }) =>
      clean(`  memory:      ${name}: ${changes[what]} ${as}`).trimEnd(),
    ),
    ...(mode === 'move'
      ? [`  in ${from}, the transcript ${dryRun ? 'would be' : 'is'} retired as ${session.id}.jsonl.bak`]
      : []),
  ];
}

/** With CLAUDE_CONFIG_DIR set to ~/.claude, the client would look for its sign-in in another file. */
function resumeCommand({ session, into }: HandoffRequest & { into: Profile }, { places }: Cli): string {
  const { cwd, directory, id } = session;
  const profile =
    into.path === `${places.home}/.claude`
      ? '-u CLAUDE_CONFIG_DIR'
      : `CLAUDE_CONFIG_DIR=${clean(shellQuote(into.path))}`;
  // An id resumes from any folder, so one that cannot be printed is left out.
  const folder =
    directory === 'present' && cwd !== undefined && !cwd.includes('/.claude/worktrees/') && clean(cwd) === cwd
      ? `cd ${shellQuote(cwd)} && `
      : '';
  return `${folder}env ${profile} claude --resume ${id}`;
}
