import type { Command } from 'commander';
import { survey } from '../../engine/survey.js';
import { trashedSessions, withNames } from '../../engine/trashed.js';
import { readRun, runIds } from '../../engine/undo.js';
import type { LoggedAction, LoggedRun } from '../../model/audit.js';
import { UserError } from '../../model/errors.js';
import { findNamed, requireNamed } from '../../planner/commands/find-session.js';
import { parseMoment } from '../../policy/moments.js';
import { logOutput, runLines } from '../../report/log.js';
import { type Style, toJson } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { jsonOption, parseLimit } from '../options.js';

const DEFAULT_RUNS = 10;

type Filter = (action: LoggedAction) => boolean;

interface Flags {
  run?: string;
  session?: string;
  rule?: string;
  since?: string;
  until?: string;
  limit?: number;
  verbose?: boolean;
  json?: boolean;
}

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
    .option('-v, --verbose', 'list upkeep and paths too')
    .addOption(jsonOption())
    .action((flags: Flags) => run(flags, cli));
}

async function run(flags: Flags, cli: Cli): Promise<void> {
  const { terminal, places } = cli;
  const isWanted = await filterOf(flags, cli);
  const ids = runIds(places.stateDir).filter((id) => Number(id) === Number(flags.run ?? id));
  if (flags.run !== undefined && ids.length === 0) throw new UserError(`there is no run ${flags.run}`);
  const limit = limitOf(flags);
  const runs =
    limit === Infinity
      ? matchingRuns(places.stateDir, ids, isWanted)
      : first(limit, matchingRuns(places.stateDir, ids.toReversed(), isWanted)).reverse();

  let shown = 0;
  function* pieces(): Generator<string> {
    for (const logged of runs) {
      const gap = shown++ > 0 && !flags.json ? '\n' : '';
      yield `${gap}${linesOf(logged, flags, terminal.style).join('\n')}\n`;
    }
  }
  await terminal.stream(pieces());
  if (shown > 0 || flags.json) return;
  terminal.warn([ids.length === 0 ? 'No run has changed anything yet.' : 'Nothing in the log matches.']);
}

function limitOf({ limit, session, rule, since, until, json }: Flags): number {
  const isFiltered = (session ?? rule ?? since ?? until) !== undefined;
  return limit ?? (isFiltered || json ? Infinity : DEFAULT_RUNS);
}

/** One run in memory at a time. */
function* matchingRuns(stateDir: string, ids: readonly string[], isWanted: Filter): Generator<LoggedRun> {
  for (const id of ids) {
    const logged = readRun(stateDir, id);
    const actions = logged?.actions.filter(isWanted) ?? [];
    if (logged && actions.length > 0) yield { ...logged, actions };
  }
}

function first<T>(amount: number, values: Iterable<T>): T[] {
  const taken: T[] = [];
  for (const value of values) if (taken.push(value) === amount) break;
  return taken;
}

function linesOf(logged: LoggedRun, { json, verbose, session }: Flags, style: Style): string[] {
  if (json) return logged.actions.map((action) => toJson(logOutput(logged, action)));
  return runLines(logged, verbose ?? session !== undefined, style);
}

async function filterOf({ session, rule, since, until }: Flags, cli: Cli): Promise<Filter> {
  const from = since === undefined ? -Infinity : parseMoment(since, Date.now(), 'start', -1);
  const to = until === undefined ? Infinity : parseMoment(until, Date.now(), 'end', -1);
  const prefix = session === undefined ? undefined : await idPrefixOf(session, cli);
  return (action) =>
    (prefix === undefined || action.session?.id.startsWith(prefix) === true) &&
    action.rule === (rule ?? action.rule) &&
    Date.parse(action.time) >= from &&
    Date.parse(action.time) <= to;
}

/** The log holds no names, so a name is looked up among the sessions, and then in the trash. */
async function idPrefixOf(word: string, cli: Cli): Promise<string> {
  if (/^[0-9a-f-]+$/i.test(word)) return word.toLowerCase();
  const { inventory } = await survey(cli.context(), { secrets: false });
  const [present] = findNamed(inventory.sessions, word);
  return (present ?? requireNamed(withNames(trashedSessions(inventory), [word]), word)[0]).id;
}
