// Which sessions are packed. One goes from its profile straight into a pack where it can, and the others follow.
import { packAction, packPlacesOf, packsFromProfile, renewNoteAction } from '../actions/pack.js';
import { sumBy } from '../model/collections.js';
import { type Inventory, profileNamed } from '../model/inventory.js';
import type { Draft, Notice } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { notice } from '../report/notices/index.js';
import { allowsPacking } from '../rules/holds.js';
import { packingRuleOf } from '../rules/packing.js';
import type { Outcome } from '../rules/ruling.js';
import type { PlanInput } from '../rules/world.js';

/** A session as it is before the run, and what takes it out of its profile. */
export interface Leaving {
  session: Session;
  draft: Draft;
}

export class Packing {
  /** By a session's key: the rule that packs it. */
  private readonly rules = new Map<string, string>();

  constructor(
    private readonly outcome: Outcome,
    private readonly input: PlanInput,
    private readonly only: string | undefined,
  ) {
    if (!input.inventory.vault.online) return;
    for (const { session, held, world } of outcome.remaining) {
      const name = held && !allowsPacking(held, session, world) ? undefined : packingRuleOf(session, world, only)?.name;
      if (name !== undefined && name === (only ?? name)) this.rules.set(session.key, name);
    }
  }

  /** Whether the action that archives the session packs it too. */
  isAtOnce(session: Session): boolean {
    const { inventory } = this.input;
    return this.rules.has(session.key) && packsFromProfile(session, inventory) && isPlaceFree(session, inventory);
  }

  /**
   * Packs the archived sessions that are still plain. These actions come last, since others may copy from the plain
   * files.
   */
  laterActions(archived: readonly Leaving[]): Draft[] {
    const { inventory } = this.input;
    const byKey = new Map(archived.map((it) => [it.session.key, it]));
    const reason = 'it is archived, and not packed yet';
    return this.outcome.remaining.flatMap(({ session }) => {
      const rule = this.rules.get(session.key);
      if (rule === undefined) {
        const isDue = this.only === undefined && !session.inProfile;
        return (isDue ? renewNoteAction(session, inventory) : undefined) ?? [];
      }
      const { session: before = session, draft } = byKey.get(session.key) ?? {};
      const isPacked = draft?.steps.some(({ op }) => op === 'pack');
      if (isPacked || !(before.inVault?.pack ?? isPlaceFree(before, inventory))) return [];
      return packAction(before, { rule, reason }, inventory, draft);
    });
  }

  /** On one disk, an archive that is not packed frees nothing. */
  notices(archived: readonly Leaving[]): Notice[] {
    const { inventory, policy } = this.input;
    const packers = policy.rules.flatMap((rule) => (rule.action === 'archive' && rule.compress ? rule.name : []));
    const plain = archived.filter(({ session, draft }) => {
      const { store, vault } = profileNamed(inventory, session.profile);
      return !this.rules.has(session.key) && store.device === vault.device && !packers.includes(draft.rule ?? '');
    });
    if (plain.length === 0) return [];
    return [notice('not-packed', { sessions: plain.length, bytes: sumBy(plain, ({ draft }) => draft.bytes) })];
  }
}

function isPlaceFree(session: Session, inventory: Inventory): boolean {
  return !inventory.probes.treeAt(packPlacesOf(session, inventory).pack);
}
