import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { carryOut, recoverFirst } from '../../engine/change.js';
import { checkAgainstMachine, survey } from '../../engine/survey.js';
import { verdictsOf } from '../../engine/verdicts.js';
import { groupBy, sumBy, unique } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import type { Notice } from '../../model/plan.js';
import { bytesOf, newestFirst, type Session, shortId } from '../../model/session.js';
import { pathsIn } from '../../model/step.js';
import { count, formatBytes } from '../../model/units.js';
import { isStartedIn, requireNamed, requireProfile } from '../../planner/commands/find-session.js';
import { planRemovals, type Removals, type Spared } from '../../planner/commands/removal.js';
import { someIds } from '../../planner/notices.js';
import { removalSummary } from '../../report/removal.js';
import { type SessionRow, sessionTable } from '../../report/session-tables.js';
import { clean, showPath, type Style } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { isConfirmed } from '../confirm.js';
import { finish, NO_CHANGE } from '../finish.js';
import { collect, dryRunOption, jsonOption, plainOption } from '../options.js';
import { parseSelection } from '../pick-rows.js';

interface Flags {
  profile?: string;
  under?: boolean;
  session?: string[];
  all?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  permanent?: boolean;
  ignorePolicy?: boolean;
  plain?: boolean;
  json?: boolean;
}

const NOTHING_REMOVED = 'Nothing was removed.';

export const examples = [
  'clear',
  'clear ~/code/shop --all --dry-run',
  'clear ~/code/shop -s 3f2a9c1b --permanent --yes',
];

export function define(command: Command, cli: Cli): void {
  command
    .argument('[path]', "the project's folder, even if it is gone", '.')
    .option('-p, --profile <name>', 'only this profile')
    .option('-r, --under', 'also sessions started in folders below it')
    .option('-s, --session <id>', 'pick this id, start of one or name; may be repeated', collect)
    .option('-a, --all', 'pick every session listed')
    .addOption(dryRunOption())
    .option('-y, --yes', 'do not ask for confirmation')
    .option('--permanent', 'skip the trash, and delete copies in the vault and the trash too')
    .option('--ignore-policy', 'also remove what a retain rule protects')
    .addOption(plainOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => run(cli.path(path), flags, cli));
}

async function run(path: string, flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  const { permanent = false, ignorePolicy = false, json } = flags;
  const tell = (lines: string[]): void => (json ? terminal.warn(lines) : terminal.print(lines));
  const context = cli.context();
  const recovered = flags.dryRun ? [] : await recoverFirst(context);
  const surveyed = await survey(context);
  if (!ignorePolicy) checkAgainstMachine(surveyed);
  const listed = sessionsOf(path, flags, surveyed.inventory);
  const verdicts = ignorePolicy ? undefined : await verdictsOf(listed, surveyed, context);
  const rows = listed.map((session) => ({ session, verdict: verdicts?.get(session.key) }));
  tell(listing(rows, path, flags, terminal.style));

  const picked = await pick(listed, flags, cli);
  const choices = picked.map((session) => ({ session, reason: 'picked by hand' }));
  const work = planRemovals({ choices, picked: true, permanent, ignorePolicy }, surveyed);
  work.notices.unshift(...recovered, ...sparedNotices(work.spared));
  const prepared = { work, survey: surveyed, execution: undefined };
  if (work.actions.length === 0) {
    finish(cli, prepared, { json, lines: listed.length > 0 ? ['', NOTHING_REMOVED] : [] });
    return;
  }

  tell(fileLines(work, permanent, terminal.style));
  const question = permanent ? 'This cannot be undone. Delete them?' : 'Move them to the trash?';
  if (flags.dryRun) finish(cli, prepared, { json, lines: [] });
  else if (await isConfirmed(question, flags, cli)) {
    const changed = await carryOut(cli.stoppable(context), 'clear', prepared);
    finish(cli, changed, { json, lines: removalSummary(changed, context.policy) });
  } else finish(cli, NO_CHANGE, { json, lines: [NOTHING_REMOVED] });
}

