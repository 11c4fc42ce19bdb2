import { isConversation } from '../../actions/copies/older-text.js';
import { lostFromVault } from '../../inventory/vault/lost-archives.js';
import type { Notice } from '../../model/plan.js';
import { mainCopy, type Session, shortId } from '../../model/session.js';
import { bySlot, placedIn } from '../../model/session-files.js';
import { count } from '../../model/units.js';
import { quoted, text, type Text } from '../../model/wording/text.js';
import { olderTextNotices, overwrittenNotices } from '../../planner/vault-notices.js';
import { notice } from '../../report/notices/index.js';
import { type Check, idsOf, type Observation, observationOf, someOf } from '../check.js';

function about(sessions: readonly Session[], fault: string, fix: Text, level?: Observation['level']): Observation[] {
  const message = `${fault} for ${count(sessions.length, 'session')} ${someOf(sessions)}.`;
  return sessions.length === 0 ? [] : [{ level, message, fix, sessions: idsOf(sessions) }];
}

const asWarning = (it: Notice): Observation => ({ ...observationOf(it), level: 'warn' });

export const vaultIntegrity: Check = {
  summary: 'A safety copy is missing, unreadable, or differs from its original',
  level: 'error',
  run({ inventory, plan, saved }) {
    const { sessions, probes, vault, formerVaults } = inventory;
    const toProtect = new Set(
      plan.actions.flatMap(({ type, session }) =>
        type === 'protect' && session ? `${session.profile}/${session.id}` : [],
      ),
    );
    const unprotected = sessions.filter(({ inVault, profile, id }) => !inVault && toProtect.has(`${profile}/${id}`));
    const unreadable = sessions.filter(
      ({ inVault, standing, unreadable: problem }) =>
        inVault &&
        !inVault.pack?.isDamaged &&
        ((standing !== 'present' && problem !== undefined) || inVault.items.some((item) => item.problem)),
    );
    const emptied = sessions.filter(
      (session) => session.standing === 'vanished' && mainCopy(session).transcript.size === 0,
    );
    const damaged = sessions.filter(({ inVault }) => inVault?.isDamaged);
    const parted = sessions.filter(({ standing, inProfile, inVault }) => {
      if (inVault?.isDamaged) return false;
      const originals = bySlot(inVault && inProfile?.items);
      return placedIn(inVault?.items ?? []).some((placed) => {
        const { slot, file } = placed;
        const original = originals.get(slot);
        if (!original || probes.isVolatile(file.path)) return false;
        const isOlderText = standing === 'present' && isConversation(placed, probes);
        return !isOlderText && probes.compare(original, file).relation === 'diverged';
      });
    });
    return [
      ...about(unreadable, 'Files in the vault cannot be read', "Check the owner and modes of the vault's folder."),
      ...about(
        emptied,
        "The vault's transcript, the last copy, is empty",
        'Something overwrote it in place. Only a backup can bring it back.',
      ),
      ...overwrittenNotices(
        sessions.filter((it) => !emptied.includes(it)),
        inventory,
      ).map(observationOf),
      ...olderTextNotices(sessions, inventory).map(asWarning),
      ...lostFromVault(inventory, saved.ledger()).map(({ id, path }) => ({
        message: `The session ${shortId(id)} is gone from the vault, which had its last copy, and sessionctl did not remove it.`,
        fix: text`Bring back its files in ${vault.root} from a backup. If it is meant to be gone, run ${quoted('restore', shortId(id), '--accept-loss')}; without the id, that accepts every such loss.`,
        file: path ?? vault.root,
        sessions: [id],
      })),
      ...about(
        damaged,
        'The safety copy of the transcript is damaged',
        text`The original is whole. Run ${quoted('apply')}, which copies it again while it is protected.`,
        'warn',
      ),
      ...about(
        parted,
        'A file differs from its safety copy',
        'The vault keeps both, the newer under versions/. Delete the one that you do not want.',
        'warn',
      ),
      ...formerVaults.map((folder) => asWarning(notice('former-vault', { folder, vault: vault.root }))),
      ...about(unprotected, 'There is no safety copy yet', text`Run ${quoted('apply')}.`, 'info'),
    ];
  },
};
