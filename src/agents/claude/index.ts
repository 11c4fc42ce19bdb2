// Claude Code.
import { namesIn } from '../../system/trees.js';
import type { Agent } from '../agent.js';
import { managedFiles } from './cleanup/managed-settings.js';
import { notePeriodOverrides, projectSettingsOf } from './cleanup/period-overrides.js';
import { periodIn, readCleanupSetting, readPeriod, withPeriod } from './cleanup/settings.js';
import { resumeProcess } from './client-process.js';
import { callingSessionIn, profileHomeOf } from './environment.js';
import { kindOfLeftover, kindOfOwned, kindOfRest } from './file-kinds.js';
import { forgetPrompts } from './history/forget.js';
import { hasClientRun } from './layout.js';
import { listerFor } from './lister.js';
import { DEFAULT_CLEANUP_DAYS } from './names.js';
import { cleanedFolders } from './outside-profiles.js';
import { discoverProfiles, isInUsualPlace, signInFiles } from './profile-folders.js';
import { deletionsSince, purgedAt } from './purges.js';
import { runningClientsIn } from './running-clients.js';
import { HISTORY_FILE } from './slots.js';
import { absentStore, openStore, transcriptIdsIn } from './store.js';
import { TRACE_CONTENTS } from './trace-contents.js';
import { conversationIn, toolFilesIn } from './transcript/conversation.js';
import { findDamage } from './transcript/damage.js';
import { contentsOf } from './transcript/message-digests.js';
import { readTranscript } from './transcript/reader.js';
import { entriesIn, findEntries } from './transcript/entries.js';
import { readToolTexts } from './transcript/tool-texts.js';
import { usageIn } from './transcript/usage.js';
import { findUndeclared } from './undeclared-profiles.js';
import { isMostlyUnknown, unknownTranscriptsIn } from './unknown-layout.js';

export const claude: Agent = {
  name: 'claude',
  profiles: {
    variable: 'CLAUDE_CONFIG_DIR',
    otherVariables: ['CLAUDE_PROFILE_HOME', 'CLAUDE_CODE_TMPDIR', 'TMPDIR', 'XDG_CACHE_HOME'],
    discover: discoverProfiles,
    homeOfNamed: profileHomeOf,
    isInUsualPlace,
    undeclared: findUndeclared,
    hasRun: hasClientRun,
    open: openStore,
    describe: absentStore,
    signInFiles,
  },
  files: {
    lister: listerFor,
    idsIn: ({ projects }) => transcriptIdsIn(projects, namesIn),
    purgedAt,
    deletionsSince,
    cleanedFolders,
    unknownFilesIn: unknownTranscriptsIn,
    sharedTexts: {
      history: { slot: HISTORY_FILE, idKey: 'sessionId', timeKey: 'timestamp' },
      paste: 'paste-cache',
      plan: 'plans',
    },
    contentsByArea: TRACE_CONTENTS,
    kindOfOwned,
    kindOfLeftover,
    kindOfRest,
  },
  transcripts: {
    read: readTranscript,
    contentsOf,
    findDamage,
    isMostlyUnknown,
    conversationIn,
    toolFilesIn,
    usageIn,
    findEntries,
    entriesIn,
    readToolTexts,
  },
  client: {
    program: 'claude',
    forkFlag: '--fork-session',
    callingSessionIn,
    openIn: runningClientsIn,
    resume: resumeProcess,
  },
  cleanup: {
    defaultDays: DEFAULT_CLEANUP_DAYS,
    settingOf: readCleanupSetting,
    noteOverrides: notePeriodOverrides,
    otherFiles: (sessions, places) => ({
      ofProjects: projectSettingsOf(sessions).flat(),
      managed: managedFiles(places),
    }),
    periodAt: readPeriod,
    periodIn,
    withPeriod,
  },
  forget: (steps) => Promise.resolve({ errors: forgetPrompts(steps), notices: [] }),
};
