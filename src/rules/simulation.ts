// Plays the rules forward until nothing is left to do, so that a second `apply` finds nothing.
import { groupBy } from '../model/collections.js';
import type { Action } from '../model/plan.js';
import type { HandoffRule } from '../model/policy.js';
import { newestFirst, type Session } from '../model/session.js';
import { deliver, type Setback } from './handoff.js';
import type { Held } from './holds.js';
import { handoffsOf, isRemoved, judge, type Judgement } from './judge.js';
import type { Selection } from './selection.js';
import { type Setting, worldOf } from './world.js';

export interface Limits {
  /** Carry out only this rule. */
  only?: string;
  /** Carry out no removal. */
  frozen?: boolean;
}

/** A judgement, with what became of the session's handoffs. */
export interface Ruling extends Judgement {
  holders: Session[];
  setbacks: (Setback & { rule: string })[];
}

export interface Outcome {
  copies: Action[];
  /** The copy actions that wrote each session, by its key. */
  writers: ReadonlyMap<string, readonly Action[]>;
  removed: Ruling[];
  /** For the sessions that are left, new copies among them. */
  remaining: Ruling[];
}

/** What one attempt has learnt for the next. */
interface Lessons {
  /** `<source key> <target>` of copies that the target would not keep. */
  futile: Set<string>;
  /** Ids that moves send round in a circle. */
  circling: Set<string>;
}

const routeOf = ({ session, rule }: Selection<HandoffRule>): string => `${session.key} ${rule.to}`;

export function simulate(setting: Setting, limits: Limits): Outcome {
  const lessons: Lessons = { futile: new Set(), circling: new Set() };
  for (;;) {
    const outcome = new Attempt(setting, limits, lessons).play();
    if (outcome) return outcome;
  }
}

class Attempt {
  private readonly sessions: Map<string, Session>;
  private readonly copies: Action[] = [];
  private readonly writers = new Map<string, Action[]>();
  /** The handoffs that made a session where there was none, by its key. */
  private readonly creators = new Map<string, Selection<HandoffRule>>();
  private readonly removed: Ruling[] = [];
  private readonly gone = new Set<string>();

  constructor(
    private readonly setting: Setting,
    private readonly limits: Limits,
    private readonly lessons: Lessons,
  ) {
    this.sessions = new Map(setting.inventory.sessions.toSorted(newestFirst).map((session) => [session.key, session]));
  }

  /** Undefined when it has learnt something that calls for a fresh start. */
  play(): Outcome | undefined {
    for (;;) {
      const planned = this.copies.length;
      const rulings = this.handOff(judge(worldOf(this.setting, [...this.sessions.values()]), this.limits.only));
      if (this.copies.length > planned) continue;
      if (this.learnFrom(rulings)) return undefined;
      const due = rulings.filter((ruling) => this.isDue(ruling));
      if (due.length === 0)
        return { copies: this.copies, writers: this.writers, removed: this.removed, remaining: rulings };
      for (const ruling of due) this.remove(ruling);
    }
  }

  private handOff(judgements: readonly Judgement[]): Ruling[] {
    const hasHandoffs = this.setting.policy.rules.some(({ action }) => action === 'handoff');
    const byId = groupBy(hasHandoffs ? this.sessions.values() : [], (session) => session.id);
    return judgements.map((judgement) => {
      const ruling: Ruling = { ...judgement, holders: [], setbacks: [] };
      const { session } = judgement;
      if (ruling.verdict === 'handoff' && this.lessons.circling.has(session.id)) {
        hold(ruling, { hold: 'contested', reason: 'rules would move it round in a circle' });
      }
      // One that a copy has just changed is judged again in the next round.
      const handoffs = this.sessions.get(session.key) === session ? handoffsOf(ruling) : [];
      for (const selection of handoffs) this.follow(selection, ruling, byId.get(session.id) ?? []);
      const [setback] = ruling.setbacks;
      if (setback && isRemoved(ruling))
        hold(ruling, { hold: 'waiting', reason: `it waits for its copy: ${setback.cause}` });
      if (ruling.verdict === 'archive' && !this.setting.inventory.vault.online) {
        hold(ruling, { hold: 'waiting', reason: 'it waits for the vault, which is offline' });
      }
      return ruling;
    });
  }

