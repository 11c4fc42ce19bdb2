import { runJobs } from '../../inventory/threads/run-jobs.js';
import { packPlacesOf } from '../../actions/pack.js';
import type { PackCondition } from '../../inventory/vault/pack-notes.js';
import { packSlot } from '../../inventory/vault/slots.js';
import { sumBy } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import { type Session, shortId, storedBytesOf } from '../../model/session.js';
import { command, quoted, text, type Text } from '../../model/wording/text.js';
import type { Check, Observation } from '../check.js';

export const damagedPacks: Check = {
  summary: 'A packed session does not fit its checksum, or has lost its note',
  level: 'error',
  async run({ inventory, progress }) {
    const packed = inventory.sessions.filter(({ inVault }) => inVault?.pack);
    // No cache: a disk damages a file without changing its times.
    const conditions = await runJobs(
      'checkPack',
      packed.map((session) => packPlacesOf(session, inventory)),
      sumBy(packed, storedBytesOf),
      (done, total) => progress?.('Checking packs', done, total),
    );
    const faults = packed.flatMap((session, at) => {
      const observation = observationOf(conditions[at], session, inventory);
      return observation ? { ...observation, sessions: [session.id] } : [];
    });
    return [...faults, ...inventory.sessions.flatMap(packsBesidePlainFiles)];
  },
};

function packsBesidePlainFiles({ id, inVault }: Session): Observation[] {
  const packs = inVault?.items.filter(({ slot }) => slot === packSlot(id)) ?? [];
  return packs.map(({ path }) => ({
    level: 'warn',
    message: `The vault has ${shortId(id)} both plain and packed. The plain transcript counts, since the pack lacks part of it or is damaged.`,
    fix: 'See what the pack has, with "brotli -dc FILE | tar x" in an empty folder. Then delete it and its note.',
    file: path,
    sessions: [id],
  }));
}

function remedyForDamage({ id, profile }: Session, { sessions }: Inventory): Text {
  const other = sessions.find((it) => it.id === id && it.profile !== profile && it.unreadable === undefined);
  return other
    ? text`The profile ${other.profile} has a copy. To go on from that, move this one to the trash: ${command('clear', '--session', id, '--profile', profile, '--ignore-policy')}`
    : 'Bring the file back from a backup. Without one, move it out of the vault; "brotli -dc FILE | tar x" in an empty folder gives what comes before the damage.';
}

function observationOf(
  condition: PackCondition | undefined,
  session: Session,
  inventory: Inventory,
): Observation | undefined {
  const id = shortId(session.id);
  const { pack, note } = packPlacesOf(session, inventory);
  switch (condition) {
    case 'damaged':
      return {
        message: `The pack of ${id} is damaged or cannot be read, so that session cannot be restored.`,
        fix: remedyForDamage(session, inventory),
        file: pack,
      };
    case 'note-lost':
      return {
        level: 'warn',
        message: `The note of the packed session ${id} is lost or damaged. Its pack is whole.`,
        fix: text`Run ${quoted('apply')}, which writes the note again.`,
        file: note,
      };
    case 'note-differs':
      return {
        message: `The note of the packed session ${id} does not describe its pack, which is whole in itself.`,
        fix: text`Unless the pack was replaced by mistake, delete the note and run ${quoted('apply')}.`,
        file: note,
      };
    case 'whole':
    case undefined:
      return undefined;
  }
}
