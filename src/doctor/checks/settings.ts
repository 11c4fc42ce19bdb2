import { NEVER_DAYS } from '../../actions/builtin-cleanup-dates.js';
import { managedFiles } from '../../agents/claude/cleanup/managed-settings.js';
import { projectSettingsOf } from '../../agents/claude/cleanup/period-overrides.js';
import { readPeriod } from '../../agents/claude/cleanup/settings.js';
import { maxBy, unique } from '../../model/collections.js';
import { attempt, errorMessage } from '../../model/errors.js';
import type { PeriodOverride, Profile } from '../../model/inventory.js';
import { count } from '../../model/units.js';
import { realPathOf } from '../../system/trees.js';
import type { Check, Observation } from '../check.js';

export function overrideFix({ managed }: Pick<PeriodOverride, 'managed'>): string {
  return `${managed ? 'Ask your administrator to raise it' : 'Remove the key'}. Until then, only the vault keeps retained sessions.`;
}

function overrideFinding(override: PeriodOverride): Observation {
  const { file, days } = override;
  return {
    message: `${file} sets cleanupPeriodDays to ${days}. A client that loads it deletes the sessions of every project after ${count(days, 'day')}, whatever the profile says.`,
    fix: overrideFix(override),
    file,
    line: attempt(() => readPeriod(file))?.line,
  };
}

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
    return days < (overridden ?? 0) ? [overrideFinding({ file, days, managed: false })] : [];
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
    const ownDays = ({ name, cleanup }: Profile): number =>
      plan.cleanup.some(({ profile, status }) => profile === name && status === 'takes-over')
        ? NEVER_DAYS
        : (cleanup.days ?? NEVER_DAYS);
    const inUse = online.filter(({ name }) => plan.cleanup.some(({ profile }) => profile === name));
    const longestUnmanaged = maxBy(inUse, (profile) => (profile.cleanup.override?.managed ? 0 : ownDays(profile)));
    const managed = inUse.flatMap((profile) => {
      const { override } = profile.cleanup;
      return override?.managed && override.days < ownDays(profile) ? [[override.file, override] as const] : [];
    });
    const ofProjects = projectSettingsOf(inventory.sessions).flat();
    return [
      ...own.flatMap((file) => examineFile(file)),
      ...ofProjects.flatMap((file) => (own.includes(realPathOf(file)) ? [] : examineFile(file, longestUnmanaged))),
      // Of the managed files only the shortest period counts, so each is looked at only for being broken.
      ...managedFiles(places).flatMap((file) => examineFile(file, 0)),
      ...[...new Map(managed).values()].map(overrideFinding),
    ];
  },
};
