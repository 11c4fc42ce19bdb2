// What `sessions` says when it finds nothing, or could not look everywhere.
import type { SessionList } from '../model/command-results.js';
import { shortId } from '../model/session.js';
import { count } from '../model/units.js';
import { showPath, showText, type Style } from './style.js';

/** What was asked for, as far as it narrows the listing. */
export interface Narrowing {
  /** The folder that was listed, if only one was. */
  folder: string | undefined;
  dir?: string;
  profile?: string;
  allProfiles?: boolean;
  branch?: string;
  origin?: unknown;
  since?: string;
  until?: string;
  grep?: readonly string[];
  tools?: boolean;
}

const MOST_NAMED = 5;

export function noSessionLines(asked: Narrowing, style: Style): string[] {
  const { folder, dir, profile, allProfiles, grep, tools } = asked;
  const filters = (['since', 'until', 'branch', 'origin'] as const).filter((flag) => asked[flag] !== undefined);
  const ways = [
    folder !== undefined && `-a${dir === undefined ? '' : ', in place of -d,'} looks in every project.`,
    (profile !== undefined || !allProfiles) &&
      `-A${profile === undefined ? '' : ', in place of -p,'} looks in every profile.`,
    grep && !tools && '--tools also searches tool calls, tool results and subagents.',
    grep && grep.length > 1 && 'A session must match each -g. For either of two words, write -g "one|other".',
    filters.length > 0 && `Without ${filters.map((flag) => `--${flag}`).join(' and ')}, more sessions count.`,
  ].filter((way) => typeof way === 'string');
  const where = folder === undefined ? '' : ` in ${showPath(folder, style)}`;
  return [`No session found${where}.`, ...ways.map((way) => `  ${way}`)];
}

export function unsearchedLines(
  { unreadable, offline }: Pick<SessionList, 'unreadable' | 'offline'>,
  style: Style,
): string[] {
  const ids = [...unreadable.slice(0, MOST_NAMED).map(shortId), ...(unreadable.length > MOST_NAMED ? ['…'] : [])];
  const gaps = ids.length > 0 ? [`${count(unreadable.length, 'session')} could not be read (${ids.join(', ')})`] : [];
  return [...gaps, ...offline].map((gap) => `The search is not complete: ${showText(gap, style)}.`);
}
