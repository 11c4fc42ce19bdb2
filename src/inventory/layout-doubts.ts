// What in a scan suggests that the client stores sessions in a way that sessionctl does not know.
import type { Inventory, Profile } from '../model/inventory.js';
import { mainCopy, type Session } from '../model/session.js';
import { isMostlyUnknown, unknownTranscriptsIn } from './claude/unknown-layout.js';

export function hasUnknownRecords(session: Session): boolean {
  return session.unreadable === undefined && session.turns === 0 && isMostlyUnknown(mainCopy(session).transcript.path);
}

export function unknownFilesOf({ name, primary, availability, store }: Profile): string[] {
  return availability === 'online' && primary === name ? unknownTranscriptsIn(store) : [];
}

export function isLayoutInDoubt({ sessions, profiles }: Inventory): boolean {
  return profiles.some((profile) => unknownFilesOf(profile).length > 0) || sessions.some(hasUnknownRecords);
}
