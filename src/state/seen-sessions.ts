// The id of every session that a real run has seen, one to a line. A file named after any other id is no trace.
import { appendFileSync, readFileSync } from 'node:fs';
import { attempt } from '../model/errors.js';
import { makeFolder, PRIVATE_FILE } from '../system/durable-files.js';
import { withRegularFile } from '../system/open-files.js';

const fileIn = (stateDir: string): string => `${stateDir}/seen-sessions`;

export function readSeenIds(stateDir: string): Set<string> {
  return new Set(attempt(() => withRegularFile(fileIn(stateDir), (fd) => readFileSync(fd, 'latin1')))?.split('\n'));
}

export function addSeenIds(stateDir: string, sessions: readonly { id: string }[]): void {
  const seen = readSeenIds(stateDir);
  const fresh = [...new Set(sessions.map(({ id }) => id))].filter((id) => !seen.has(id));
  if (fresh.length === 0) return;
  makeFolder(stateDir);
  appendFileSync(fileIn(stateDir), `\n${fresh.join('\n')}`, { mode: PRIVATE_FILE });
}
