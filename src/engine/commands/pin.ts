import { daysInForce, NEVER_DAYS } from '../../actions/builtin-cleanup-dates.js';
import { pinAction, unpinAction } from '../../actions/pin.js';
import { isSessionId } from '../../model/ids.js';
import { withCallersProfile } from '../../inventory/profile-folders.js';
import type { Pinning } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import { profileNamed } from '../../model/inventory.js';
import type { PinEntry } from '../../model/outputs/pins.js';
import { refOf, type SessionRef, type Work } from '../../model/plan.js';
import { newestFirst } from '../../model/session.js';
import { offlineStores } from '../../model/wording/offline.js';
import { buildActions } from '../../planner/builder/index.js';
import {
  findNamed,
  isStartedIn,
  newestConversation,
  requireNamed,
  requireProfile,
} from '../../planner/commands/find-session.js';
import { planPinnedSafetyCopies } from '../../planner/commands/pin.js';
import { restoreFromTrash, restoreFromVault } from '../../planner/commands/restore.js';
import { trashedSessions } from '../../planner/commands/trashed-sessions.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { joinChanges } from '../changing/join-changes.js';
import { type Located, locate } from '../choosing/session-copies.js';
import { type Survey, survey, WITHOUT_RULES } from '../survey.js';
import { withNames } from '../choosing/trashed-titles.js';

export interface PinOptions {
  /** An id, the start of one, or a name. By default the calling session, else the newest conversation of `dir`. */
  session?: string;
  dir: string;
  dryRun?: boolean;
}

export async function pin(given: Context, options: PinOptions): Promise<Change<Pinning>> {
  const context = { ...given, places: withCallersProfile(given.policy, given.places) };
  const { dryRun } = options;
  const manner = { ...WITHOUT_RULES, command: 'pin', dryRun, thorough: true };
  const pinned = await change(context, manner, (surveyed): Pinning => {
    const { pins } = surveyed.saved;
    const { ref, located, facts } = subjectOf(options, context, surveyed);
    const restore = restoreFirst(located, surveyed) ?? { actions: [], notices: [] };
    // Where a restore is refused, what is in its way needs a safety copy all the same.
    const { actions, notices: more } =
      restore.actions.length > 0 ? { ...restore, notices: [] } : planPinnedSafetyCopies(ref.id, surveyed);
    const notices = [...restore.notices, ...more];
    return {
      ...facts,
      actions: buildActions([...(facts.wasPinned ? [] : [pinAction(ref, pins)]), ...actions], surveyed.inventory),
      notices,
    };
  });
  const isRestored = pinned.execution?.results.some(
    ({ action, outcome }) => action.type === 'restore' && outcome === 'done',
  );
  if (!isRestored) return pinned;
  // Only a new scan finds the files that are back.
  return joinChanges(
    pinned,
    await change(context, manner, (surveyed) => planPinnedSafetyCopies(pinned.work.id, surveyed)),
  );
}

/** No retain rule holds a session that its owner has purged, until it is back in its profile. */
function restoreFirst(located: Located | undefined, surveyed: Survey): Work | undefined {
  if (located?.trashed) return restoreFromTrash(located.trashed, false, surveyed);
  return located?.session.purged ? restoreFromVault(located.session, false, surveyed) : undefined;
}

export function unpin(context: Context, options: PinOptions): Promise<Change<Pinning>> {
  return change(context, { ...WITHOUT_RULES, command: 'unpin', dryRun: options.dryRun }, (surveyed) => {
    const { saved, inventory } = surveyed;
    const { ref, facts } = subjectOf(options, context, surveyed);
    return {
      ...facts,
      actions: buildActions(facts.wasPinned ? [unpinAction(ref, saved.pins, inventory.probes)] : [], inventory),
      notices: [],
    };
  });
}

/** Newest first, and last the pins whose session cannot be found. */
export async function listPins(context: Context): Promise<PinEntry[]> {
  const surveyed = await survey(context, WITHOUT_RULES);
  const entries = [...surveyed.saved.pins.ids].map((id): PinEntry => {
    const { session, trashed } = locate(id, undefined, surveyed) ?? {};
    return {
      id,
      standing: trashed ? 'trashed' : (session?.standing ?? 'unseen'),
      profile: session?.profile ?? null,
      project: session?.project ?? null,
      title: session?.title ?? null,
      lastActive: session ? new Date(session.lastActive).toISOString() : null,
      inVault: session?.inVault !== undefined,
    };
  });
  return entries.sort((a, b) => (b.lastActive ?? '').localeCompare(a.lastActive ?? ''));
}

interface Subject {
  ref: SessionRef;
  located: Located | undefined;
  facts: Omit<Pinning, keyof Work>;
}

function subjectOf(options: PinOptions, context: Context, surveyed: Survey): Subject {
  const { inventory, saved } = surveyed;
  const id = idOf(options, context, surveyed);
  const located = locate(id, undefined, surveyed);
  const ref = located ? refOf(located.session) : { id, profile: requireProfile(inventory).name, project: null };
  const days = daysInForce(profileNamed(inventory, ref.profile).cleanup);
  const cleanupDays = days !== undefined && days < NEVER_DAYS ? days : undefined;
  return { ref, located, facts: { id, session: located?.session, wasPinned: saved.pins.ids.has(id), cleanupDays } };
}

function idOf({ session: word, dir }: PinOptions, { places }: Context, { inventory, saved, backups }: Survey): string {
  const { callingSession } = places;
  if (word !== undefined && word.trim().toLowerCase() !== callingSession) {
    const [living] = findNamed(inventory.sessions, word);
    if (living) return living.id;
    // A pin can outlast its session, and must still be found to be ended.
    const pins = [...saved.pins.ids].map((id) => ({ id, profile: 'pinned' }));
    return requireNamed(
      [...withNames(trashedSessions(inventory), [word]), ...pins],
      word,
      '',
      offlineStores(inventory),
    )[0].id;
  }
  if (callingSession !== undefined) {
    if (isSessionId(callingSession)) return callingSession;
    throw new UserError(`CLAUDE_CODE_SESSION_ID is "${callingSession}", which is no session's id: name a session`);
  }
  const folder = inventory.probes.resolveProject(dir);
  const here = inventory.sessions.filter((it) => isStartedIn(it, folder) && !backups.has(it.profile));
  const newest = newestConversation(here.sort(newestFirst));
  if (!newest) throw new UserError(`no session was started in ${folder}: name one by its id or its name`);
  return newest.id;
}
