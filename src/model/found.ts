// What `find` returns, for report/ to put into words.
import type { ListedSession, SessionList } from './command-results.js';
import type { Excerpt } from './search.js';
import type { SessionCopy } from './session-copy.js';

export interface Hit extends ListedSession {
  place: SessionCopy['place'] | 'backup';
  /** As much of its id as names one session. */
  shortId: string;
  excerpt: Excerpt;
  /** The words that it does not have. */
  lacks: string[];
}

export const isHit = (row: ListedSession): row is Hit => 'excerpt' in row;

export interface Found extends Pick<SessionList, 'unreadable' | 'offline'> {
  /** Best first. */
  hits: Hit[];
  hasMore: boolean;
}
