// Codex's home is a profile.
import { USUAL_PROFILES } from '../../model/agents.js';
import type { Store } from '../../model/inventory.js';
import { folderOf } from '../../model/paths.js';
import type { Places } from '../../model/places.js';
import { plainStore } from '../../model/slots.js';
import { deviceOf, isSameFolder, leadsThroughLink, realPathOf } from '../../system/trees.js';
import type { ProfileFinder } from '../agent.js';
import { type Candidate, freeName } from '../listing.js';
import { SESSIONS } from './layout.js';
import { codexNaming } from './naming.js';

function discover(places: Places, known: readonly Candidate[]): Candidate[] {
  const usual = codexNaming.defaultProfileIn(places.home);
  const path = places.variables.CODEX_HOME ?? usual;
  const isDeclared = (it: Candidate): boolean =>
    it.agent === 'codex' && (it.name === USUAL_PROFILES.codex || isSameFolder(it.path, path));
  if (known.some(isDeclared)) return [...known];
  const name = freeName(USUAL_PROFILES.codex, known);
  return [...known, { name, path, agent: 'codex', source: path === usual ? 'found' : 'environment' }];
}

/** People put `sessions` on a larger disk and leave a link, so `Store.projects` is where that leads. */
function storeAt(root: string, sessions: string): Store {
  const store = plainStore(root, sessions);
  const locate: Store['locate'] = (slot, folder) =>
    slot.startsWith(`${SESSIONS}/`) ? sessions + slot.slice(SESSIONS.length) : store.locate(slot, folder);
  return { ...store, locate };
}

export const codexHomes: ProfileFinder = {
  variable: 'CODEX_HOME',
  otherVariables: ['CODEX_SQLITE_HOME'],
  discover,
  isInUsualPlace: (path, { home }) => path === codexNaming.defaultProfileIn(home),
  hasRun: (has) => ['thread-writer-locks', 'state_5.sqlite', 'installation_id', 'version.json'].some(has),
  open(path) {
    const root = realPathOf(path);
    const store = storeAt(root, realPathOf(`${root}/${SESSIONS}`));
    return {
      ...store,
      device: deviceOf(store.projects),
      isLinked: (slot, folder) => leadsThroughLink(folderOf(store.locate(slot, folder))),
    };
  },
  describe: (path) => storeAt(path, `${path}/${SESSIONS}`),
  signInFiles: (roots) => roots.map((root) => ({ file: `${root}/auth.json`, surelySecret: true })),
};
