// Plays the rules forward until nothing is left to do, so that a second `apply` finds nothing.
import { asArchived } from '../actions/archive.js';
import { sharingArrivedPlans } from '../actions/copies/shared-plans.js';
import { uniqueBy } from '../model/collections.js';
import { primaryOf } from '../model/inventory.js';
import type { Draft } from '../model/plan.js';
import type { HandoffRule, PruneRule } from '../model/policy.js';
import { newestFirst, type Session } from '../model/session.js';
import { isExport } from '../rules/export.js';
import type { Held } from '../rules/holds.js';
import { backupsBehind, handoffsOf, isRemoved, judge, mayRemove } from '../rules/judge.js';
import { copiesOfBases } from '../rules/matchers/backed-up-in.js';
import type { Outcome, Ruling, Setback } from '../rules/ruling.js';
import type { Selection } from '../rules/selection.js';
import { type PlanInput, worldOf } from '../rules/world.js';
import { exportSetbacks } from './export-rules.js';
import { deliver } from './handoff-rule.js';

export interface Limits {
  /** Carry out only this rule. */
  only?: string;
  /** The rules that the prune limit has stopped. Null stands for the prunes that follow `claude purge`. */
  stopped?: ReadonlySet<string | null>;
}

/** What one attempt has learnt for the next. */
interface Lessons {
  /** Copies that another rule would remove from their target at once, as `<source key> <target>`. */
  futile: Set<string>;
  /** Ids that moves send round in a circle. */
  circling: Set<string>;
  /** Keys of backups that must not count for `backedUpIn`, because the same run would remove them. */
  unsafe: Set<string>;
}

const routeOf = ({ session, rule }: Selection<HandoffRule>): string => `${session.key} ${rule.to}`;

export function simulate(input: PlanInput, limits: Limits): Outcome {
  const lessons: Lessons = { futile: new Set(), circling: new Set(), unsafe: new Set() };
  // Ends because an attempt fails only by adding a lesson, and there are finitely many routes, ids and keys to learn.
  for (;;) {
    const outcome = new Attempt(input, limits, lessons).play();
    if (outcome) return outcome;
  }
}

class Attempt {
  private readonly sessions: Map<string, Session>;
  private readonly copies: Draft[] = [];
  private readonly written = new Set<string>();
  /** The handoffs that put a session into a profile that had none, by its key. */
  private readonly creators = new Map<string, Selection<HandoffRule>>();
  private readonly removed = new Map<string, Ruling>();
  /** `<id> <profile>` of the sessions that have left. No handoff may copy them back in this run. */
  private readonly gone = new Set<string>();
  /** Keys of the copies that a removal has relied on as its backup. */
  private readonly reliedOn = new Set<string>();

  constructor(
    private readonly input: PlanInput,
    private readonly limits: Limits,
    private readonly lessons: Lessons,
  ) {
    this.sessions = new Map(input.inventory.sessions.toSorted(newestFirst).map((session) => [session.key, session]));
  }

  /** Undefined when it has added a lesson, so that the next attempt must start over. */
  play(): Outcome | undefined {
    // Ends because each further round has added content to a copy, or has archived or removed one that cannot return.
    for (;;) {
      const planned = this.copies.length;
      const world = worldOf(this.input, [...this.sessions.values()], this.lessons.unsafe);
      const rulings = this.handOff(judge(world, this.limits.only));
      if (this.copies.length > planned) {
        this.sharePlans();
        continue;
      }
      const going = rulings.filter(isRemoved);
      if (this.learnFrom(going)) return undefined;
      const due = going.filter((ruling) => this.isDue(ruling));
      if (due.length === 0)
        return { copies: this.copies, written: this.written, removed: [...this.removed.values()], remaining: rulings };
      for (const ruling of due) this.remove(ruling);
    }
  }

  private handOff(rulings: readonly Ruling[]): Ruling[] {
    // All copies of each id that a handoff of this round has written.
    const changed = new Map<string, Session[]>();
    return rulings.map((ruling) => {
      const { session } = ruling;
      if (ruling.verdict === 'handoff' && this.lessons.circling.has(session.id)) {
        hold(ruling, { hold: 'contested', reason: 'rules would move it round in a circle' });
      }
      // If a handoff has just overwritten this session, its own handoffs wait for the next round's verdict.
      const handoffs = this.sessions.get(session.key) === session ? handoffsOf(ruling) : [];
      for (const selection of handoffs) this.follow(selection, ruling, changed);
      ruling.setbacks.push(...exportSetbacks(ruling, this.limits.only));
      const [setback] = ruling.setbacks;
      if (setback && isRemoved(ruling))
        hold(ruling, {
          hold: 'waiting',
          reason: `it waits for its ${setback.isExport ? 'export' : 'copy'}: ${setback.cause}`,
        });
      if (ruling.verdict === 'archive' && !this.input.inventory.vault.online) {
        hold(ruling, { hold: 'waiting', reason: 'it waits for the archive, which is offline' });
      }
      return ruling;
    });
  }

