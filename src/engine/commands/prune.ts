import type { Sweep } from '../../actions/sweep.js';
import { EVERY_AGENT } from '../../agents/index.js';
import type { Pruning } from '../../model/command-results.js';
import { handoffTargets, type Policy, type PruneRule } from '../../model/policy.js';
import { DAY } from '../../model/units.js';
import { requireProfile } from '../../planner/commands/find-session.js';
import { chooseToPrune, type PruneCriteria, selectorsFor } from '../../planner/commands/prune.js';
import { planRemovals } from '../../planner/commands/removal.js';
import { parseDuration } from '../../policy/quantities.js';
import { findBeatenRules } from '../../policy/shadowing.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { withScannedAgents } from '../survey.js';

const DEFAULT_AGE = 90 * DAY;

export interface PruneOptions extends Partial<Omit<PruneCriteria, 'olderThan'>> {
  /** Days, or a duration. It is 90 days unless `orphaned` or `traces` is given. */
  olderThan?: string;
  traces?: boolean;
  permanent?: boolean;
  ignorePolicy?: boolean;
  dryRun: boolean;
}

export async function prune(context: Context, options: PruneOptions): Promise<Change<Pruning>> {
  const { orphaned = false, profile, origin, traces, permanent = false, ignorePolicy = false, dryRun } = options;
  const criteria: PruneCriteria = { olderThan: ageIn(options), orphaned, profile, origin };
  const selectors = selectorsFor(criteria);
  return change(
    context,
    { command: 'prune', dryRun, unchecked: ignorePolicy, given: { profile }, selectors },
    (scanned) => {
      const surveyed = withScannedAgents(scanned);
      const { inventory, policy, backups } = surveyed;
      const usual = inventory.profiles.filter(({ primary }) => !backups.has(primary));
      const names = (profile === undefined ? usual : [requireProfile(inventory, profile)]).map(({ name }) => name);
      const sweep: Sweep = {
        name: null,
        what: ['traces'],
        olderThan: policy.safety.minIdle,
        profile: names,
        permanent,
      };
      const choices = chooseToPrune(criteria, surveyed);
      const request = { choices, picked: false, permanent, ignorePolicy, sweep: traces ? sweep : undefined };
      const work = planRemovals(request, surveyed);
      const going = new Set(work.going.map(({ session }) => session));
      const rows = choices.flatMap(({ session, why }) => (going.has(session) ? { session, why: why.join(', ') } : []));
      const traceContents = Object.fromEntries(
        EVERY_AGENT.flatMap(({ files }) => Object.entries(files.contentsByArea)),
      );
      return { ...work, rows, traceContents, equivalent: equivalentRules(criteria, traces, policy) };
    },
  );
}

function ageIn({ olderThan, orphaned, traces }: PruneOptions): number | undefined {
  if (olderThan === undefined) return orphaned || traces ? undefined : DEFAULT_AGE;
  return parseDuration(/^[\d.]+$/.test(olderThan) ? `${olderThan}d` : olderThan);
}

function equivalentRules(criteria: PruneCriteria, traces: boolean | undefined, policy: Policy): Pruning['equivalent'] {
  const taken = policy.rules.map(({ name }) => name);
  const at = { file: '', line: 0, column: 0 };
  const prunes = selectorsFor(criteria).map((selector): PruneRule => {
    const name = freeName(selector.olderThan === undefined ? 'orphans' : 'old-sessions', taken);
    return { name, at, action: 'prune', match: [selector], except: [], per: 'all', permanent: false };
  });
  // A policy that the pasted rules made invalid would stop every scheduled run.
  const mayBeBackup = (name: string): boolean => name !== 'default' || handoffTargets(policy).includes(name);
  const clashes = findBeatenRules([...policy.rules, ...prunes], mayBeBackup).map(({ message }) => message);
  const sweep = traces ? { name: freeName('traces', taken), olderThan: policy.safety.minIdle } : undefined;
  return { prunes, sweep, clashes };
}

function freeName(name: string, taken: readonly string[], number = 1): string {
  const candidate = number === 1 ? name : `${name}-${number}`;
  return taken.includes(candidate) ? freeName(name, taken, number + 1) : candidate;
}
