import type { Command } from 'commander';
import { type Change, change } from '../../engine/change.js';
import type { Survey } from '../../engine/survey.js';
import { sumBy, unique } from '../../model/collections.js';
import type { Origin } from '../../model/session.js';
import { count, DAY, formatBytes } from '../../model/units.js';
import { parseDuration } from '../../policy/quantities.js';
import { equivalentRules, removalSummary } from '../../report/removal.js';
import { pruneTable, traceTable } from '../../report/session-tables.js';
import { sections, type Style } from '../../report/style.js';
import { requireProfile } from '../../rules/manual/naming.js';
import { chooseToPrune, type PruneChoice, type PruneCriteria, selectorsFor } from '../../rules/manual/prune.js';
import { planRemovals, type Removals } from '../../rules/manual/removal.js';
import type { Sweep } from '../../rules/sweep.js';
import type { Cli } from '../cli.js';
import { finish } from '../finish.js';
import { jsonOption, originOption, parseLimit, plainOption } from '../options.js';

const DEFAULT_AGE = 90 * DAY;

interface Flags {
  olderThan?: string;
  orphaned?: boolean;
  traces?: boolean;
  profile?: string;
  origin?: Origin[];
  limit: number;
  yes?: boolean;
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
      'sessions older than this many days, or a duration; 90 if nothing else is asked for',
    )
    .option('--orphaned', "sessions whose project's folder was deleted")
    .option('--traces', 'files left behind by sessions that are gone')
    .option('-p, --profile <name>', 'only this profile; a backup is pruned only if named')
    .addOption(originOption())
    .option('-n, --limit <rows>', 'list this many rows; 0 for all', parseLimit, 20)
    .option('-y, --yes', 'remove them; without it, only list')
    .option('--permanent', 'skip the trash, and delete copies in the vault and the trash too')
    .option('--ignore-policy', 'also remove what a retain rule protects')
    .addOption(plainOption())
    .addOption(jsonOption())
    .action(async (flags: Flags) => {
      const { olderThan: typed, orphaned = false, traces, profile, origin } = flags;
      const olderThan =
        typed === undefined
          ? orphaned || traces
            ? undefined
            : DEFAULT_AGE
          : parseDuration(/^[\d.]+$/.test(typed) ? `${typed}d` : typed);
      const criteria: PruneCriteria = { olderThan, orphaned, profile, origin };
      const changed = await change(cli.stoppable(cli.context()), { command: 'prune', dryRun: !flags.yes }, (surveyed) =>
        planPruning(criteria, flags, surveyed),
      );
      finish(cli, changed, {
        json: flags.json,
        lines: flags.json ? [] : describe(changed, criteria, flags, cli.terminal.style),
      });
    });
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
  const { work, execution, survey } = changed;
  const { plain, limit, permanent = false } = flags;
  const going = new Set(work.going.map(({ session }) => session));
  const rows = work.choices.flatMap(({ session, why }) => (going.has(session) ? { session, why: why.join(', ') } : []));
  const sweeps = work.actions.filter(({ type }) => type === 'sweep');
  const size = formatBytes(sumBy(work.actions, ({ bytes }) => bytes));
  const traces =
    sweeps.length > 0
      ? ` and ${count(
          sumBy(sweeps, ({ steps }) => steps.length),
          'trace',
        )}`
      : '';
  const totals = [
    work.actions.length === 0
      ? 'Nothing to prune.'
      : `${count(rows.length, 'session')}${traces}, ${size}; ${count(survey.inventory.sessions.length - rows.length, 'session')} untouched.`,
    ...(work.spared.length > 0
      ? [
          `Spared, since in use, just restored, unreadable or retained by the policy: ${count(work.spared.length, 'session')}.`,
        ]
      : []),
  ];
  const rules = equivalentRules({
    selectors: selectorsFor(criteria),
    traces: flags.traces ? survey.policy.safety.minIdle : undefined,
    profile: criteria.profile,
    permanent,
  });
  return sections(
    rows.length === 0
      ? []
      : [
          ...pruneTable(rows.slice(0, limit), unique(rows.map(({ why }) => why)).length > 1, plain, style),
          ...(rows.length > limit ? [`… and ${rows.length - limit} more; -n 0 lists all.`] : []),
        ],
    sweeps.length === 0 ? [] : traceTable(sweeps, plain, style),
    totals,
    ['To do this every night, add to your policy:', ...rules],
    work.actions.length === 0
      ? []
      : execution
        ? removalSummary(changed, survey.policy)
        : [`Pass --yes to ${permanent ? 'delete them for good' : 'move them to the trash'}.`],
  );
}
