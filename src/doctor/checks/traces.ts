import { StayingSessions } from '../../actions/copies/staying-sessions.js';
import { findLeftoverConversations, findTraces } from '../../actions/sweep.js';
import { groupBy, sumBy, unique } from '../../model/collections.js';
import { treeBytes } from '../../model/files.js';
import type { Leftover } from '../../model/inventory.js';
import { count, formatBytes } from '../../model/units.js';
import { quoted, type Text, text } from '../../model/wording/text.js';
import type { Check, Observation } from '../check.js';

function byProfile(leftovers: readonly Leftover[], what: string, fixFor: (profile: string) => Text): Observation[] {
  return [...groupBy(leftovers, ({ profile }) => profile)].map(([profile, group]) => {
    const amount = `${count(group.length, 'item')}, ${formatBytes(sumBy(group, ({ item }) => treeBytes(item)))}`;
    return {
      message: `${profile} has ${what}: ${amount}, in ${unique(group.map(({ area }) => area)).join(', ')}.`,
      fix: fixFor(profile),
      sessions: unique(group.flatMap(({ id }) => id ?? [])),
    };
  });
}

export const traces: Check = {
  summary: 'Files are left by sessions that are gone, or stranded away from their transcript',
  level: 'info',
  run(examination) {
    const { inventory, policy, now } = examination;
    const staying = new StayingSessions(inventory.sessions);
    const isSettled = ({ item }: Leftover): boolean => now - item.changedAt > policy.safety.minIdle;
    const stranded = inventory.leftovers.filter(({ item, id = '' }) => item.role === 'side' && staying.has(id));
    const isLent = ({ item }: Leftover): boolean => item.files.some((file) => staying.borrows(file));
    return [
      ...byProfile(
        findTraces(examination, staying).filter(isSettled),
        'traces of sessions that are gone',
        (profile) => text`Run ${quoted('prune', '--traces', '-p', profile)}, or leave them to a sweep rule.`,
      ),
      ...byProfile(
        stranded.filter((leftover) => !isLent(leftover)),
        'stranded side folders, whose transcripts are in another profile or only in the vault',
        () => "They go with their session's last copy. To reunite them, hand the session to this profile.",
      ),
      ...byProfile(
        findLeftoverConversations(inventory, staying),
        'what is left of conversations whose transcripts are gone',
        () =>
          text`No rule removes it; ${quoted('clear', 'ID')} does. To resume a retired transcript, take ".bak" off its name.`,
      ),
    ];
  },
};
