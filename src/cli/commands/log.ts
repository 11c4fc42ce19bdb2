import type { Command } from 'commander';
import { readRun, runIds } from '../../engine/history.js';
import { survey } from '../../engine/survey.js';
import type { LoggedAction, LoggedRun } from '../../model/audit.js';
import { UserError } from '../../model/errors.js';
import { parseMoment } from '../../policy/moments.js';
import { logOutput, runLines } from '../../report/log.js';
import { toJson } from '../../report/style.js';
import { requireNamed } from '../../rules/manual/naming.js';
import type { Cli } from '../cli.js';
import { jsonOption, parseLimit } from '../options.js';

const DEFAULT_RUNS = 10;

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
      `the newest this many runs (${DEFAULT_RUNS}; all with a filter or --json); 0 for all`,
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
  function* matching(order: readonly string[]): Generator<LoggedRun> {
    for (const id of order) {
      const logged = readRun(places.stateDir, id);
      const actions = logged?.actions.filter(isWanted) ?? [];
      if (logged && actions.length > 0) yield { ...logged, actions };
    }
  }
  const isFiltered = [flags.session, flags.rule, flags.since, flags.until].some((it) => it !== undefined);
  const limit = flags.limit ?? (isFiltered || flags.json ? Infinity : DEFAULT_RUNS);
  let shown = 0;
  function* text(): Generator<string> {
    for (const logged of limit === Infinity ? matching(ids) : first(limit, matching(ids.toReversed())).reverse()) {
      const lines = flags.json
        ? logged.actions.map((action) => toJson(logOutput(logged, action)))
        : [
            ...(shown > 0 ? [''] : []),
            ...runLines(logged, flags.verbose ?? flags.session !== undefined, terminal.style),
          ];
      shown++;
      yield `${lines.join('\n')}\n`;
    }
  }
  await terminal.stream(text());
  if (shown === 0 && !flags.json)
    terminal.warn([ids.length === 0 ? 'No run has changed anything yet.' : 'Nothing in the log matches.']);
}

function first<T>(amount: number, values: Iterable<T>): T[] {
  const taken: T[] = [];
  for (const value of values) if (taken.push(value) === amount) break;
  return taken;
}

async function filterOf({ session, rule, since, until }: Flags, cli: Cli): Promise<(action: LoggedAction) => boolean> {
  const from = since === undefined ? -Infinity : parseMoment(since, Date.now(), 'start', -1);
  const to = until === undefined ? Infinity : parseMoment(until, Date.now(), 'end', -1);
  // The log holds no names, so a name is looked up among the sessions.
  const isId = session === undefined || /^[0-9a-f-]+$/i.test(session);
  const id = isId
    ? session?.toLowerCase()
    : requireNamed((await survey(cli.context())).inventory.sessions, session)[0].id;
  return (action) =>
    (id === undefined || action.session?.id.startsWith(id) === true) &&
    action.rule === (rule ?? action.rule) &&
    Date.parse(action.time) >= from &&
    Date.parse(action.time) <= to;
}
