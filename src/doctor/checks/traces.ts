import { groupBy, sumBy, unique } from '../../model/collections.js';
import { treeBytes } from '../../model/files.js';
import type { Leftover } from '../../model/inventory.js';
import { count, formatBytes } from '../../model/units.js';
import { Survivors } from '../../rules/survivors.js';
import { findTraces } from '../../rules/sweep.js';
import type { Check, Observation } from '../check.js';

function byProfile(leftovers: readonly Leftover[], what: string, fix: string): Observation[] {
  return [...groupBy(leftovers, ({ profile }) => profile)].map(([profile, group]) => {
    const amount = `${count(group.length, 'item')}, ${formatBytes(sumBy(group, ({ item }) => treeBytes(item)))}`;
    return {
      message: `${profile} has ${what}: ${amount}, in ${unique(group.map(({ area }) => area)).join(', ')}.`,
      fix,
    };
  });
}

export const traces: Check = {
  summary: 'Files are left by sessions that are gone, or stranded away from their transcript',
  level: 'info',
  run(examination) {
    const { inventory, policy, now } = examination;
    const survivors = new Survivors(inventory.sessions);
    const isSettled = ({ item }: Leftover): boolean => now - item.changedAt > policy.safety.minIdle;
    const ofRole = (role: string, hasSession: boolean): Leftover[] =>
      inventory.leftovers.filter(({ item, id = '' }) => item.role === role && survivors.has(id) === hasSession);
    const isLent = ({ item }: Leftover): boolean => item.files.some((file) => survivors.borrows(file));
    return [
      ...byProfile(
        findTraces(examination, survivors).filter(isSettled),
        'traces of sessions that are gone',
        'Run "sessionctl prune --traces", or leave them to a sweep rule.',
      ),
      ...byProfile(
        ofRole('side', true).filter((leftover) => !isLent(leftover)),
        'stranded side folders, whose transcripts are in another profile or only in the vault',
        "They go with their session's last copy. To reunite them, hand the session to this profile.",
      ),
      ...byProfile(
        ofRole('retired', false),
        'retired transcripts that are the last copy of their session',
        'They are never swept. To resume one, take ".bak" off its name.',
      ),
    ];
  },
};
