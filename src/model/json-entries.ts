import type { ActionEntry } from './outputs/change.js';
import type { SessionEntry } from './outputs/sessions.js';
import type { Action } from './plan.js';
import { bytesOf, mainCopy, type Session } from './session.js';
import { pathsIn } from './step.js';

/** An action as `--json` and a saved plan show it. */
export function entryOf({ type, rule, reason, session, profile, to, steps, bytes, effect }: Action): ActionEntry {
  return {
    type,
    rule,
    reason,
    session: session?.id ?? null,
    profile: profile ?? null,
    to,
    paths: pathsIn(steps),
    bytes,
    effect,
  };
}

/** A session as `--json` shows it. */
export function sessionEntryOf(session: Session): SessionEntry {
  const {
    id,
    profile,
    project = null,
    title = null,
    turns,
    named,
    branch = null,
    origin = null,
    directory,
    standing,
    running,
  } = session;
  const [lastActive, { path }] = [new Date(session.lastActive).toISOString(), mainCopy(session).transcript];
  return {
    id,
    profile,
    project,
    title,
    turns,
    ...(session.hasMoreTurns && { hasMoreTurns: true }),
    lastActive,
    bytes: bytesOf(session),
    named: named ?? null,
    agent: session.agent,
    branch,
    origin,
    directory,
    standing,
    running,
    path,
  };
}
