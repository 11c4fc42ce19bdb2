// `cleanupPeriodDays` in Claude Code's settings files.
import { dirname } from 'node:path';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { isRecord } from '../../../model/collections.js';
import { attempt, errorMessage } from '../../../model/errors.js';
import type { CleanupSetting } from '../../../model/inventory.js';
import type { SavedState } from '../../../model/stored/saved-state.js';
import { isWritable } from '../../../system/file-modes.js';
import { readSmallFile, realPathOf, statusOf } from '../../../system/trees.js';
import type { Period } from '../../agent.js';
import { DEFAULT_CLEANUP_DAYS } from '../names.js';
import { SETTINGS_FILE } from '../slots.js';

export const PERIOD_KEY = 'cleanupPeriodDays';
const DESKTOP_KEY = 'desktopSessionCleanupPeriodDays';

/** Throws when the text is not a JSON object. It is taken as latin1, so that an edit keeps every other byte. */
function parseSettings(text: string): Node {
  const json = text.replace(/^\xEF\xBB\xBF/, '   ');
  const root = isRecord(attempt((): unknown => JSON.parse(json))) ? parseTree(json) : undefined;
  if (!root) throw new Error('it is not valid JSON');
  // Of two equal keys, JSON.parse and so the client take the last.
  return { ...root, children: root.children?.toReversed() };
}

export function validDays(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 ? value : undefined;
}

export function periodIn(text: string, key = PERIOD_KEY): Period {
  const node = findNodeAtLocation(parseSettings(text), [key]);
  if (!node) return { written: null, days: undefined, line: undefined };
  return {
    written: text.slice(node.offset, node.offset + node.length),
    days: validDays(node.value),
    line: text.slice(0, node.offset).split('\n').length,
  };
}

/** Undefined when the file is missing. Throws when it cannot be read or is not valid JSON. */
export function readPeriod(path: string, key = PERIOD_KEY): Period | undefined {
  const text = readSmallFile(path)?.toString('latin1');
  return text === undefined ? undefined : periodIn(text, key);
}

/** The text with the key set, or with it taken out for null. Adding and then removing it gives back the same bytes. */
export function withPeriod(text: string, value: string | null): string {
  const root = parseSettings(text);
  const properties = root.children ?? [];
  const node = findNodeAtLocation(root, [PERIOD_KEY]);
  const splice = (start: number, end: number, insert = ''): string => text.slice(0, start) + insert + text.slice(end);
  const endOf = (it: Node): number => it.offset + it.length;
  if (node && value !== null) return splice(node.offset, endOf(node), value);
  if (node?.parent) {
    const at = properties.indexOf(node.parent);
    const [next, previous] = [properties[at - 1], properties[at + 1]];
    if (next) return splice(node.parent.offset, next.offset);
    return splice(previous ? endOf(previous) : node.parent.offset, endOf(node.parent));
  }
  if (value === null) return text;
  const first = properties.at(-1);
  if (!first) return splice(root.offset + 1, root.offset + 1, `"${PERIOD_KEY}": ${value}`);
  return splice(first.offset, first.offset, `"${PERIOD_KEY}": ${value},${text.slice(root.offset + 1, first.offset)}`);
}

export function readCleanupSetting(profileRoot: string, saved: SavedState): CleanupSetting {
  const path = realPathOf(`${profileRoot}/${SETTINGS_FILE}`);
  const record = saved.cleanup(path);
  const base = { path, formerDays: record.fields?.days, recordPath: record.path };
  try {
    const period = readPeriod(path);
    const written = period?.written ?? null;
    const days = written === null ? DEFAULT_CLEANUP_DAYS : period?.days;
    const desktopDays = readPeriod(path, DESKTOP_KEY)?.days;
    return { ...base, exists: period !== undefined, written, days, desktopDays, obstacle: obstacleAt(path) };
  } catch (error) {
    return { ...base, exists: true, written: null, days: undefined, obstacle: errorMessage(error) };
  }
}

function obstacleAt(path: string): string | undefined {
  const stats = statusOf(path);
  if (stats?.isSymbolicLink()) return 'it is a link to a file that is missing';
  // Root could write it anyway, but the mode says what its owner wants.
  if (stats && ((stats.mode & 0o200) === 0 || !isWritable(path))) return 'it is read-only';
  return isWritable(dirname(path)) ? undefined : 'its folder is read-only';
}
