// macOS grants access to some folders program by program, and a timer does not inherit the terminal's grant.
import type { Inventory } from '../inventory.js';
import { isWithin } from '../paths.js';
import type { Places } from '../places.js';
import { exportRulesOf, type Policy } from '../policy.js';

const GUARDED_IN_HOME = ['Desktop', 'Documents', 'Downloads', 'Library/CloudStorage', 'Library/Mobile Documents'];

/** `others` are further paths that a run looks at. Undefined when a timer needs no permission. */
export function timerAccessProblem(policy: Policy, places: Places, others: readonly string[] = []): string | undefined {
  if (places.os !== 'macos') return undefined;
  const { home, variables, dataDir, stateDir } = places;
  const { file, vault, profiles, doctor } = policy;
  const paths = [file, vault, doctor.report?.output, ...Object.values(variables), dataDir, stateDir]
    .filter((path) => path !== undefined)
    .concat(
      [...profiles.values()],
      exportRulesOf(policy).map(({ to }) => to),
      others,
    );
  const guarded = ['/Volumes', ...GUARDED_IN_HOME.map((name) => `${home}/${name}`)];
  const folders = guarded.filter((folder) => paths.some((path) => isWithin(path, folder)));
  return folders.length === 0
    ? undefined
    : `macOS keeps a timer out of ${folders.join(' and ')}, even if your terminal may go there.`;
}

/** `program` is what macOS asks about: node under launchd, and cron itself under cron. */
export function timerAccessFix(program: string): string {
  return `Unless you have done so, add ${program} under System Settings > Privacy & Security > Full Disk Access.`;
}

/** The stores with their links resolved, and the projects, which a run looks at to find orphans. */
export function pathsInUse({ profiles, vault, sessions }: Inventory): string[] {
  return [vault.root, ...profiles.map(({ store }) => store.root), ...sessions.flatMap(({ project }) => project ?? [])];
}