  private follow(selection: Selection<HandoffRule>, ruling: Ruling, changed: Map<string, Session[]>): void {
    const { rule, session } = selection;
    const copies = changed.get(session.id) ?? ruling.world.copiesOf(session.id);
    const delivery = deliver(selection, copies, ruling.world);
    const setBack = (setback: Setback): void => void ruling.setbacks.push({ ...setback, rule: rule.name });
    if ('wholeCopy' in delivery && !copiesOfBases(session, delivery.wholeCopy.profile, ruling.world))
      setBack({ kind: 'not-copied', cause: `${rule.to} lacks the session that it was forked from` });
    else if ('wholeCopy' in delivery) ruling.wholeCopies.push(delivery.wholeCopy);
    else if (this.isFutile(selection))
      setBack({ kind: 'not-copied', cause: `another rule would take the copy out of ${rule.to} at once` });
    else if ('setback' in delivery) setBack(delivery.setback);
    else if (this.limits.only !== undefined && this.limits.only !== rule.name) {
      setBack({ kind: 'waiting', cause: `the rule "${rule.name}" is not being run` });
    } else {
      const { action, result } = delivery;
      this.copies.push(action);
      this.written.add(result.key);
      if (!this.sessions.get(result.key)?.inProfile) this.creators.set(result.key, selection);
      this.sessions.set(result.key, result);
      changed.set(session.id, [result, ...copies.filter(({ key }) => key !== result.key)]);
    }
  }

  private sharePlans(): void {
    for (const session of sharingArrivedPlans(this.sessions.values())) {
      this.sessions.set(session.key, session);
      this.written.add(session.key);
    }
  }

  private isFutile(selection: Selection<HandoffRule>): boolean {
    const target = primaryOf(this.input.inventory, selection.rule.to);
    return this.lessons.futile.has(routeOf(selection)) || this.gone.has(`${selection.session.id} ${target}`);
  }

  private learnFrom(going: readonly Ruling[]): boolean {
    const { futile, circling, unsafe } = this.lessons;
    const known = futile.size + circling.size + unsafe.size;
    const moving = new Map(going.map((ruling) => [ruling.session.key, ruling]));
    for (const ruling of going) {
      const { session, verdict } = ruling;
      const creator = this.creators.get(session.key);
      if (leadsBack(ruling, moving)) circling.add(session.id);
      else if (creator && (verdict === 'prune' || (verdict === 'handoff' && creator.rule.mode === 'copy')))
        futile.add(routeOf(creator));
      if (this.reliedOn.has(session.key)) unsafe.add(session.key);
    }
    return futile.size + circling.size + unsafe.size > known;
  }

  private isDue(ruling: Ruling): boolean {
    const { only, stopped } = this.limits;
    return !isStopped(ruling, stopped) && (only === undefined || ruling.winner?.rule.name === only);
  }

  private remove(ruling: Ruling): void {
    const { session, verdict } = ruling;
    // If one run would archive a session and then remove it, remove it from its profile and skip the archive.
    const earlier = this.removed.get(session.key);
    // An export that was due before it was archived is still made, and waited for.
    const selections = earlier
      ? uniqueBy([...ruling.selections, ...earlier.selections.filter(isExport)], ({ rule }) => rule.name)
      : ruling.selections;
    this.removed.set(session.key, { ...ruling, selections, session: earlier?.session ?? session });
    for (const { key } of backupsBehind(ruling)) this.reliedOn.add(key);
    this.gone.add(`${session.id} ${session.profile}`);
    if (verdict === 'archive')
      this.sessions.set(session.key, {
        ...asArchived(session, this.input.inventory),
        archivedBy: ruling.winner?.rule.name,
      });
    else this.sessions.delete(session.key);
  }
}

/** The rule whose limit a prune counts against. Among those that select it, one with a limit of its own comes first. */
export function accountableRule({ selections, winner }: Ruling): PruneRule | undefined {
  const claims = winner ? [winner, ...selections.filter(mayRemove)] : [];
  const rules = claims.flatMap(({ rule }) => (rule.action === 'prune' ? rule : []));
  return rules.find(({ maxPrune }) => maxPrune !== undefined) ?? rules[0];
}

export function isStopped(ruling: Ruling, stopped: Limits['stopped']): boolean {
  return ruling.verdict === 'prune' && stopped?.has(accountableRule(ruling)?.name ?? null) === true;
}

function hold(ruling: Ruling, held: Held): void {
  Object.assign(ruling, { verdict: 'held', held, winner: undefined });
}

/** Whether the chain of moves from `start` runs into a circle. */
function leadsBack(start: Ruling, moving: ReadonlyMap<string, Ruling>): boolean {
  const seen = new Set<Ruling>();
  // Ends because each step adds a ruling to `seen`, and a repeat returns.
  for (let next: Ruling | undefined = start; next; next = moving.get(destinationOf(next)?.key ?? '')) {
    if (seen.has(next)) return true;
    seen.add(next);
  }
  return false;
}

/** The copy that a move leaves in its session's place. */
export function destinationOf(ruling: Ruling): Session | undefined {
  return ruling.wholeCopies[handoffsOf(ruling).findIndex((selection) => selection === ruling.winner)];
}
