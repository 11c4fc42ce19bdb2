import { type Scrub, scrub, type ScrubbedPack } from '../../inventory/vault/scrub.js';
import { packSlot } from '../../inventory/vault/slots.js';
import { type Session, shortId } from '../../model/session.js';
import type { ScrubRecord } from '../../model/stored/scrub.js';
import { count, MONTH } from '../../model/units.js';
import { quoted, text, type Text } from '../../model/wording/text.js';
import { copiesOfId } from '../../planner/copies/find-copies.js';
import { canBeRead, contains } from '../../planner/copies/order.js';
import type { Check, Examination, Observation } from '../check.js';

export const damagedPacks: Check = {
  summary: 'A packed session does not fit its checksum, or has lost its note',
  level: 'error',
  async run(examination, { isNamed }) {
    const { inventory, saved, now, progress } = examination;
    const record = saved.ledger().scrub;
    const scrubbed = await scrub(inventory, { record, now, everything: isNamed, progress });
    const faults = scrubbed.packs.flatMap((pack) => {
      const observation = observationOf(pack, examination);
      return observation ? { ...observation, sessions: [pack.session.id] } : [];
    });
    return [...faults, ...inventory.sessions.flatMap(packsBesidePlainFiles), ...overdue(scrubbed, record, now)];
  },
};

/** Finding nothing means little while no runs take their share. */
function overdue({ packs, unread }: Scrub, record: ScrubRecord | undefined, now: number): Observation[] {
  const since = record?.roundEndedAt ?? -Infinity;
  const isLate = now - since > MONTH && packs.some(({ file }) => now - file.mtimeMs > MONTH);
  if (unread === 0 || !isLate) return [];
  return [
    {
      level: 'info',
      message: `No runs have read the whole archive within the last month, and this check left out ${count(unread, 'pack')}.`,
      fix: text`A nightly ${quoted('apply')} reads them in turn. To read all now: ${quoted('doctor', '--only', 'damaged-packs')}.`,
    },
  ];
}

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

function remedyForDamage({ session: { id }, file }: ScrubbedPack, examination: Examination): Text {
  const { inventory } = examination;
  const copies = copiesOfId(id, examination);
  const own = copies.find(({ transcript }) => transcript.path.startsWith(`${file.path}/`));
  const whole = copies.find((it) => own && canBeRead(it, inventory) && contains(it, own, inventory));
  const giveUp = quoted('restore', id, '--accept-loss');
  return whole
    ? text`Another copy has all of its messages. ${giveUp} goes on with that, and moves the pack to the trash.`
    : text`Bring the file back from a backup. Without one, ${quoted('restore', id, '--salvage')} brings back what lies before the damage, and ${giveUp} then moves the pack to the trash.`;
}

function observationOf(scrubbed: ScrubbedPack, examination: Examination): Observation | undefined {
  const { session, file, note, condition } = scrubbed;
  const id = shortId(session.id);
  switch (condition) {
    case 'damaged':
      return { message: `The pack of ${id} is damaged.`, fix: remedyForDamage(scrubbed, examination), file: file.path };
    case 'unreadable':
      return {
        message: `The pack of ${id} cannot be read.`,
        fix: 'Check its owner and mode, and its disk.',
        file: file.path,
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
