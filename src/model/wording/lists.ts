import { shortId } from '../session.js';
import { count } from '../units.js';

/** The first few, as in "a, b, c, …". */
export function someOf(words: readonly string[], most = 3): string {
  return [...words.slice(0, most), ...(words.length > most ? ['…'] : [])].join(', ');
}

export function someIds(ids: readonly string[], most = 3): string {
  return someOf(
    ids.slice(0, most + 1).map((id) => shortId(id)),
    most,
  );
}

/** As in "5 sessions (1a2b3c4d, 5e6f7a8b, 9c0d1e2f, …)". */
export function someSessions(ids: readonly string[]): string {
  return `${count(ids.length, 'session')} (${someIds(ids)})`;
}
