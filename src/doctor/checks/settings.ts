import { NEVER_DAYS } from '../../actions/builtin-cleanup-dates.js';
import type { BuiltinCleanup } from '../../agents/agent.js';
import { byAgent } from '../../agents/index.js';
import { maxBy, unique } from '../../model/collections.js';
import { attempt, errorMessage } from '../../model/errors.js';
import type { PeriodOverride, Profile } from '../../model/inventory.js';
import { count } from '../../model/units.js';
import { realPathOf } from '../../system/trees.js';
import type { Check, Examination, Observation } from '../check.js';

export function overrideFix({ managed }: Pick<PeriodOverride, 'managed'>): string {
  return `${managed ? 'Ask your administrator to raise it' : 'Remove the key'}. Until then, only the vault keeps retained sessions.`;
}

function overrideFinding(override: PeriodOverride, cleanup: BuiltinCleanup): Observation {
  const { file, days } = override;
  return {
    message: `${file} sets cleanupPeriodDays to ${days}. A client that loads it deletes the sessions of every project after ${count(days, 'day')}, whatever the profile says.`,
    fix: overrideFix(override),
    file,
    line: attempt(() => cleanup.periodAt(file))?.line,
  };
}

/** `overridden` is the longest period of a profile, for a file that takes precedence over theirs. */
function examineFile(file: string, cleanup: BuiltinCleanup, overridden?: number): Observation[] {
  try {
    const { written = null, days, line } = cleanup.periodAt(file) ?? {};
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
    return days < (overridden ?? 0) ? [overrideFinding({ file, days, managed: false }, cleanup)] : [];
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
  run: (examination) =>
    byAgent(examination.inventory.profiles).flatMap(([{ cleanup }, profiles]) =>
      cleanup ? examineSettings(profiles, cleanup, examination) : [],
    ),
};

function examineSettings(
  profiles: readonly Profile[],
  builtin: BuiltinCleanup,
  { inventory, places, plan }: Examination,
): Observation[] {
  const online = profiles.filter(({ availability }) => availability === 'online');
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
  const others = builtin.otherFiles(inventory.sessions, places);
  return [
    ...own.flatMap((file) => examineFile(file, builtin)),
    ...others.ofProjects.flatMap((file) =>
      own.includes(realPathOf(file)) ? [] : examineFile(file, builtin, longestUnmanaged),
    ),
    // Of the managed files only the shortest period counts, so each is looked at only for being broken.
    ...others.managed.flatMap((file) => examineFile(file, builtin, 0)),
    ...[...new Map(managed).values()].map((override) => overrideFinding(override, builtin)),
  ];
}
