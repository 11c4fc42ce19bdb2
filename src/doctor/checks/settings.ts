import { repositoryAbove } from '../../inventory/git.js';
import { readPeriod } from '../../inventory/settings.js';
import { realPathOf } from '../../inventory/trees.js';
import { maxBy, unique } from '../../model/collections.js';
import { errorMessage } from '../../model/errors.js';
import type { OperatingSystem } from '../../model/places.js';
import { count } from '../../model/units.js';
import { NEVER_DAYS } from '../../rules/cleanup.js';
import type { Check, Observation } from '../check.js';

const MANAGED: Record<OperatingSystem, string> = {
  linux: '/etc/claude-code/managed-settings.json',
  macos: '/Library/Application Support/ClaudeCode/managed-settings.json',
};

/** `overridden` is the longest period of a profile, for a file that takes precedence over theirs. */
function examineFile(file: string, overridden?: number): Observation[] {
  try {
    const { written = null, days, line } = readPeriod(file) ?? {};
    if (written === null) return [];
    if (days === undefined) {
      const value = /^[\d.eE+-]{1,20}$/.test(written) ? written : 'its value';
      return [
        {
          message: `cleanupPeriodDays in ${file} is invalid: ${value} is not a whole number of at least 1, and does not mean "forever".`,
          fix: `To keep sessions, write ${NEVER_DAYS}.`,
          file,
          line,
        },
      ];
    }
    if (overridden === undefined || days >= overridden) return [];
    return [
      {
        message: `${file} sets cleanupPeriodDays to ${days}. A client that loads it deletes the sessions of every project after ${count(days, 'day')}, whatever the profile says.`,
        fix: 'Remove the key. Until then, only the vault keeps retained sessions.',
        file,
        line,
      },
    ];
  } catch (error) {
    return [
      {
        // A repository's broken file is often not this user's to mend, and deletes nothing.
        level: overridden === undefined ? undefined : 'warn',
        message: `${file} cannot be used: ${errorMessage(error)}.`,
        fix: 'Mend the file. While it is broken, the client may ignore all of it.',
        file,
      },
    ];
  }
}

export const settings: Check = {
  summary: 'A settings file is not valid JSON, or its `cleanupPeriodDays` is invalid or overrides a longer one',
  level: 'error',
  run({ inventory, places, plan }) {
    const online = inventory.profiles.filter(({ availability }) => availability === 'online');
    const own = unique(online.map(({ cleanup }) => cleanup.path));
    // A profile without a valid period deletes nothing, until another file gives it one.
    const longest = maxBy(plan.cleanup, ({ days, status }) =>
      status === 'takes-over' ? NEVER_DAYS : (days ?? NEVER_DAYS),
    );
    // A session in a worktree loads the settings of that checkout.
    const starts = unique(
      inventory.sessions.flatMap(({ directory, project, cwd }) =>
        directory === 'present' ? [project ?? [], cwd ?? []].flat() : [],
      ),
    );
    const folders = unique(starts.flatMap((folder) => [folder, repositoryAbove(folder) ?? folder]).map(realPathOf));
    const others = folders.flatMap((folder) =>
      ['settings.json', 'settings.local.json'].map((name) => `${folder}/.claude/${name}`),
    );
    return [
      ...own.flatMap((file) => examineFile(file)),
      ...[...others, MANAGED[places.os]].flatMap((file) =>
        own.includes(realPathOf(file)) ? [] : examineFile(file, longest),
      ),
    ];
  },
};
