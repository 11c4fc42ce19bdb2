import type { Command } from 'commander';
import type { Sweep } from '../../actions/sweep.js';
import { type Change, change } from '../../engine/change.js';
import { checkAgainstMachine, type Survey } from '../../engine/survey.js';
import { groupBy, sumBy, unique } from '../../model/collections.js';
import { handoffTargets, type PruneRule, type Selector } from '../../model/policy.js';
import type { Origin } from '../../model/session.js';
import { count, DAY, formatBytes } from '../../model/units.js';
import { requireProfile } from '../../planner/commands/find-session.js';
import { chooseToPrune, type PruneChoice, type PruneCriteria, selectorsFor } from '../../planner/commands/prune.js';
import { planRemovals, type Removals, type Spared } from '../../planner/commands/removal.js';
import { parseDuration } from '../../policy/quantities.js';
import { findBeatenRules } from '../../policy/shadowing.js';
import { equivalentRules, removalSummary, ruleNameFor, sessionsAndTraces } from '../../report/removal.js';
import { pruneTable, traceTable } from '../../report/session-tables.js';
import { clean, paragraph, sections, showPath, type Style } from '../../report/style.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { jsonOption, originOption, parseLimit, plainOption } from '../options.js';

const DEFAULT_AGE = 90 * DAY;
const DEFAULT_ROWS = 20;

const SPARED_AS: Partial<Record<Spared['cause'], string>> = {
  retained: 'retained by the policy (see --ignore-policy)',
  running: 'open in a running client',
  'pinned-job': "pinned in Claude Code's list of jobs",
  active: 'changed a moment ago',
  restored: 'restored a short while ago',
  waiting: 'in a profile that cannot be seen',
};

interface Flags {
  olderThan?: string;
  orphaned?: boolean;
  traces?: boolean;
  profile?: string;
  origin?: Origin[];
  limit: number;
  yes?: boolean;
  dryRun?: boolean;
  permanent?: boolean;
  ignorePolicy?: boolean;
  plain?: boolean;
  json?: boolean;
}

interface Pruning extends Removals {
  choices: PruneChoice[];
}

export const examples = ['prune', 'prune -o 30 --yes', 'prune --orphaned --traces', 'prune -o 7 --origin headless'];

export function define(command: Command, cli: Cli): void {
  command
    .option(
      '-o, --older-than <days>',
      'sessions older than this, in days or as a duration (90, if no selector is given)',
    )
    .option('--orphaned', "sessions whose project's folder was deleted; with -o, those of either kind")
    .option('--traces', 'files left behind by sessions that are gone')
    .option('-p, --profile <name>', 'only this profile; a backup is pruned only if named')
    .addOption(originOption())
    .option('-n, --limit <rows>', 'list this many rows; 0 for all', parseLimit, DEFAULT_ROWS)
    .option('-y, --yes', 'remove them; without it, only list')
    .option('--dry-run', 'only list, even with --yes')
    .option('--permanent', 'skip the trash, and delete copies in the vault and the trash too')
    .option('--ignore-policy', 'also remove what a retain rule protects')
    .addOption(plainOption())
    .addOption(jsonOption())
    .action((flags: Flags) => run(flags, cli));
}

async function run(flags: Flags, cli: Cli): Promise<void> {
  const { orphaned = false, profile, origin, json } = flags;
  const criteria: PruneCriteria = { olderThan: ageIn(flags), orphaned, profile, origin };
  const context = cli.stoppable(cli.context());
  const dryRun = flags.dryRun ?? !flags.yes;
  const changed = await change(context, { command: 'prune', dryRun }, (surveyed) => {
    if (!flags.ignorePolicy) checkAgainstMachine(surveyed);
    return planPruning(criteria, flags, surveyed);
  });
  finish(cli, changed, { json, lines: json ? [] : describe(changed, criteria, flags, cli.terminal.style) });
}

/** Another selector replaces the default age. */
function ageIn({ olderThan, orphaned, traces }: Flags): number | undefined {
  if (olderThan === undefined) return orphaned || traces ? undefined : DEFAULT_AGE;
  return parseDuration(/^[\d.]+$/.test(olderThan) ? `${olderThan}d` : olderThan);
}

