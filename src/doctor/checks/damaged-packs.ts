import { runJobs } from '../../inventory/threads/run-jobs.js';
import { packPlacesOf } from '../../actions/pack.js';
import type { PackCondition } from '../../inventory/vault/pack-notes.js';
import { sumBy } from '../../model/collections.js';
import { shortId, storedBytesOf } from '../../model/session.js';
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
    return packed.flatMap((session, at) => {
      const observation = observationOf(conditions[at], shortId(session.id), packPlacesOf(session, inventory));
      return observation ? { ...observation, sessions: [session.id] } : [];
    });
  },
};

function observationOf(
  condition: PackCondition | undefined,
  id: string,
  { pack, note }: { pack: string; note: string },
): Observation | undefined {
  switch (condition) {
    case 'damaged':
      return {
        message: `The pack of ${id} is damaged or cannot be read, so that session cannot be restored.`,
        fix: 'Bring the file back from a backup. Without one, "brotli -dc FILE | tar x" in an empty folder gives what comes before the damage.',
        file: pack,
      };
    case 'note-lost':
      return {
        level: 'warn',
        message: `The note of the packed session ${id} is lost or damaged. Its pack is whole.`,
        fix: 'Run "sessionctl apply", which writes the note again.',
        file: note,
      };
    case 'note-differs':
      return {
        message: `The note of the packed session ${id} does not describe its pack, which is whole in itself.`,
        fix: 'Unless the pack was replaced by mistake, delete the note and run "sessionctl apply".',
        file: note,
      };
    case 'whole':
    case undefined:
      return undefined;
  }
}