function sessionsOf(path: string, { profile: name, under }: Flags, inventory: Inventory): Session[] {
  const profile = name === undefined ? undefined : requireProfile(inventory, name).name;
  const folder = inventory.probes.resolveProject(path);
  const found = inventory.sessions.filter((session) => isStartedIn(session, folder, under));
  if (found.length === 0 && !existsSync(path)) {
    throw new UserError(`${path} does not exist, and no session was started there`);
  }
  return found.filter((session) => session.profile === (profile ?? session.profile)).sort(newestFirst);
}

function listing(rows: readonly SessionRow[], folder: string, flags: Flags, style: Style): string[] {
  const listed = rows.map(({ session }) => session);
  const { plain, profile, under = false } = flags;
  if (listed.length === 0) {
    const whose = profile === undefined ? '' : ` of ${clean(profile)}`;
    return [`No session${whose} was started in ${showPath(folder, style)}${under ? ' or below it' : ''}.`];
  }
  const profiles = count(unique(listed.map(({ profile }) => profile)).length, 'profile');
  return [
    `${count(listed.length, 'session')} of ${showPath(folder, style)}: ${formatBytes(sumBy(listed, bytesOf))} in ${profiles}`,
    ...sessionTable(rows, { plain, profiles: true, sizes: true, folders: under }, style),
  ];
}

async function pick(
  listed: readonly Session[],
  { all, session: words, dryRun }: Flags,
  { terminal }: Cli,
): Promise<readonly Session[]> {
  if (words) return unique(words.flatMap((word) => requireNamed(listed, word, ' of this project')));
  if (all || listed.length === 0 || (dryRun && !terminal.isInteractive)) return listed;
  if (!terminal.isInteractive) throw new UserError('there is no terminal to ask on: pick with --session ID or --all');
  terminal.warn(['', 'Which should go? A number (2), several (1,3,5-7) or "all".', 'Enter alone cancels.']);
  for (;;) {
    try {
      return parseSelection(await terminal.ask('> '), listed.length).flatMap((at) => listed[at] ?? []);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      terminal.warn([clean(error.message)]);
    }
  }
}

function sparedNotices(spared: readonly Spared[]): Notice[] {
  return [...groupBy(spared, ({ session, reason }) => `${session.profile} ${reason}`).values()].map((group) => {
    const [{ session, cause, reason }] = group;
    const { id, profile } = session;
    const way = cause === 'retained' ? ' Pass --ignore-policy to remove it anyway.' : '';
    if (group.length === 1)
      return {
        kind: 'conflict',
        session: id,
        profile,
        message: `${shortId(id)} stays in ${profile}: ${reason}.${way}`,
      };
    const ids = someIds(group.map((it) => it.session));
    return {
      kind: 'conflict',
      profile,
      message: `Each of ${group.length} (${ids}) stays in ${profile}: ${reason}.${way}`,
    };
  });
}

function fileLines({ actions, going }: Removals, permanent: boolean, style: Style): string[] {
  const { bold, dim } = style.colors;
  const size = formatBytes(sumBy(actions, ({ bytes }) => bytes));
  const fate = permanent ? 'to be deleted for good' : 'to go to the trash';
  return [
    '',
    bold(`${count(going.length, 'session')}, ${size}, ${fate}:`),
    // The sessions' actions come first, in their order; then those of their copies in the trash.
    ...actions.flatMap(({ session, bytes, steps }, at) => {
      const picked = going[at]?.session;
      const place = picked ? `${clean(picked.profile)}, ${count(picked.turns, 'turn')}` : 'in the trash';
      return [
        `  ${session?.id ?? ''}  ${place}, ${formatBytes(bytes)}`,
        ...pathsIn(steps).map((path) => dim(`    ${showPath(path, style)}`)),
      ];
    }),
    '',
  ];
}
