// Brings a session to a profile in which the client can be started on it. The caller starts it, with no lock held.
import { existsSync } from 'node:fs';
import { AGENTS } from '../../agents/index.js';
import { AGENT_TITLES, type AgentName } from '../../model/agents.js';
import type { ClientProcess, ListedSession } from '../../model/command-results.js';
import { Refusal, UserError } from '../../model/errors.js';
import { isHit } from '../../model/found.js';
import { type Inventory, type Profile, profileNamed } from '../../model/inventory.js';
import { shellQuote } from '../../model/paths.js';
import type { Work } from '../../model/plan.js';
import { isMainCopy, type SessionCopy } from '../../model/session-copy.js';
import { type Session, shortId } from '../../model/session.js';
import { command, quoted, text } from '../../model/wording/text.js';
import { requireProfile } from '../../planner/commands/find-session.js';
import { bringBack } from '../../planner/copies/bring-back.js';
import { chosenCopy, otherWorkNotices } from '../../planner/copies/find-copies.js';
import { withBases } from '../../planner/copies/with-bases.js';
import { isAbridged } from '../../planner/vault-notices.js';
import { ifAbridgedOnPurpose } from '../../report/notices/stores.js';
import { findProgram } from '../../system/programs.js';
import { carryOut, type Change, propose } from '../changing/change.js';
import { ifItFits } from '../changing/room.js';
import type { Context } from '../context.js';
import { clientStartOf } from './handoff.js';
import { candidatesFor, isElsewhere, type Wanted } from '../choosing/resume-choice.js';
import { type Survey, WITHOUT_RULES } from '../survey.js';

export interface ResumeOptions extends Wanted {
  /** Asked when several sessions fit, or nothing says which is meant. Undefined calls the command off. */
  pick: (rows: ListedSession[]) => Promise<ListedSession | undefined>;
  /** Start in `dir`, not in the session's own folder. */
  here?: boolean;
  /** As for `restore` and `handoff`, and a session that seems open is resumed too. */
  force?: boolean;
  clientArgs?: readonly string[];
  /** Called before anything is brought back. It may throw, as when that agent's client is not installed. */
  onChosen?: (agent: AgentName) => void;
}

export interface Resumption extends Change {
  /** Undefined when nothing was picked, or the session could not be brought back. */
  ready?: ClientProcess;
}

const SCAN = { ...WITHOUT_RULES, command: 'resume', thorough: true };

export function requireClient(agent: AgentName, searchPath: string | undefined): string {
  const name = AGENTS[agent].client.program;
  const program = findProgram(name, searchPath);
  if (program !== undefined) return program;
  throw new UserError(
    `"${name}" is not on the PATH, so nothing was done. Install ${AGENT_TITLES[agent]}, or add its folder to the PATH.\n` +
      'With --print, sessionctl brings the session back and prints the command to run.',
  );
}

export async function prepareResume(context: Context, options: ResumeOptions): Promise<Resumption> {
  const { force = false, here, dir, clientArgs: more } = options;
  const manner = { ...SCAN, given: options };
  const proposal = await propose(context, manner, async (surveyed): Promise<Work & { resumed?: Session }> => {
    const { inventory, backups } = surveyed;
    const destination = isElsewhere(options, surveyed) ? requireProfile(inventory, options.profile) : undefined;
    const wanted = destination ? { ...options, profile: undefined } : options;
    const row = await chosenRow(wanted, surveyed, context);
    const copy = row && chosenCopy(row.session.id, { ...wanted, copy: options.copy ?? row.copy }, surveyed);
    if (!copy) return { actions: [], notices: [] };
    const { agent } = copy.session();
    options.onChosen?.(agent);
    refuseEarly(copy, options, surveyed);
    if (destination) refuseDestination(destination, copy, surveyed);
    // The client would clean a backup, and add to it.
    const target =
      destination?.primary ??
      (backups.has(copy.profile) ? requireProfile(inventory, undefined, agent).name : copy.profile);
    const resumed = { ...copy.session(), profile: target };
    const { actions, notices } = ifItFits(withBases(bringBack(copy, target, force, surveyed), surveyed, [resumed]));
    const isRefused = notices.some(({ kind }) => kind === 'conflict');
    return {
      actions,
      notices: isRefused ? notices : [...notices, ...otherWorkNotices(copy, surveyed)],
      resumed: isRefused ? undefined : resumed,
    };
  });
  const changed = proposal.work.actions.length > 0 ? await carryOut(context, proposal) : proposal;
  const { work, execution, survey } = changed;
  if (!work.resumed || execution?.stopped || execution?.results.some(({ outcome }) => outcome !== 'done'))
    return changed;
  const profile = signInFor(work.resumed, options.profile, survey.inventory);
  return {
    ...changed,
    ready: clientStartOf(work.resumed, profile, context.places, { dir: here ? dir : undefined, more }),
  };
}

