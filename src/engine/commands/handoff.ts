import { existsSync } from 'node:fs';
import { AGENTS } from '../../agents/index.js';
import { unique } from '../../model/collections.js';
import type { ClientProcess, Handoff, HandoffRequest } from '../../model/command-results.js';
import { Refusal, UserError } from '../../model/errors.js';
import { type Inventory, type Profile, profileNamed } from '../../model/inventory.js';
import type { Places } from '../../model/places.js';
import { newestFirst, type Session } from '../../model/session.js';
import {
  findNamed,
  isStartedIn,
  newestConversation,
  requireNamed,
  requireProfile,
} from '../../planner/commands/find-session.js';
import { planHandoff } from '../../planner/commands/handoff.js';
import { type Change, change } from '../changing/change.js';
import type { Context } from '../context.js';
import { impliedSource } from '../choosing/handoff-source.js';
import { WITHOUT_RULES } from '../survey.js';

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
  const changed = await change(
    context,
    { ...WITHOUT_RULES, command: 'handoff', dryRun, thorough: true },
    (surveyed) => {
      const isToBeFound = options.source === undefined && options.session !== undefined;
      const implied = isToBeFound ? impliedSource(options.session ?? '', options.target, surveyed) : undefined;
      const { source, target } = routeOf(options.source ?? implied, options.target, surveyed.inventory);
      // A backup gives a session up only when it is named as the source.
      const mode = implied !== undefined && surveyed.backups.has(implied) ? 'copy' : options.mode;
      return planHandoff({ session: pick(options, source, surveyed.inventory), target, mode, memory, force }, surveyed);
    },
  );
  // The profile as it was named: one that shares another's projects still has its own sign-in.
  const named = profileNamed(changed.survey.inventory, options.target);
  return { ...changed, start: clientStartOf(changed.work.request.session, named, context.places) };
}

function routeOf(from: string | undefined, to: string, inventory: Inventory): Record<'source' | 'target', Profile> {
  const [source, target] = [requireProfile(inventory, from), requireProfile(inventory, to)];
  const sourceName = from ?? inventory.profiles.find(({ active }) => active)?.name ?? source.name;
  if (to === sourceName) throw new UserError(`${to} is the source: name another target, or another source with -s`);
  if (target === source) {
    throw new Refusal(`${to} and ${sourceName} share one projects folder, so either can resume the session as it is`);
  }
  if (target.availability !== 'online') throw new Refusal(`the profile ${to} (${target.path}) is offline`);
  return { source, target };
}

function pick({ session: word, dir, onlyInDir }: HandoffOptions, source: Profile, inventory: Inventory): Session {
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