function planPruning(
  criteria: PruneCriteria,
  { traces, permanent = false, ignorePolicy = false }: Flags,
  surveyed: Survey,
): Pruning {
  const { inventory, policy, backups } = surveyed;
  const profiles =
    criteria.profile === undefined
      ? inventory.profiles.filter(({ primary }) => !backups.has(primary))
      : [requireProfile(inventory, criteria.profile)];
  const sweep: Sweep = {
    name: null,
    what: ['traces'],
    olderThan: policy.safety.minIdle,
    profile: profiles.map(({ name }) => name),
    permanent,
  };
  const choices = chooseToPrune(criteria, surveyed);
  return {
    ...planRemovals({ choices, picked: false, permanent, ignorePolicy, sweep: traces ? sweep : undefined }, surveyed),
    choices,
  };
}

function describe(changed: Change<Pruning>, criteria: PruneCriteria, flags: Flags, style: Style): string[] {
  const { work, survey } = changed;
  const sweeps = work.actions.filter(({ type }) => type === 'sweep');
  return sections(
    sessionLines(work, flags, style),
    sweeps.length === 0 ? [] : traceTable(sweeps, flags.plain, style),
    totalLines(changed).flatMap((line) => paragraph(line, '', style)),
    ruleLines(criteria, flags, survey, style),
    clashesOf(selectorsFor(criteria), survey).flatMap((line) => paragraph(line, '', style)),
    lastLines(changed, flags),
  );
}

function ruleLines(
  criteria: PruneCriteria,
  { traces, permanent = false }: Flags,
  { policy }: Survey,
  style: Style,
): string[] {
  const rules = equivalentRules({
    selectors: selectorsFor(criteria),
    traces: traces ? policy.safety.minIdle : undefined,
    profile: criteria.profile,
    permanent,
    takenNames: policy.rules.map(({ name }) => name),
  });
  // A second "rules:" in a file would be an error.
  return policy.file === undefined
    ? ['A policy that does the same:', 'rules:', ...rules]
    : [
        ...paragraph(`To do the same by policy, add under "rules:" in ${showPath(policy.file, style)}`, '', style),
        ...rules,
      ];
}

/** A policy that the pasted rules made invalid would stop every scheduled run. */
function clashesOf(selectors: readonly Selector[], { policy }: Survey): string[] {
  const takenNames = policy.rules.map(({ name }) => name);
  const pasted = selectors.map((selector): PruneRule => ({
    name: ruleNameFor(selector, takenNames),
    at: { file: '', line: 0, column: 0 },
    action: 'prune',
    match: [selector],
    except: [],
    per: 'all',
    permanent: false,
  }));
  const mayBeBackup = (name: string): boolean => name !== 'default' || handoffTargets(policy).includes(name);
  return findBeatenRules([...policy.rules, ...pasted], mayBeBackup).map(
    ({ message }) => `The policy would then be invalid: ${clean(message)}.`,
  );
}

function sessionLines({ choices, going }: Pruning, { plain, limit }: Flags, style: Style): string[] {
  const sessions = new Set(going.map(({ session }) => session));
  const rows = choices.flatMap(({ session, why }) => (sessions.has(session) ? { session, why: why.join(', ') } : []));
  if (rows.length === 0) return [];
  const showWhy = unique(rows.map(({ why }) => why)).length > 1;
  return [
    ...pruneTable(rows.slice(0, limit), showWhy, plain, style),
    ...(rows.length > limit ? [`… and ${rows.length - limit} more; -n 0 lists all.`] : []),
  ];
}

function totalLines({ work: { actions, going, spared }, survey }: Change<Pruning>): string[] {
  const size = formatBytes(sumBy(actions, ({ bytes }) => bytes));
  const untouched = count(survey.inventory.sessions.length - going.length, 'session');
  return [
    actions.length === 0 ? 'Nothing to prune.' : `${sessionsAndTraces(actions)}, ${size}; ${untouched} untouched.`,
    ...[...groupBy(spared, ({ cause }) => cause)].map(
      ([cause, group]) => `Spared: ${count(group.length, 'session')} ${SPARED_AS[cause] ?? cause}.`,
    ),
  ];
}

function lastLines(changed: Change<Pruning>, { dryRun }: Flags): string[] {
  const { work, execution, survey } = changed;
  if (work.actions.length === 0) return [];
  if (execution) return removalSummary(changed, survey.policy);
  const permanent = work.actions.some(({ effect }) => effect === 'freed');
  const hasOrphans = work.going.some(({ session }) => session.directory === 'deleted');
  return [
    ...(hasOrphans ? ['If a project only moved: sessionctl relink OLD NEW'] : []),
    `Pass --yes${dryRun ? ' without --dry-run' : ''} to ${permanent ? 'delete them for good' : 'move them to the trash'}.`,
  ];
}
