// Joins archiving and packing: a session goes from its profile straight into a pack where it can.
import { archiveAction } from '../actions/archive.js';
import type { StayingSessions } from '../actions/copies/staying-sessions.js';
import type { Labels } from '../actions/new-action.js';
import { packAction, packPlacesOf, packsFromProfile, renewNoteAction } from '../actions/pack.js';
import { afterUnpacking, asUnpacked } from '../actions/unpack.js';
import { sumBy } from '../model/collections.js';
import { profileNamed } from '../model/inventory.js';
import type { Action, Notice } from '../model/plan.js';
import type { Session } from '../model/session.js';
import { notice } from '../report/notices/index.js';
import { packingRuleOf } from '../rules/packing.js';
import type { Outcome } from '../rules/ruling.js';
import type { PlanInput } from '../rules/world.js';

export class Packer {
  /** By a session's key: the rule that packs it. */
  private readonly rules = new Map<string, string>();
  /** By its key: each session that the run archives, as it was before. */
  private readonly archived = new Map<string, { session: Session; action: Action }>();
  private readonly packedAtOnce = new Set<string>();

  constructor(
    private readonly outcome: Outcome,
    private readonly input: PlanInput,
    private readonly only: string | undefined,
  ) {
    if (!input.inventory.vault.online) return;
    for (const { session, verdict, world } of outcome.remaining) {
      const name = verdict === 'held' ? undefined : packingRuleOf(session, world, only)?.name;
      if (name !== undefined && name === (only ?? name)) this.rules.set(session.key, name);
    }
  }

  archive(session: Session, labels: Labels, staying: StayingSessions): Action {
    const { inventory } = this.input;
    const packs = this.rules.has(session.key) && packsFromProfile(session, inventory) && this.isPlaceFree(session);
    const action = archiveAction(asUnpacked(session, inventory), labels, staying, this.input, packs);
    if (packs) this.packedAtOnce.add(session.key);
    this.archived.set(session.key, { session, action });
    return action;
  }

  /** The removals, with the unpacking that they need before them, and the packing that is left after them. */
  around(removals: readonly Action[]): Action[] {
    const sessions = new Map([...this.archived.values()].map(({ session, action }) => [action, session]));
    const withUnpacking = removals.flatMap((action) => {
      const session = sessions.get(action);
      return session ? afterUnpacking(session, this.input.inventory, () => [action]) : action;
    });
    return [...withUnpacking, ...this.laterActions()];
  }

  /** For what is archived, or will be, and is not packed yet. They come last, as others may copy from the plain files. */
  private laterActions(): Action[] {
    const { inventory } = this.input;
    const reason = 'it is archived, and not packed yet';
    return this.outcome.remaining.flatMap(({ session }) => {
      const rule = this.rules.get(session.key);
      if (rule === undefined) {
        const isDue = this.only === undefined && !session.inProfile;
        return (isDue ? renewNoteAction(session, inventory) : undefined) ?? [];
      }
      const { session: before = session, action } = this.archived.get(session.key) ?? {};
      if (this.packedAtOnce.has(session.key) || !(before.inVault?.pack ?? this.isPlaceFree(before))) return [];
      return packAction(before, { rule, reason }, inventory, action);
    });
  }

  private isPlaceFree(session: Session): boolean {
    const { inventory } = this.input;
    return !inventory.probes.treeAt(packPlacesOf(session, inventory).pack);
  }

  notices(): Notice[] {
    const plain = [...this.archived].flatMap(([key, { session, action }]) => {
      const { store, vault } = profileNamed(this.input.inventory, session.profile);
      return this.rules.has(key) || store.device !== vault.device || this.compresses(action.rule) ? [] : action;
    });
    if (plain.length === 0) return [];
    return [notice('not-packed', { sessions: plain.length, bytes: sumBy(plain, ({ bytes }) => bytes) })];
  }

  private compresses(name: string | null): boolean {
    return this.input.policy.rules.some((rule) => rule.name === name && rule.action === 'archive' && rule.compress);
  }
}
