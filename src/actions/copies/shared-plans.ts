// Several sessions can share a plan file.
import { isPlanSlot, NAMINGS } from '../../agents/names.js';
import { groupBy } from '../../model/collections.js';
import { itemOf, type Session } from '../../model/session.js';
import type { StayingSessions } from './staying-sessions.js';

/** A plan that a copy brings into a profile also belongs to the sessions there that record its slug and had lost it. */
export function sharingArrivedPlans(sessions: Iterable<Session>): Session[] {
  const planners = [...sessions].flatMap((session) =>
    session.standing === 'present' ? (session.slugs ?? []).map((slug) => ({ slug, session })) : [],
  );
  return [...groupBy(planners, ({ slug, session }) => `${session.profile}/${slug}`).values()].flatMap((group) => {
    const slotOf = ({ agent, id }: Session): string | undefined => NAMINGS[agent].plans?.slotOf(id, group[0].slug);
    const [arrived] = group.flatMap(({ session }) => {
      const item = session.inProfile?.items.find(({ slot }) => slot === slotOf(session));
      return item?.files[0]?.plannedFrom ? item : [];
    });
    return group.flatMap(({ session }) => {
      const [{ inProfile }, slot] = [session, slotOf(session)];
      if (!arrived || !inProfile || slot === undefined || inProfile.items.some((item) => item.slot === slot)) return [];
      const items = [...inProfile.items, itemOf(arrived, slot, arrived.role)];
      return { ...session, inProfile: { ...inProfile, items } };
    });
  });
}

/**
 * A shared plan file moves with the last of its sessions to be archived, and the others get a copy. This gives, by its
 * path, the sessions of each plan that no session in the profile needs afterwards, in the order of `archived`.
 */
export function plansLeavingWith(archived: readonly Session[], staying: StayingSessions): Map<string, Session[]> {
  const claims = archived.flatMap((session) =>
    (session.inProfile?.items ?? []).flatMap(({ slot, path }) => (isPlanSlot(slot) ? { session, path } : [])),
  );
  const leaving = [...groupBy(claims, ({ path }) => path)].filter(([path, [{ session }]]) => {
    const planners = session.slugs?.flatMap((slug) => staying.planning(slug)) ?? [];
    return !planners.some(({ inProfile }) => inProfile?.items.some((item) => item.path === path));
  });
  return new Map(leaving.map(([path, group]) => [path, group.map(({ session }) => session)]));
}
