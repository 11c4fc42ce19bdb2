// The files besides a profile's settings.json that decide how long the built-in cleanup waits.
import { groupBy, unique } from '../../../model/collections.js';
import { attempt } from '../../../model/errors.js';
import type { Inventory, PeriodOverride } from '../../../model/inventory.js';
import type { Places } from '../../../model/places.js';
import type { Session } from '../../../model/session.js';
import { repositoryAbove } from '../../../system/git.js';
import { realPathOf } from '../../../system/trees.js';
import { machineSourcesOf, managedPeriodOf } from './managed-settings.js';
import { readPeriod } from './settings.js';

/** For each folder that a client loads settings from when it works on these sessions: its files, the stronger first. */
export function projectSettingsOf(sessions: readonly Session[]): string[][] {
  // A session in a worktree loads the settings of that checkout.
  const living = sessions.filter(({ directory }) => directory === 'present');
  const starts = unique(living.map(({ project }) => project).concat(living.map(({ cwd }) => cwd))).filter(
    (it) => it !== undefined,
  );
  const folders = unique(starts.flatMap((folder) => [folder, repositoryAbove(folder) ?? folder]).map(realPathOf));
  return folders.map((folder) => ['settings.local.json', 'settings.json'].map((name) => `${folder}/.claude/${name}`));
}

export function notePeriodOverrides(
  { profiles, sessions }: Pick<Inventory, 'profiles' | 'sessions'>,
  places: Places,
): void {
  const ownFiles = new Set(profiles.map(({ cleanup }) => cleanup.path));
  const byProfile = groupBy(sessions, ({ profile }) => profile);
  const ofMachine = machineSourcesOf(places);
  for (const { availability, store, primary, marker, cleanup } of profiles) {
    if (availability !== 'online') continue;
    // A backup has sessions of projects that no client ever opened with it.
    const worked = marker.backup ? [] : (byProfile.get(primary) ?? []);
    const managed = managedPeriodOf(store.root, ofMachine);
    const ofProject = !managed || managed.mayNotApply ? shortestProjectPeriod(worked, ownFiles) : undefined;
    const isShorter = ofProject && ofProject.days < (managed?.days ?? Infinity);
    cleanup.override = isShorter ? { ...ofProject, longestDays: managed?.longestDays } : managed;
  }
}

/** A client cleans up every project with the period of the one that it was started in. */
function shortestProjectPeriod(
  sessions: readonly Session[],
  ownFiles: ReadonlySet<string>,
): PeriodOverride | undefined {
  const periodsIn = (file: string): PeriodOverride[] => {
    const days = attempt(() => readPeriod(file))?.days;
    return days === undefined || ownFiles.has(realPathOf(file)) ? [] : [{ file, days, managed: false }];
  };
  const periods = projectSettingsOf(sessions).flatMap((files) => files.flatMap(periodsIn).slice(0, 1));
  return periods.sort((a, b) => a.days - b.days)[0];
}