async function chosenRow(
  options: ResumeOptions,
  surveyed: Survey,
  context: Context,
): Promise<ListedSession | undefined> {
  const rows = await candidatesFor(options, surveyed, context);
  const isSaid = options.session !== undefined || (options.grep ?? options.find ?? []).length > 0;
  const isNearMiss = rows.some((row) => isHit(row) && row.lacks.length > 0);
  return isSaid && rows.length === 1 && !isNearMiss ? rows[0] : options.pick(rows);
}

/** Profiles that share one projects folder each have their own sign-in. */
function signInFor({ profile }: Session, named: string | undefined, inventory: Inventory): Profile {
  const sharing = inventory.profiles.filter(({ primary }) => primary === profile);
  return (
    sharing.find(({ name }) => name === named) ??
    sharing.find(({ active }) => active) ??
    profileNamed(inventory, profile)
  );
}

function refuseDestination(
  { name, primary, agent, availability }: Profile,
  copy: SessionCopy,
  { backups }: Survey,
): void {
  const obstacle = backups.has(primary)
    ? 'is a backup'
    : availability !== 'online'
      ? 'cannot be seen now'
      : agent !== copy.session().agent && `is one of ${AGENT_TITLES[agent]}`;
  if (obstacle)
    throw new Refusal(
      `${shortId(copy.id)} is in ${copy.profile}, and cannot be resumed in ${name}, which ${obstacle}.`,
    );
}

/** What would stop the start is said before anything is brought back. */
function refuseEarly(copy: SessionCopy, { here, force, clientArgs = [] }: ResumeOptions, surveyed: Survey): void {
  const { inventory, backups } = surveyed;
  const { id, agent, profile, standing } = copy.session();
  const { forkFlag } = AGENTS[agent].client;
  if (inventory.runningIds.has(id) && !force && !clientArgs.includes(forkFlag)) {
    throw new Refusal(
      text`${shortId(id)} is open in a running client, and two clients would write to one transcript.\nGo on there, or branch off with: ${command('resume', id, '--', forkFlag)}`,
    );
  }
  if (backups.has(profile)) {
    const active = requireProfile(inventory, undefined, agent);
    if (backups.has(active.name) || active.availability !== 'online') {
      throw new Refusal(
        `${shortId(id)} is in the backup ${profile}, where the client is never started, and the active profile ${active.name} cannot take it.\n` +
          `Unset ${AGENTS[agent].profiles.variable}, or set it to the profile to go on in.`,
      );
    }
  } else if (standing === 'waiting') {
    throw new Refusal(
      `the latest of ${shortId(id)} is in the profile ${profile} (${profileNamed(inventory, profile).path}), which cannot be seen now.\n` +
        'Connect its disk or declare it under "profiles", or name another copy with --profile.',
    );
  }
  // Lines that were taken out to be rid of a secret must not come back unasked, and go to the model.
  if (copy.owner && isMainCopy(copy) && isAbridged(copy.owner, inventory.probes)) {
    throw new Refusal(
      text`the transcript of ${shortId(id)} lacks lines that the archive has. To bring them back: ${quoted('restore', shortId(id))}. ${ifAbridgedOnPurpose(id)}`,
    );
  }
  if (!here) refuseMissingFolder(copy);
}

function refuseMissingFolder({ session, trashed }: SessionCopy): void {
  const { id, cwd, project, directory, projectHere } = session();
  if (cwd === undefined || (directory === 'present' && existsSync(cwd))) return;
  const elsewhere = command('resume', id, '--here');
  const relink = command('relink', cwd, projectHere ?? 'NEW-FOLDER');
  const ways =
    directory === 'present' && project !== undefined && project !== cwd
      ? text`To go on in its repository: cd ${shellQuote(project)} && ${elsewhere}`
      : text`If the project has moved: ${trashed ? text`${command('restore', id)} && ` : ''}${relink}\nTo go on in the current folder: ${elsewhere}`;
  const state = directory === 'unreachable' ? 'cannot be reached' : 'is gone';
  throw new Refusal(text`the folder of ${shortId(id)}, ${cwd}, ${state}, so nothing was done.\n${ways}`);
}
