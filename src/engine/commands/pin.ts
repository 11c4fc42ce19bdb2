import { daysInForce, NEVER_DAYS } from '../../actions/builtin-cleanup-dates.js';
import { pinAction, unpinAction } from '../../actions/pin.js';
import type { Given } from '../../inventory/named-agents.js';
import { isSessionId } from '../../model/ids.js';
import { withCallersProfile } from '../../inventory/profile-folders.js';
import type { Pinning } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import { NO_CLEANUP } from '../../model/inventory.js';
import type { PinEntry } from '../../model/outputs/pins.js';
import { refOf, type SessionRef, type Work } from '../../model/plan.js';
import type { SessionCopy } from '../../model/session-copy.js';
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
import { planPinned } from '../../planner/commands/pin.js';
import { everyCopy } from '../../planner/copies/every-copy.js';
import { chosenCopy, nameable } from '../../planner/copies/find-copies.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { type Survey, survey, WITHOUT_RULES } from '../survey.js';

export interface PinOptions {
  /** An id, the start of one, or a name. By default the calling session, else the newest conversation of `dir`. */
  session?: string;
  dir: string;
  dryRun?: boolean;
}

export function pin(given: Context, options: PinOptions): Promise<Change<Pinning>> {
  const context = { ...given, places: withCallersProfile(given.policy, given.places) };
  const manner = {
    ...WITHOUT_RULES,
    command: 'pin',
    dryRun: options.dryRun,
    thorough: true,
    given: subjectWords(options, context),
  };
  return change(context, manner, (surveyed): Pinning => {
    const { ref, copy, facts } = subjectOf(options, context, surveyed);
    const pinning = facts.wasPinned ? [] : [pinAction(ref, surveyed.saved.pins)];
    const { actions, notices } = planPinned(ref.id, copy, surveyed);
    return { ...facts, actions: buildActions([...pinning, ...actions], surveyed.inventory), notices };
  });
}

export function unpin(context: Context, options: PinOptions): Promise<Change<Pinning>> {
  return change(
    context,
    { ...WITHOUT_RULES, command: 'unpin', dryRun: options.dryRun, given: subjectWords(options, context) },
    (surveyed) => {
      const { saved, inventory } = surveyed;
      const { ref, facts } = subjectOf(options, context, surveyed);
      return {
        ...facts,
        actions: buildActions(facts.wasPinned ? [unpinAction(ref, saved.pins, inventory.probes)] : [], inventory),
        notices: [],
      };
    },
  );
}

/** Newest first, and last the pins whose session cannot be found. */
export async function listPins(context: Context): Promise<PinEntry[]> {
  const surveyed = await survey(context, { ...WITHOUT_RULES, everyAgent: true });
  const entries = [...surveyed.saved.pins.ids].map((id): PinEntry => {
    const copy = chosenCopy(id, {}, surveyed);
    const session = copy?.session();
    return {
      id,
      standing: copy?.trashed ? 'trashed' : (session?.standing ?? 'unseen'),
      profile: session?.profile ?? null,
      project: session?.project ?? null,
      title: session?.title ?? null,
      lastActive: session ? new Date(session.lastActive).toISOString() : null,
      inVault: copy?.owner?.inVault !== undefined,
    };
  });
  return entries.sort((a, b) => (b.lastActive ?? '').localeCompare(a.lastActive ?? ''));
}

const subjectWords = ({ session }: PinOptions, { places }: Context): Given => ({
  session: session ?? places.callingSession,
});

interface Subject {
  ref: SessionRef;
  copy: SessionCopy | undefined;
  facts: Omit<Pinning, keyof Work>;
}

function subjectOf(options: PinOptions, context: Context, surveyed: Survey): Subject {
  const { inventory, saved } = surveyed;
  const id = idOf(options, context, surveyed);
  const copy = chosenCopy(id, {}, surveyed);
  const session = copy?.session();
  const ref = session ? refOf(session) : { id, profile: requireProfile(inventory).name, project: null };
  const days = daysInForce(inventory.profiles.find(({ name }) => name === ref.profile)?.cleanup ?? NO_CLEANUP);
  const cleanupDays = days !== undefined && days < NEVER_DAYS ? days : undefined;
  return { ref, copy, facts: { id, session, wasPinned: saved.pins.ids.has(id), cleanupDays } };
}

function idOf({ session: word, dir }: PinOptions, { places }: Context, { inventory, saved, backups }: Survey): string {
  const { callingSession } = places;
  if (word !== undefined && word.trim().toLowerCase() !== callingSession) {
    const [living] = findNamed(inventory.sessions, word);
    if (living) return living.id;
    // A pin can outlast its session, and must still be found to be ended.
    const pins = [...saved.pins.ids].map((id) => ({ id, profile: 'pinned' }));
    return requireNamed([...nameable(everyCopy(inventory), word), ...pins], word, '', offlineStores(inventory))[0].id;
  }
  if (word === undefined && places.hasSeveralCallers)
    throw new UserError('one agent was started from another, so either session may be meant: name one');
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
