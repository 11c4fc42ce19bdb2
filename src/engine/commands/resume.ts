// Brings a session to a profile in which the client can be started on it. The caller starts it, with no lock held.
import { existsSync } from 'node:fs';
import { AGENTS } from '../../agents/index.js';
import { AGENT_TITLES, DEFAULT_AGENT } from '../../model/agents.js';
import type { ClientProcess, ListedSession } from '../../model/command-results.js';
import { Refusal, UserError } from '../../model/errors.js';
import { type Inventory, type Profile, profileNamed } from '../../model/inventory.js';
import { shellQuote } from '../../model/paths.js';
import type { Work } from '../../model/plan.js';
import { type Session, shortId } from '../../model/session.js';
import { command, quoted, text } from '../../model/wording/text.js';
import { requireProfile } from '../../planner/commands/find-session.js';
import { planHandoff } from '../../planner/commands/handoff.js';
import { restoreFromTrash, restoreFromVault } from '../../planner/commands/restore.js';
import { hasVanished } from '../../planner/notices.js';
import { isAbridged } from '../../planner/vault-notices.js';
import { ifAbridgedOnPurpose } from '../../report/notices/stores.js';
import { findProgram } from '../../system/programs.js';
import { carryOut, type Change, propose } from '../changing/change.js';
import type { Context } from '../context.js';
import { clientStartOf } from './handoff.js';
import { joinChanges } from '../changing/join-changes.js';
import { candidatesFor, type Wanted } from '../choosing/resume-choice.js';
import { type Located, locate } from '../choosing/session-copies.js';
import { type Survey, survey, WITHOUT_RULES } from '../survey.js';

export interface ResumeOptions extends Wanted {
  /** Asked when several sessions fit, or nothing says which is meant. Undefined calls the command off. */
  pick: (rows: ListedSession[]) => Promise<ListedSession | undefined>;
  /** Start in `dir`, not in the session's own folder. */
  here?: boolean;
  /** As for `restore` and `handoff`, and a session that seems open is resumed too. */
  force?: boolean;
  clientArgs?: readonly string[];
}

export interface Resumption extends Change {
  /** Undefined when nothing was picked, or the session could not be brought back. */
  ready?: ClientProcess;
}

const SCAN = { ...WITHOUT_RULES, thorough: true };

/** A stage has work if the session needs it. Each plans on what the one before has left on the disk. */
type Stage = (located: Located, force: boolean, surveyed: Survey) => Work | undefined;

const outOfTrash: Stage = ({ trashed }, force, surveyed) => trashed && restoreFromTrash(trashed, force, surveyed);

/** The client would clean a backup, and add to it. */
const outOfBackup: Stage = ({ session }, force, surveyed) =>
  surveyed.backups.has(session.profile)
    ? planHandoff(
        { session, target: requireProfile(surveyed.inventory), mode: 'copy', memory: 'leave', force },
        surveyed,
      )
    : undefined;

const outOfVault: Stage = ({ session }, force, surveyed) =>
  session.standing !== 'present' || hasVanished(session, surveyed.inventory)
    ? restoreFromVault(session, force, surveyed)
    : undefined;

export function requireClient(searchPath: string | undefined): string {
  const name = AGENTS[DEFAULT_AGENT].client.program;
  const program = findProgram(name, searchPath);
  if (program !== undefined) return program;
  throw new UserError(
    `"${name}" is not on the PATH, so nothing was done. Install ${AGENT_TITLES[DEFAULT_AGENT]}, or add its folder to the PATH.\n` +
      'With --print, sessionctl brings the session back and prints the command to run.',
  );
}

