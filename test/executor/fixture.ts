// Moves a home's stores to another path. Digests and the names of some records follow from the paths in them.
import { createHash } from 'node:crypto';

export const NEUTRAL_HOME = '/home/user';
export const fixtureOf = (format) => `test/fixtures/format-${format}`;
/** When the fixture's first run took place. */
export const MADE_AT = Date.parse('2026-01-10T03:30:00Z');

const sha256 = (text) => createHash('sha256').update(text, 'latin1').digest('hex');

/** `files` are contents by path from the home. */
export function relocated(files, from, to) {
  const moved = (text) => text.replaceAll(from, to);
  const hashes = Object.entries(files).flatMap(([path, text]) => {
    const subject = /\/(?:cleanup|marked)\//.test(path) ? /"(?:settings|folder)":"([^"]+)"/.exec(text)[1] : undefined;
    const ofName = subject ? [[subject, moved(subject)].map((it) => sha256(it).slice(0, 16))] : [];
    return [[sha256(text), sha256(moved(text))], ...ofName];
  });
  const rewritten = (text) => hashes.reduce((result, [was, is]) => result.replaceAll(was, is), moved(text));
  return Object.fromEntries(Object.entries(files).map((entry) => entry.map(rewritten)));
}
