// Some agents keep a thread's name and text apart from its files. Those records go with its last copy, and no sooner.
import { changesOf, removedBy } from '../actions/new-action.js';
import { groupBy, unique } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import { folderOf } from '../model/paths.js';
import type { Draft, DraftWork, Notice } from '../model/plan.js';
import type { Session } from '../model/session.js';
import type { ForgetStep } from '../model/step.js';
import type { ThreadRecords } from '../model/text-probes.js';
import { notice } from '../report/notices/index.js';

export interface Survivors {
  sessions: readonly Session[];
  /** The plan's drafts before these, which may empty entries of the trash. */
  earlier?: readonly Draft[];
}

/** One thread in one index or database. */
interface Claim {
  id: string;
  records: ThreadRecords;
  /** The last of the drafts that delete a copy of it. */
  draft: Draft | undefined;
  /** Why it stays. */
  cause: string | undefined;
}

/** Adds the steps to those of `drafts` that delete a thread for good, from a store or from the trash. */
export function withRecordsForgotten(drafts: readonly Draft[], survivors: Survivors, inventory: Inventory): DraftWork {
  if (!drafts.some(deletesThreads)) return { drafts: [...drafts], notices: [] };
  const all = [...(survivors.earlier ?? []), ...drafts];
  const living = threadsThatLive(survivors.sessions, removedBy(all), inventory);
  const copies = groupBy(
    all.filter(deletesThreads).flatMap((draft) => threadsOf(draft).map((id) => ({ id, draft }))),
    ({ id }) => id,
  );
  const deletionsOf = (id: string): Draft[] => copies.get(id)?.map(({ draft }) => draft) ?? [];
  const gone = unique(drafts.filter(deletesThreads).flatMap(threadsOf)).filter((id) => !living.has(id));
  const everyRecords = inventory.texts?.threadRecords() ?? [];
  const unseen = unseenStoreOf(inventory, everyRecords);
  const claims = everyRecords.flatMap((records) =>
    gone
      .filter((id) => records.ids.has(id) || records.problem !== undefined)
      .map((id): Claim => {
        const kin = records.familyOf(id).some((it) => living.has(it)) ? 'a subagent of it still has a copy' : undefined;
        return { id, records, draft: deletionsOf(id).at(-1), cause: records.problem ?? unseen ?? kin };
      }),
  );
  const going = groupBy(
    claims.filter(({ cause }) => cause === undefined),
    ({ draft }) => draft,
  );
  const completed = drafts.map((draft) => {
    const own = going.get(draft);
    if (!own) return draft;
    const others = unique(own.flatMap(({ id }) => deletionsOf(id))).filter((other) => other !== draft);
    return {
      ...draft,
      steps: [...draft.steps, ...stepsFor(own)],
      awaits: [...(draft.awaits ?? []), ...changesOf(others)],
    };
  });
  const last = drafts.flatMap((draft) =>
    deletesThreads(draft) && !living.has(draft.session?.id ?? '') ? (draft.session ?? []) : [],
  );
  const unread = last.filter(({ profile }) => !everyRecords.some((it) => it.profile === profile));
  return {
    drafts: completed,
    notices: [
      ...noticesOf(claims),
      ...[...groupBy(unread, ({ profile }) => profile)].map(([profile, group]) =>
        notice('thread-records-unread', { profile, ids: unique(group.map(({ id }) => id)) }),
      ),
    ],
  };
}

const threadsOf = ({ session }: Draft): readonly string[] => session?.parts ?? [];
const deletesThreads = (draft: Draft): boolean => draft.effect === 'freed' && threadsOf(draft).length > 0;

function stepsFor(claims: readonly Claim[]): ForgetStep[] {
  return [...groupBy(claims, ({ records }) => records)].map(([{ agent, path }, own]) => ({
    op: 'forget',
    agent,
    path,
    ids: own.map(({ id }) => id),
    projects: [],
  }));
}

function noticesOf(claims: readonly Claim[]): Notice[] {
  const staying = claims.flatMap(({ id, records: { path }, cause }) =>
    cause === undefined ? [] : { id, path, cause },
  );
  return [
    ...[...groupBy(staying, ({ path, cause }) => `${path} ${cause}`).values()].map((group) =>
      notice('thread-records-stay', { path: group[0].path, ids: group.map(({ id }) => id), cause: group[0].cause }),
    ),
    ...unique(claims.map(({ records }) => folderOf(records.path))).map((path) =>
      notice('thread-residue-stays', { path }),
    ),
  ];
}

function threadsThatLive(
  sessions: readonly Session[],
  taken: ReadonlySet<string>,
  { trash, runningIds }: Inventory,
): Set<string> {
  const trashed = trash.entries().flatMap(({ session, folder }) => (session && !taken.has(folder) ? session : []));
  return new Set([...runningIds, ...[...sessions, ...trashed].flatMap(({ id, parts }) => parts ?? id)]);
}

function unseenStoreOf({ vault, profiles }: Inventory, records: readonly ThreadRecords[]): string | undefined {
  if (!vault.online) return 'the archive is offline, and may have a copy';
  const agents = new Set(records.map(({ agent }) => agent));
  const unseen = profiles.find(
    (it) => agents.has(it.agent) && (it.availability === 'offline' || it.blindSpots.length > 0),
  );
  return unseen && `the profile ${unseen.name} cannot be read whole, and may have a copy`;
}
