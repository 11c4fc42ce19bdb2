// What the client keeps of a prompt outside the session, and a search for words that should be gone.
import { createHash } from 'node:crypto';
import { rootOf } from './home.js';
import { DAY, folderOf, jsonl } from './transcripts.js';

export const HISTORY = '.claude/history.jsonl';

/** Adds a line to a profile's history. Without an `id` it is an older client's. Returns the line and the paste's path. */
export function type(home, { id, cwd }, display, { paste, age = 2, profile = 'default' } = {}) {
  const contentHash = paste && createHash('sha256').update(paste).digest('hex').slice(0, 16);
  const pastedContents = paste ? { 1: { id: 1, type: 'text', contentHash } } : {};
  const line = jsonl([{ display, pastedContents, timestamp: home.now - age * DAY, project: cwd, sessionId: id }]);
  const path = `${rootOf(profile)}/history.jsonl`;
  home.write(path, (home.exists(path) ? home.read(path) : '') + line, age);
  const pasteFile = `${rootOf(profile)}/paste-cache/${contentHash}.txt`;
  return { line, paste: paste && home.writeAsClient(pasteFile, paste, 'cache', id, age) };
}

export function writeTempFile(home, { id, cwd }, text, age = 2) {
  const path = `tmp/claude-${process.getuid()}/${folderOf(cwd)}/${id}/images/1.png`;
  return home.writeAsClient(path, text, 'temp file', id, age);
}

/** The files below the home and its temp folder that have the word, in their content or their name. */
export function holdersOf(home, word) {
  const has = (text) => text.toLowerCase().includes(word.toLowerCase());
  return Object.entries(home.snapshot('.')).flatMap(([path, text]) => (has(path) || has(text) ? path : []));
}

/** Notices are wrapped to the width of the terminal. */
export const unwrapped = (output) => output.replace(/\s+/g, ' ');
