import type { ClientProcess } from '../../model/command-results.js';
import { mainCopy, type Session } from '../../model/session.js';
import type { Resuming } from '../agent.js';
import { defaultProfileIn } from './slots.js';

export function resumeProcess(session: Session, { profile: { path }, places, cwd, more }: Resuming): ClientProcess {
  // With CLAUDE_CONFIG_DIR set to the default profile, the client would look for its sign-in in another file.
  const isImplicit = path === defaultProfileIn(places.home) && path !== places.variables.CLAUDE_CONFIG_DIR;
  return {
    program: 'claude',
    args: ['--resume', session.id, ...more],
    cwd,
    env: {
      CLAUDE_CONFIG_DIR: isImplicit ? undefined : path,
      // The client heeds this only beside CLAUDE_CONFIG_DIR, and reads its memory from that folder.
      CLAUDE_CODE_PROJECT_DIR_NAME: session.inNamedFolder && !isImplicit ? mainCopy(session).folder : undefined,
    },
  };
}
