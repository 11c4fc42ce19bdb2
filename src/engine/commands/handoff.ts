import { existsSync } from 'node:fs';
import { AGENTS } from '../../agents/index.js';
import { AGENT_TITLES } from '../../model/agents.js';
import { unique } from '../../model/collections.js';
import type { ClientProcess, Handoff, HandoffRequest } from '../../model/command-results.js';
import { Refusal, UserError } from '../../model/errors.js';
import { type Inventory, type Profile, profileNamed } from '../../model/inventory.js';
import type { Places } from '../../model/places.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { newestFirst, type Session } from '../../model/session.js';
import {
  findNamed,
  fitsWord,
  isStartedIn,
  newestConversation,
  requireNamed,
  requireProfile,
} from '../../planner/commands/find-session.js';
import { planHandoff } from '../../planner/commands/handoff.js';
import { copiesOutsideTrash } from '../../planner/copies/every-copy.js';
import { otherWorkNotices } from '../../planner/copies/find-copies.js';
import { orderCopies } from '../../planner/copies/order.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { type Survey, WITHOUT_RULES } from '../survey.js';

export interface HandoffOptions extends Pick<HandoffRequest, 'mode' | 'memory'> {
  target: string;
  /** By default the active profile, or else the one that has the named session. */
  source?: string;
  /** An id or a name. By default, the newest conversation of `dir`. */
  session?: string;
  /** A named session is looked for in this folder first and then, unless `onlyInDir`, in every other. */
  dir: string;
  onlyInDir?: boolean;
  force?: boolean;
  dryRun?: boolean;
}

export async function handoff(
  context: Context,
  options: HandoffOptions,
): Promise<Change<Handoff> & { start: ClientProcess }> {
  const { memory, force = false, dryRun } = options;
  const given = { session: options.session, profile: [options.target, options.source ?? []].flat() };
  const changed = await change(
    context,
    { ...WITHOUT_RULES, command: 'handoff', dryRun, thorough: true, given },
    (surveyed) => {
      const isToBeFound = options.source === undefined && options.session !== undefined;
      const implied = isToBeFound ? impliedSource(options.session ?? '', options.target, surveyed) : undefined;
      const { source, target } = routeOf(options.source ?? implied, options.target, surveyed.inventory);
      // A backup gives a session up only when it is named as the source.
      const mode = implied !== undefined && surveyed.backups.has(implied) ? 'copy' : options.mode;
      const { session, copy } = pick({ ...options, mode }, source, surveyed);
      const work = planHandoff({ session, target, mode, memory, force }, surveyed);
      const others = copy ? otherWorkNotices(copy, surveyed).filter(({ profile }) => profile !== target.name) : [];
      return { ...work, notices: [...work.notices, ...others] };
    },
  );
  // The profile as it was named: one that shares another's projects still has its own sign-in.
  const named = profileNamed(changed.survey.inventory, options.target);
  return { ...changed, start: clientStartOf(changed.work.request.session, named, context.places) };
}

/** Undefined stands for the active profile, which is the source whenever it has the session. */
function impliedSource(word: string, to: string, surveyed: Survey): string | undefined {
  const { inventory } = surveyed;
  const { name: target, agent } = requireProfile(inventory, to);
  const active = inventory.profiles.find((it) => it.active && it.agent === agent)?.primary;
  const elsewhere = inventory.sessions.filter(({ profile }) => profile !== target);
  if (elsewhere.filter(fitsWord(word)).some(({ profile }) => profile === active)) return undefined;
  const found = findNamed(elsewhere, word);
  // Which of two profiles in use is to give the session up is for the person to say.
  const inUse = unique(found.flatMap(({ profile }) => (surveyed.backups.has(profile) ? [] : profile)));
  if (inUse.length > 1) throw new UserError(`"${word}" is in ${inUse.join(' and ')}: -s names the source`);
  return leadingAmong(found, surveyed)?.profile;
}

/** The sessions have one id. */
function leadingAmong(sessions: readonly Session[], surveyed: Survey): SessionCopy | undefined {
  const copies = copiesOutsideTrash(surveyed.inventory, (id) => id === sessions[0]?.id);
  return orderCopies(
    copies.filter(({ owner }) => owner && sessions.includes(owner)),
    surveyed,
  )[0];
}

/** A move takes the whole session, so it is refused where the vault has other work of it. */
function pick(options: HandoffOptions, source: Profile, surveyed: Survey): { session: Session; copy?: SessionCopy } {
  const found = findIn(source, options, surveyed.inventory);
  const namesakes = surveyed.inventory.sessions.filter(({ id, profile }) => id === found.id && profile === source.name);
  const copy = leadingAmong(options.onlyInDir ? [found] : namesakes, surveyed);
  return { session: (options.mode === 'copy' ? copy?.session() : copy?.owner) ?? found, copy };
}

function routeOf(from: string | undefined, to: string, inventory: Inventory): Record<'source' | 'target', Profile> {
  const target = requireProfile(inventory, to);
  const source = requireProfile(inventory, from, target.agent);
  if (source.agent !== target.agent)
    throw new Refusal(
      `${source.name} is ${AGENT_TITLES[source.agent]}'s and ${to} is ${AGENT_TITLES[target.agent]}'s, and neither reads the other's sessions`,
    );
  const sourceName =
    from ?? inventory.profiles.find(({ active, agent }) => active && agent === target.agent)?.name ?? source.name;
  if (to === sourceName) throw new UserError(`${to} is the source: name another target, or another source with -s`);
  if (target === source) {
    throw new Refusal(`${to} and ${sourceName} share one projects folder, so either can resume the session as it is`);
  }
  if (target.availability !== 'online') throw new Refusal(`the profile ${to} (${target.path}) is offline`);
  return { source, target };
}

function findIn(source: Profile, { session: word, dir, onlyInDir }: HandoffOptions, inventory: Inventory): Session {
  const folder = inventory.probes.resolveProject(dir);
  const sessions = inventory.sessions.filter(({ profile }) => profile === source.name).sort(newestFirst);
  const here = sessions.filter((session) => isStartedIn(session, folder));
  if (word === undefined) {
    const newest = newestConversation(here);
    if (!newest) throw new UserError(`${source.name} has no session that was started in ${folder}`);
    return newest;
  }
  if (onlyInDir) return requireNamed(here, word, ` of ${folder} in ${source.name}`)[0];
  const found = findNamed(here, word)[0] ?? findNamed(sessions, word)[0];
  if (found) return found;
  const holders = unique(requireNamed(inventory.sessions, word).map(({ profile }) => profile));
  throw new UserError(`"${word}" is not in ${source.name} but in ${holders.join(' and ')}: -s names the source`);
}

export function clientStartOf(
  session: Session,
  profile: Profile,
  places: Places,
  { dir, more = [] }: { dir?: string; more?: readonly string[] } = {},
): ClientProcess {
  const { agent, cwd, directory } = session;
  const own = directory === 'present' && cwd !== undefined && existsSync(cwd) ? cwd : undefined;
  return AGENTS[agent].client.resume(session, { profile, places, cwd: dir ?? own, more });
}