export async function prepareResume(context: Context, options: ResumeOptions): Promise<Resumption> {
  const { force = false, clientArgs = [] } = options;
  let changed: Change = await propose(context, { ...SCAN, command: 'resume' }, () => ({ actions: [], notices: [] }));
  const id = await chosenId(options, changed.survey, context);
  let located = id === undefined ? undefined : locate(id, options.profile, changed.survey);
  if (!located) return changed;
  refuseEarly(located, options, changed.survey);

  for (const stage of [outOfTrash, outOfBackup, outOfVault]) {
    const work = stage(located, force, changed.survey);
    if (!work) continue;
    const done = await carryOut(context, { command: 'resume', work, survey: changed.survey, execution: undefined });
    changed = joinChanges(changed, done);
    if (done.execution?.stopped || done.execution?.results.some(({ outcome }) => outcome !== 'done')) return changed;
    changed.survey = await survey(context, SCAN);
    const { session }: Located = located;
    const profile = stage === outOfBackup ? requireProfile(changed.survey.inventory).name : session.profile;
    located = locate(session.id, profile, changed.survey);
    if (!located || located.trashed) return changed;
  }
  const { session } = located;
  if (session.standing !== 'present') return changed;
  const profile = signInFor(session, options.profile, changed.survey.inventory);
  const how = { dir: options.here ? options.dir : undefined, more: clientArgs };
  return { ...changed, ready: clientStartOf(session, profile, context.places, how) };
}

async function chosenId(options: ResumeOptions, surveyed: Survey, context: Context): Promise<string | undefined> {
  const rows = await candidatesFor(options, surveyed, context);
  const isSaid = options.session !== undefined || (options.grep ?? []).length > 0;
  return (isSaid && rows.length === 1 ? rows[0] : await options.pick(rows))?.session.id;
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

/** What would stop the start is said before anything is brought back. */
function refuseEarly(located: Located, { here, force, clientArgs = [] }: ResumeOptions, surveyed: Survey): void {
  const { inventory, backups } = surveyed;
  const { id, profile, standing } = located.session;
  const { forkFlag } = AGENTS[located.session.agent].client;
  if (inventory.runningIds.has(id) && !force && !clientArgs.includes(forkFlag)) {
    throw new Refusal(
      text`${shortId(id)} is open in a running client, and two clients would write to one transcript.\nGo on there, or branch off with: ${command('resume', id, '--', forkFlag)}`,
    );
  }
  if (backups.has(profile)) {
    const active = requireProfile(inventory);
    if (backups.has(active.name) || active.availability !== 'online') {
      throw new Refusal(
        `${shortId(id)} is in the backup ${profile}, where the client is never started, and the active profile ${active.name} cannot take it.\n` +
          'Unset CLAUDE_CONFIG_DIR, or set it to the profile to go on in.',
      );
    }
  } else if (standing === 'waiting') {
    throw new Refusal(
      `the latest of ${shortId(id)} is in the profile ${profile} (${profileNamed(inventory, profile).path}), which cannot be seen now.\n` +
        'Connect its disk or declare it under "profiles", or name another copy with --profile.',
    );
  }
  // Lines that were taken out to be rid of a secret must not come back unasked, and go to the model.
  if (isAbridged(located.session, inventory.probes)) {
    throw new Refusal(
      text`the transcript of ${shortId(id)} lacks lines that the vault has. To bring them back: ${quoted('restore', shortId(id))}. ${ifAbridgedOnPurpose(id)}`,
    );
  }
  if (!here) refuseMissingFolder(located);
}

function refuseMissingFolder({ session, trashed }: Located): void {
  const { id, cwd, project, directory, projectHere } = session;
  if (cwd === undefined || ((trashed || directory === 'present') && existsSync(cwd))) return;
  const elsewhere = command('resume', id, '--here');
  const relink = command('relink', cwd, projectHere ?? 'NEW-FOLDER');
  const ways =
    directory === 'present' && project !== undefined && project !== cwd
      ? text`To go on in its repository: cd ${shellQuote(project)} && ${elsewhere}`
      : text`If the project has moved: ${trashed ? text`${command('restore', id)} && ` : ''}${relink}\nTo go on in the current folder: ${elsewhere}`;
  const state = directory === 'unreachable' ? 'cannot be reached' : 'is gone';
  throw new Refusal(text`the folder of ${shortId(id)}, ${cwd}, ${state}, so nothing was done.\n${ways}`);
}
