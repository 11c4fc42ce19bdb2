import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isRecord, listOf } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import { expandHome } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import { findPolicyFile } from '../../policy/locate.js';
import { readPolicyText, readSources } from '../../policy/source.js';

/** Every path whose change can change the policy, those where a file may yet appear included. */
export function policyInputs(named: string | undefined, places: Places): string[] {
  const mains =
    named === undefined ? ['yaml', 'yml'].map((ending) => `${places.configDir}/policies.${ending}`) : [named];
  const included = attempt(() => {
    const file = named ?? findPolicyFile(places);
    const sources = file === undefined ? [] : readSources(file, readPolicyText(file), places.home);
    return sources.flatMap(({ document, root }) =>
      listOf(root.get('include').raw).flatMap((entry) => {
        const path = expandHome(String(isRecord(entry) ? entry.path : entry), places.home);
        return [document.file, realpathSync(document.file)].map((includer) => resolve(dirname(includer), path));
      }),
    );
  });
  return [...mains, ...(included ?? [])];
}
