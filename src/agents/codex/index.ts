// OpenAI's Codex CLI.
import type { Agent } from '../agent.js';
import { client } from './client.js';
import { kindOfLeftover, kindOfOwned, kindOfRest } from './file-kinds.js';
import { forget } from './forgetting/forget.js';
import { HISTORY_FILE } from './forgetting/history.js';
import { codexHomes } from './homes.js';
import { ARCHIVED_SESSIONS, CACHES, IMAGES } from './layout.js';
import { listerFor } from './lister.js';
import { watchForks } from './new-forks.js';
import { rolloutFilesIn } from './rollout-files.js';
import { rollouts } from './transcript/index.js';

const CLEANED = [ARCHIVED_SESSIONS, IMAGES, ...CACHES.map(({ folder }) => folder)];

export const codex: Agent = {
  name: 'codex',
  profiles: codexHomes,
  files: {
    lister: listerFor,
    idsIn: (store) => rolloutFilesIn(store).rollouts.map(({ thread }) => thread),
    watchForks,
    cleanedFolders: (stores) =>
      stores.flatMap(({ root, projects }) => [projects, ...CLEANED.map((folder) => `${root}/${folder}`)]),
    unknownFilesIn: (store) => rolloutFilesIn(store).unknown,
    sharedTexts: { history: { slot: HISTORY_FILE, idKey: 'session_id', timeKey: 'ts' } },
    contentsByArea: {},
    kindOfOwned,
    kindOfLeftover,
    kindOfRest,
  },
  transcripts: rollouts,
  client,
  forget,
};
