// Signs that a client has changed how it stores sessions.
import { AGENTS } from '../agents/index.js';
import type { Inventory, Profile } from '../model/inventory.js';
import { mainCopy, type Session } from '../model/session.js';

export function hasUnknownRecords(session: Session): boolean {
  return (
    session.unreadable === undefined &&
    session.turns === 0 &&
    AGENTS[session.agent].transcripts.isMostlyUnknown(mainCopy(session).transcript.path)
  );
}

export function unknownFilesOf({ name, agent, primary, availability, store }: Profile): string[] {
  return availability === 'online' && primary === name ? AGENTS[agent].files.unknownFilesIn(store) : [];
}

export function isLayoutInDoubt({ sessions, profiles }: Inventory): boolean {
  return profiles.some((profile) => unknownFilesOf(profile).length > 0) || sessions.some(hasUnknownRecords);
}