  private follow(selection: Selection<HandoffRule>, ruling: Ruling, copies: Session[]): void {
    const { rule, session } = selection;
    const delivery = deliver(selection, copies, ruling.world);
    const setBack = (setback: Setback): void => void ruling.setbacks.push({ ...setback, rule: rule.name });
    if ('holder' in delivery) ruling.holders.push(delivery.holder);
    else if ('setback' in delivery) setBack(delivery.setback);
    else if (this.lessons.futile.has(routeOf(selection)) || this.gone.has(delivery.result.key)) {
      setBack({ kind: 'not-copied', cause: `another rule would take the copy out of ${rule.to} at once` });
    } else if (this.limits.only !== undefined && this.limits.only !== rule.name) {
      setBack({ kind: 'waiting', cause: `the rule "${rule.name}" is not being run` });
    } else {
      const { action, result } = delivery;
      const earlier = this.writers.get(result.key) ?? [];
      action.needs.push(...(this.writers.get(session.key) ?? []), ...earlier);
      this.copies.push(action);
      this.writers.set(result.key, [...earlier, action]);
      if (!this.sessions.has(result.key)) this.creators.set(result.key, selection);
      this.sessions.set(result.key, result);
      const at = copies.findIndex(({ key }) => key === result.key);
      copies[at < 0 ? copies.length : at] = result;
    }
  }

  private learnFrom(rulings: readonly Ruling[]): boolean {
    const { futile, circling } = this.lessons;
    const known = futile.size + circling.size;
    const moving = new Map(rulings.filter(({ verdict }) => verdict === 'handoff').map((it) => [it.session.key, it]));
    for (const ruling of rulings) {
      const creator = this.creators.get(ruling.session.key);
      if (ruling.verdict === 'handoff' && leadsBack(ruling, moving)) circling.add(ruling.session.id);
      else if (
        creator &&
        (ruling.verdict === 'prune' || (ruling.verdict === 'handoff' && creator.rule.mode === 'copy'))
      ) {
        futile.add(routeOf(creator));
      }
    }
    return futile.size + circling.size > known;
  }

  private isDue(ruling: Ruling): boolean {
    const { only, frozen } = this.limits;
    return isRemoved(ruling) && !frozen && (only === undefined || ruling.winner?.rule.name === only);
  }

  private remove(ruling: Ruling): void {
    const { session, verdict } = ruling;
    this.removed.push(ruling);
    if (verdict === 'archive') {
      const inVault = session.standing === 'present' ? session.inProfile : session.inVault;
      this.sessions.set(session.key, {
        ...session,
        standing: 'archived',
        inVault,
        inProfile: session.standing === 'present' ? undefined : session.inProfile,
      });
    } else {
      this.sessions.delete(session.key);
      this.gone.add(session.key);
    }
  }
}

function hold(ruling: Ruling, held: Held): void {
  Object.assign(ruling, { verdict: 'held', held, winner: undefined });
}

function leadsBack(start: Ruling, moving: ReadonlyMap<string, Ruling>): boolean {
  const seen = new Set<Ruling>();
  for (let next: Ruling | undefined = start; next; next = moving.get(destinationOf(next)?.key ?? '')) {
    if (seen.has(next)) return true;
    seen.add(next);
  }
  return false;
}

/** The copy that a move leaves in its session's place. */
export function destinationOf(ruling: Ruling): Session | undefined {
  return ruling.holders[handoffsOf(ruling).findIndex((selection) => selection === ruling.winner)];
}
