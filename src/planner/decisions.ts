// The rulings of a simulation, as the decisions that a plan shows.
import { unique } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import type { Decision, Hold, Verdict } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { reasonOf } from '../rules/judge.js';
import type { Outcome, Ruling } from '../rules/ruling.js';
import { exportedTo } from './export-rules.js';

class RuledDecision implements Decision {
  /** Most reasons are never shown, so each is built when it is read. As an own property it survives a spread and JSON. */
  static readonly #reason: PropertyDescriptor = {
    enumerable: true,
    get(this: RuledDecision) {
      return reasonOf(this.#ruling);
    },
  };

  readonly #ruling: Ruling;
  declare readonly reason: string;
  readonly verdict: Verdict;
  readonly rule: string | null;
  readonly hold: Hold | undefined;
  readonly selectedBy: readonly string[];
  readonly copiedTo: readonly string[];
  readonly exportedTo: readonly string[];

  constructor(
    readonly session: Session,
    ruling: Ruling,
  ) {
    this.#ruling = ruling;
    this.verdict = ruling.verdict;
    this.rule = ruling.winner?.rule.name ?? null;
    this.hold = ruling.held?.hold;
    this.selectedBy = ruling.selections.map(({ rule }) => rule.name);
    this.copiedTo = unique(ruling.wholeCopies.map(({ profile }) => profile));
    this.exportedTo = exportedTo(ruling);
    Object.defineProperty(this, 'reason', RuledDecision.#reason);
  }
}

export function decisionsOf({ removed, remaining }: Outcome, { sessions }: Pick<Inventory, 'sessions'>): Decision[] {
  // An archived session is in both lists. Its ruling in `removed` is set last, and wins.
  const rulings = new Map<string, Ruling>();
  for (const ruling of [...remaining, ...removed]) rulings.set(ruling.session.key, ruling);
  return sessions.map((session) => {
    const ruling = rulings.get(session.key);
    if (!ruling) throw new Error(`the session ${session.key} got no verdict`);
    return new RuledDecision(session, ruling);
  });
}
