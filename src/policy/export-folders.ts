import type { Inventory } from '../model/inventory.js';
import { exportRulesOf, type Policy } from '../model/policy.js';
import type { PolicyProblem } from './problems.js';

/** An export may be all that is left of a session, so it must not lie where files are cleaned up. */
export function findUnsafeExportFolders(policy: Policy, { exports }: Inventory): PolicyProblem[] {
  return exportRulesOf(policy).flatMap(({ at, to }) => {
    const { unsafeWithin: around, isFile } = exports?.folderAt(to) ?? {};
    if (isFile) return { ...at, message: `${to} is a file: "to" names the folder that gets a file for each session` };
    const message = `exports are not safe in ${around ?? ''}, which Claude Code or sessionctl cleans up: choose a folder of your own`;
    return around === undefined ? [] : { ...at, message };
  });
}
