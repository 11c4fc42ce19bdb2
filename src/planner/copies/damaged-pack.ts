// What `restore` does for a session whose pack is damaged.
import { giveUpPackAction } from '../../actions/salvage.js';
import type { Work } from '../../model/plan.js';
import type { Pack, Session } from '../../model/session.js';
import { isMainCopy, type SessionCopy } from '../../model/session-copy.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import { salvage } from '../commands/salvage.js';
import { bringBack } from './bring-back.js';
import { copiesOfId } from './find-copies.js';
import { canBeRead, contains } from './order.js';

export interface DamageOptions {
  force?: boolean;
  salvage?: boolean;
  /** Salvages too, and then moves the pack to the trash. */
  acceptLoss?: boolean;
}

export interface DamagedArchive {
  copy: SessionCopy;
  session: Session;
  pack: Pack;
}

export function damagedArchiveOf(copy: SessionCopy, { inventory }: PlanInput): DamagedArchive | undefined {
  const session = isMainCopy(copy) && copy.place === 'vault' ? copy.owner : undefined;
  const pack = session?.inVault?.pack;
  return pack && (pack.isDamaged || !canBeRead(copy, inventory)) ? { copy, session, pack } : undefined;
}

export function restoreDamaged(damaged: DamagedArchive, options: DamageOptions, input: PlanInput): Work {
  const { session } = damaged;
  const { actions, notices } = saveWhatIsLeft(damaged, options, input);
  const obstacles = notices.filter(({ kind, topic }) => kind === 'conflict' && topic !== 'nothing-to-salvage');
  if (options.acceptLoss && obstacles.length === 0)
    return {
      actions: buildActions([...actions, giveUpPackAction(session, actions)], input.inventory),
      notices: notices.filter(({ kind }) => kind !== 'conflict'),
    };
  const isRefused = notices.some(({ kind }) => kind === 'conflict');
  return {
    actions,
    notices: isRefused ? notices : [...notices, notice('damaged-pack-stays', { session: session.id })],
  };
}

/** A copy with all that the pack had is better than a salvage. */
function saveWhatIsLeft({ copy, session, pack }: DamagedArchive, options: DamageOptions, input: PlanInput): Work {
  const { inventory } = input;
  const { force = false } = options;
  const whole = copiesOfId(copy.id, input).filter((it) => canBeRead(it, inventory) && contains(it, copy, inventory));
  const hasConversation = whole.some(({ place, profile }) => place === 'profile' && profile === copy.profile);
  if (whole[0] && !hasConversation) return bringBack(whole[0], copy.profile, force, input);
  if (!options.salvage && !options.acceptLoss)
    return hasConversation ? { actions: [], notices: [] } : bringBack(copy, copy.profile, force, input);
  const { drafts, notices } = salvage(session, pack, { force, hasConversation }, inventory);
  return { actions: buildActions(drafts, inventory), notices };
}
