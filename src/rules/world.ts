import { compareText, groupBy, once } from '../model/collections.js';
import { type Inventory, primaryOf } from '../model/inventory.js';
import { handoffTargets, type Policy, type Rule } from '../model/policy.js';
import type { Session } from '../model/session.js';
import { type Kin, type Kinship, kinshipAmong, kinshipEverywhere } from './forks.js';

/** Whether a rule with `last` or a budget selects the session. */
export type Ranks = (rule: Rule, session: Session) => boolean;

/** What a plan is made from. */
export interface PlanInput {
  /** With its rules in the order of their names, which is how ties are credited. */
  policy: Policy;
  inventory: Inventory;
  now: number;
  /** The profiles that general rules do not see. */
  backups: ReadonlySet<string>;
  /** For a plan of a few sessions that have been ranked among all. */
  ranks?: Ranks;
}

/** The sessions at one point of a plan. */
export interface World extends PlanInput {
  sessions: readonly Session[];
  copiesOf(id: string): readonly Session[];
  kinship: Kinship<Session>;
  /** Among the sessions and the trash as the scan found them. */
  kinshipAtScan: Kinship<Kin>;
  /** Keys of the sessions that some rule would remove, which therefore do not count for `backedUpIn`. */
  unsafe: ReadonlySet<string>;
}

export function planInputOf(policy: Policy, inventory: Inventory, now: number): PlanInput {
  const targets = handoffTargets(policy);
  // A target that only shares another profile's projects/ never gets a copy, so it makes no backup of that one.
  const backups = inventory.profiles.filter(
    ({ name, primary, marker }) => marker.backup || (name === primary && targets.includes(name)),
  );
  const rules = policy.rules.toSorted((a, b) => compareText(a.name, b.name));
  return {
    policy: { ...policy, rules },
    inventory,
    now,
    backups: new Set(
      [...backups, ...(inventory.otherHosts?.profiles ?? [])].map(({ name }) => primaryOf(inventory, name)),
    ),
  };
}

export function worldOf(
  input: PlanInput,
  sessions: readonly Session[] = input.inventory.sessions,
  unsafe: ReadonlySet<string> = new Set(),
): World {
  const byId = once(() => groupBy(sessions, (session) => session.id));
  // Not a spread: V8 would give each world a hidden class of its own, and compile the rules afresh for each round.
  const { policy, inventory, now, backups, ranks } = input;
  const [kinship, kinshipAtScan] = [kinshipAmong(sessions), kinshipEverywhere(inventory)];
  return {
    policy,
    inventory,
    now,
    backups,
    ranks,
    sessions,
    copiesOf: (id) => byId().get(id) ?? [],
    kinship,
    kinshipAtScan,
    unsafe,
  };
}

/** Whether some place that may hold sessions cannot be seen. */
export function isPartlyHidden({ profiles, vault }: Inventory): boolean {
  return (
    !vault.online ||
    profiles.some(({ availability, blindSpots }) => availability === 'offline' || blindSpots.length > 0)
  );
}
