import { existsSync } from 'node:fs';
import { cleanupTimeOf, daysLeftBy, decidingOutlook } from '../../actions/builtin-cleanup-dates.js';
import { planTakeover } from '../../agents/upkeep.js';
import { groupBy } from '../../model/collections.js';
import { sessionEntryOf } from '../../model/json-entries.js';
import type { Departure, ExplainOutput, Explanation } from '../../model/outputs/explain.js';
import { isWithin } from '../../model/paths.js';
import type { SessionRef } from '../../model/plan.js';
import { isRemoval, isSessionRule } from '../../model/policy.js';
import type { TrashedSession } from '../../model/session-copy.js';
import { newestFirst, type Session } from '../../model/session.js';
import { isPinned } from '../../model/stored/pins.js';
import { expiryOf } from '../../model/stored/trash.js';
import { formatDay } from '../../model/units.js';
import { offlineStores } from '../../model/wording/offline.js';
import { findNamed, isStartedIn, notFound } from '../../planner/commands/find-session.js';
import { trashedSessions } from '../../planner/commands/trashed-sessions.js';
import { everyCopy } from '../../planner/copies/every-copy.js';
import { nameable } from '../../planner/copies/find-copies.js';
import { nextChanges } from '../../planner/explain/next-change.js';
import { explainRule } from '../../planner/explain/rule-result.js';
import { decisionsOf } from '../../planner/decisions.js';
import { retainedInTrash } from '../../planner/retained-in-trash.js';
import { simulate } from '../../planner/simulation.js';
import { isRemoved } from '../../rules/judge.js';
import { runsNewestFirst } from '../../state/audit-reader.js';
import type { Context } from '../context.js';
import { type Survey, survey } from '../survey.js';

export interface Question {
  /** An id, the start of one, or a name. Undefined when only a path can be meant. */
  word: string | undefined;
  /** The same word as a path. */
  path: string;
}

export async function explain(context: Context, { word, path }: Question): Promise<ExplainOutput> {
  const surveyed = await survey(context, { given: { session: word } });
  const { inventory } = surveyed;
  const departures = departuresIn(context, surveyed);
  const offline = offlineStores(inventory);
  const answer = (
    project: string | null,
    sessions: readonly Session[],
    isMeant: (it: SessionRef) => boolean,
  ): ExplainOutput => ({
    project,
    sessions: explainSessions(sessions, surveyed),
    gone: departures.filter(isMeant),
    offline,
  });

  const [known] = word === undefined ? [] : findNamed([...inventory.sessions, ...departures], word);
  const [named] = known || word === undefined ? [known] : findNamed(nameable(everyCopy(inventory), word), word);
  const isNamed = ({ id }: { id: string }): boolean => id === named?.id;
  if (named) return answer(null, inventory.sessions.filter(isNamed), isNamed);

  const folder = inventory.probes.resolveProject(path);
  const started = inventory.sessions.filter((session) => isStartedIn(session, folder, true));
  const ofProject = answer(folder, started, ({ project }) => project !== null && isWithin(project, folder));
  if (existsSync(path) || ofProject.sessions.length + ofProject.gone.length > 0) return ofProject;
  if (word !== undefined && /^[0-9a-f]{8}[0-9a-f-]*$/i.test(word)) return answer(null, [], () => false);
  throw notFound(
    word === undefined
      ? `${path} does not exist, and no session was started there`
      : `no session has the id or name "${word}", and no project is there`,
    offline,
  );
}

