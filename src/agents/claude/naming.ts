import { PROJECTS } from '../../model/slots.js';
import type { Naming } from '../naming.js';
import { CLIENT_WORKTREE, encodeProject, isTranscript, isVolatile } from './names.js';
import { isPortable } from './portable-slots.js';
import { defaultProfileIn, MEMORY_SLOT, planName, planSlot, transcriptName, transcriptSlot } from './slots.js';

export const claudeNaming: Naming = {
  defaultProfileIn,
  transcriptFolders: [PROJECTS],
  isTranscript,
  isTranscriptOf: (name, id) => name === transcriptName(id),
  transcriptSlot,
  isVolatile,
  isPortable,
  isLocal: (slot) => /^(?:session-env|jobs)\//.test(slot),
  projects: {
    folderFor: encodeProject,
    withoutWorktree: (path) => path.replace(CLIENT_WORKTREE, ''),
    memorySlot: MEMORY_SLOT,
  },
  plans: {
    folder: 'plans',
    slotOf: (id, slug) => planSlot(id, planName(slug)),
    // In the vault, the name starts with the owner's id.
    slugOf: (path) => /\/plans\/(?:[0-9a-f-]{36}\.)?([^/]+?)(?:-agent-\w+)?\.md$/.exec(path)?.[1],
  },
  toolResults: {
    infix: '/tool-results/',
    pointerTo: (path) => /[0-9a-f-]{36}\/tool-results\/[^/]+$/.exec(path)?.[0],
  },
  jobs: {
    isSlot: (slot) => slot.startsWith('jobs/'),
    idOf: (path) => /\/jobs\/(?:settled\/)?([0-9a-f]{8})(?:\.json)?$/.exec(path)?.[1],
  },
};
