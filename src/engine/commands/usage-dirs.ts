import { existsSync } from 'node:fs';
import { AGENTS } from '../../agents/index.js';
import { isTranscriptPath } from '../../agents/names.js';
import { runJobs } from '../../inventory/threads/run-jobs.js';
import { dropUsage, isCurrent, type UsageJob, usageFolderIn } from '../../inventory/usage/records.js';
import { groupBy, sumBy, unique } from '../../model/collections.js';
import { UserError } from '../../model/errors.js';
import { mainCopy, newestFirst, type Session } from '../../model/session.js';
import { IN_PROJECT, plainStore, PROJECTS } from '../../model/slots.js';
import { offlineStores } from '../../model/wording/offline.js';
import { refuseOthersHome } from '../changing/root-guard.js';
import type { Context } from '../context.js';
import { type Survey, survey, WITHOUT_RULES } from '../survey.js';

export interface UsageDirs {
  /** Each has a profile's layout. */
  folders: string[];
  /** The stores that cannot be seen now. */
  offline: string[];
  /** For each transcript whose records could not be made: its path, and why not. */
  problems: string[];
}

const countsTokens = ({ agent }: Pick<Session, 'agent'>): boolean => AGENTS[agent].transcripts.usageIn !== undefined;

/** The folders in which a usage reporter finds every session. It writes only to the cache. */
export async function usageDirs(context: Context): Promise<UsageDirs> {
  const { places, progress } = context;
  refuseOthersHome(places);
  const surveyed = await survey(context, WITHOUT_RULES);
  const { inventory, backups } = surveyed;
  const usage = usageFolderIn(places.cacheDir);
  const jobs = outOfSight(surveyed).flatMap((session) => jobsFor(session, `${usage}/${session.profile}`));
  const due = jobs.filter((job) => !isCurrent(job));
  const bytes = sumBy(due, ({ transcript }) => transcript.size);
  const results = await runJobs('usage', due, bytes, (done, total) => progress?.('Counting tokens', done, total));

  // What a disk that is away had still counts.
  const offline = offlineStores(inventory);
  const wanted = new Set(jobs.map(({ path }) => path));
  if (offline.length === 0) dropUsage(usage, (path) => !wanted.has(path));

  const profiles = inventory.profiles.filter((it) => countsTokens(it) && it.primary === it.name);
  const readable = profiles.filter(({ name, availability }) => availability === 'online' && !backups.has(name));
  const folders = [...readable.map(({ path }) => path), ...profiles.map(({ name }) => `${usage}/${name}`)].filter(
    (folder) => existsSync(`${folder}/${PROJECTS}`),
  );
  const withComma = folders.find((folder) => folder.includes(','));
  if (withComma !== undefined) throw new UserError(`a reporter would split ${withComma} at its comma`);
  const problems = due.flatMap(({ transcript }, at) => (results[at] ? `${transcript.path}: ${results[at]}` : []));
  return { folders, offline, problems: unique(problems) };
}

/** The sessions that no ordinary profile has as files. A backup's copy counts only where it is the newest. */
function outOfSight({ inventory, backups }: Survey): Session[] {
  const isBackup = ({ profile }: Session): boolean => backups.has(profile);
  return [...groupBy(inventory.sessions.filter(countsTokens), ({ id }) => id).values()].flatMap((copies) => {
    const own = copies.filter((it) => !isBackup(it));
    const [newest] = copies.filter(isBackup).sort(newestFirst);
    const isAhead = newest !== undefined && own.every(({ lastActive }) => lastActive < newest.lastActive);
    return [...own.filter(({ standing }) => standing !== 'present'), ...(isAhead ? [newest] : [])];
  });
}

/** A reporter reads every transcript in a project's folder, those of subagents too. */
function jobsFor(session: Session, root: string): UsageJob[] {
  const { folder, items } = mainCopy(session);
  const store = plainStore(root);
  return items
    .filter(({ slot, role }) => slot.startsWith(IN_PROJECT) && role !== 'version')
    .flatMap((item) =>
      item.files
        .filter(({ path, kind }) => kind === 'file' && isTranscriptPath(path))
        .map((transcript) => ({
          transcript,
          path: store.locate(item.slot, folder) + transcript.path.slice(item.path.length),
        })),
    );
}