function explainSessions(sessions: readonly Session[], input: Survey): Explanation[] {
  if (sessions.length === 0) return [];
  const { policy, inventory, now } = input;
  const outcome = simulate(input, {});
  const decisions = decisionsOf(outcome, { sessions });
  const { removed, remaining } = outcome;
  const { outlooks } = planTakeover(input, outcome);
  const rulings = groupBy([...removed, ...remaining], ({ session }) => session.key);
  const isBackup = ({ profile }: Session): number => Number(input.backups.has(profile));
  const turns = nextChanges(decisions, input);
  return decisions
    .sort((a, b) => isBackup(a.session) - isBackup(b.session) || newestFirst(a.session, b.session))
    .map(({ session, verdict, rule, reason, selectedBy, copiedTo, exportedTo }) => {
      const ruling = rulings.get(session.key)?.[0];
      const turn = turns.get(session.key);
      const contenders = policy.rules.filter(
        (it) => selectedBy.includes(it.name) && (isRemoval(it) || it.action === 'retain'),
      );
      const outlook = decidingOutlook(session.profile, outlooks, inventory);
      const cleanedUpAt = Math.max(now, cleanupTimeOf(session, outlook && daysLeftBy(outlook), inventory));
      const leavesAt = isRemoved({ verdict }) ? now : turn && isRemoved(turn.decision) ? turn.time : Infinity;
      return {
        session: sessionEntryOf(session),
        verdict,
        rule,
        reason,
        pinned: isPinned(session.id, inventory),
        outranks: contenders.flatMap(({ name, action }) => (action === verdict ? [] : name)),
        copiedTo: [...copiedTo],
        exportedTo: [...exportedTo],
        rules: ruling ? policy.rules.filter(isSessionRule).map((it) => explainRule(it, ruling)) : [],
        next: turn ? { date: formatDay(turn.time), verdict: turn.decision.verdict, rule: turn.decision.rule } : null,
        cleanedUpOn: cleanedUpAt < leavesAt ? formatDay(cleanedUpAt) : null,
        cleanupSetBy: cleanedUpAt < leavesAt ? (outlook?.setBy?.file ?? null) : null,
      };
    });
}

/** The last removal of each session that is not back in that profile, newest first. */
function departuresIn({ places }: Context, surveyed: Survey): Departure[] {
  const { inventory, policy } = surveyed;
  const placeOf = ({ id, profile }: Pick<SessionRef, 'id' | 'profile'>): string => `${profile}/${id}`;
  const settled = new Set(inventory.sessions.map(placeOf));
  const trashed = new Map(trashedSessions(inventory).map((it) => [placeOf(it), it]));
  const untilOf = ({ entry }: TrashedSession): string => new Date(expiryOf(entry, policy.safety)).toISOString();
  const seesArchive = inventory.vault.online && inventory.formerVaults.length === 0;
  const ids = new Set(inventory.sessions.map(({ id }) => id));
  const departures: Departure[] = [];
  for (const { run, actions } of runsNewestFirst(places.stateDir)) {
    for (const { action, session, time, rule, reason, to = null, result } of actions.toReversed()) {
      if (
        !session ||
        result?.outcome !== 'done' ||
        settled.has(placeOf(session)) ||
        ['expire', 'pack', 'describe', 'pin', 'unpin'].includes(action)
      )
        continue;
      // A session whose last entry is no removal was still there after that run, so sessionctl did not remove it.
      settled.add(placeOf(session));
      const inTrash = trashed.get(placeOf(session));
      const isLostArchive = action === 'archive' && seesArchive && !ids.has(session.id);
      if (action !== 'prune' && action !== 'retire' && !isLostArchive && !inTrash) continue;
      departures.push({
        ...session,
        run,
        time,
        action,
        rule,
        reason,
        to,
        inTrashUntil: inTrash ? untilOf(inTrash) : null,
      });
    }
  }
  // The trash outlives a log that was deleted.
  for (const [place, inTrash] of [...trashed].reverse()) {
    if (settled.has(place)) continue;
    const { id, profile, project, entry } = inTrash;
    const { run, time, action, rule } = entry;
    const reason = 'the log of that run is gone';
    departures.push({
      id,
      profile,
      project,
      run,
      time,
      action,
      rule,
      reason,
      to: null,
      inTrashUntil: untilOf(inTrash),
    });
  }
  const keepers = new Map(retainedInTrash(surveyed).map((it) => [placeOf(it), it.rule]));
  return departures.map((it) => ({ ...it, keptBy: keepers.get(placeOf(it)) }));
}
