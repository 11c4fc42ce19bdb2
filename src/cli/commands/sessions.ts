import { type Command, Option } from 'commander';
import { checkPattern, searchSessions } from '../../engine/search.js';
import { type Survey, survey } from '../../engine/survey.js';
import { verdictsOf } from '../../engine/verdicts.js';
import { compilePattern } from '../../inventory/claude/transcript/search.js';
import { compareText, groupBy } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import type { Verdict } from '../../model/plan.js';
import { bytesOf, newestFirst, type Origin, type Session } from '../../model/session.js';
import { count } from '../../model/units.js';
import { isStartedIn, requireProfile } from '../../planner/commands/find-session.js';
import { sessionEntry, type SessionRow, sessionTable } from '../../report/session-tables.js';
import { matchesText } from '../../rules/matchers/globs.js';
import type { Cli } from '../cli.js';
import { jsonOption, originOption, parseLimit, plainOption } from '../options.js';

const DEFAULT_LIMIT = 20;

const ORDERS = {
  newest: newestFirst,
  oldest: (a: Session, b: Session) => newestFirst(b, a),
  size: (a: Session, b: Session) => bytesOf(b) - bytesOf(a),
  turns: (a: Session, b: Session) => b.turns - a.turns,
  title: (a: Session, b: Session) => compareText(a.title?.toLowerCase() ?? '', b.title?.toLowerCase() ?? ''),
  project: (a: Session, b: Session) => compareText(a.project ?? '', b.project ?? ''),
};

interface Flags {
  all?: boolean;
  allProfiles?: boolean;
  profile?: string;
  limit?: number | true;
  full?: boolean;
  dir?: string;
  plain?: boolean;
  grep?: string;
  tools?: boolean;
  sort: keyof typeof ORDERS;
  branch?: string;
  origin?: Origin[];
  json?: boolean;
}

export const examples = [
  'sessions',
  'sessions -A -a --full',
  'sessions -A -a --grep "rate limit"',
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
    .option('-g, --grep <pattern>', 'only sessions in which this regular expression was said, in any letter case')
    .option('--tools', 'with --grep: also search tool calls, tool results and subagents')
    .option('--branch <glob>', 'only sessions last on this git branch')
    .addOption(originOption())
    .addOption(new Option('--sort <order>', 'the order of the rows').choices(Object.keys(ORDERS)).default('newest'))
    .addOption(plainOption())
    .addOption(jsonOption())
    .action((flags: Flags) => run(flags, cli));
}

async function run(flags: Flags, cli: Cli): Promise<void> {
  const { terminal } = cli;
  const { grep: pattern, tools = false } = flags;
  if (pattern !== undefined) checkPattern(pattern);
  else if (tools) throw new UserError('--tools works only with --grep');
  const context = cli.context();
  const within = flags.all && flags.dir === undefined ? undefined : cli.path(flags.dir ?? '.');
  const surveyed = await survey(context, { within });
  const inScope = surveyed.inventory.sessions.filter(scopeOf(flags, within, surveyed));
  const passages =
    pattern === undefined ? undefined : await searchSessions(inScope, { pattern, tools }, terminal.progress);
  const found = inScope
    .filter((session) => passages?.has(session) ?? true)
    .sort((a, b) => ORDERS[flags.sort](a, b) || newestFirst(a, b));

  const shown = found.slice(0, limitOf(flags));
  const rows = rowsOf(shown, passages, await verdictsOf(shown, surveyed, context), surveyed);
  if (flags.json) terminal.printJson(rows.map(sessionEntry));
  else await print(rows, found.length, flags, cli);
}

/** A script that gets only some of the rows would not know it, so JSON has no limit of its own. */
function limitOf({ limit, json }: Flags): number {
  if (limit === undefined) return json ? Infinity : DEFAULT_LIMIT;
  return limit === true ? Infinity : limit;
}

function rowsOf(
  shown: readonly Session[],
  passages: ReadonlyMap<Session, string> | undefined,
  verdicts: ReadonlyMap<string, Verdict>,
  { inventory, backups }: Survey,
): SessionRow[] {
  const copies = groupBy(inventory.sessions, ({ id }) => id);
  return shown.map((session) => ({
    session,
    leading: isLeading(session, copies.get(session.id) ?? [], backups),
    verdict: verdicts.get(session.key),
    passage: passages?.get(session),
  }));
}

async function print(rows: readonly SessionRow[], found: number, flags: Flags, { terminal }: Cli): Promise<void> {
  const { plain, full, grep, all: folders = false, allProfiles: profiles = false } = flags;
  if (rows.length === 0) {
    const wider = [
      ...(folders ? [] : ['-a looks in every project.']),
      ...(profiles ? [] : ['-A looks in every profile.']),
    ];
    terminal.warn([['No session found.', ...wider].join(' ')]);
    return;
  }
  const pattern = grep === undefined ? undefined : compilePattern(grep);
  const sizes = flags.sort === 'size';
  const wrap = full ? (await import('../../report/wrap.js')).wrap : undefined;
  terminal.print(sessionTable(rows, { plain, wrap, profiles, folders, sizes, pattern }, terminal.style));
  const notes = [
    ...(found > rows.length ? [`${rows.length} of ${count(found, 'session')}; -n shows all.`] : []),
    ...(rows.some(({ leading }) => leading !== undefined) ? ['* is the copy to resume; · is behind it.'] : []),
  ];
  terminal.warn(notes.map((note) => terminal.errorStyle.colors.dim(note)));
}

function scopeOf(
  { allProfiles, profile: name, branch, origin }: Flags,
  within: string | undefined,
  { inventory }: Survey,
): (session: Session) => boolean {
  const profile = allProfiles && name === undefined ? undefined : requireProfile(inventory, name).name;
  const folder = within === undefined ? undefined : inventory.probes.resolveProject(within);
  return (session) =>
    session.profile === (profile ?? session.profile) &&
    (folder === undefined || isStartedIn(session, folder)) &&
    (branch === undefined || (session.branch !== undefined && matchesText([branch], session.branch, false))) &&
    (!origin || origin.some((it) => it === session.origin));
}

/** The copy with the most turns leads; of equals, the one last used, which a backup is not. */
function isLeading(session: Session, copies: readonly Session[], backups: ReadonlySet<string>): boolean | undefined {
  if (copies.every(({ profile }) => profile === session.profile)) return undefined;
  const usedAt = ({ inProfile, profile }: Session): number =>
    backups.has(profile) ? 0 : Math.round(inProfile?.transcript.mtimeMs ?? 0);
  const [leader] = copies.toSorted((a, b) => b.turns - a.turns || b.lastActive - a.lastActive || usedAt(b) - usedAt(a));
  return leader === session;
}
