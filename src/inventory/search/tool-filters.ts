// `--edited` and `--ran`: what a session's tools must have done.
import { UserError } from '../../model/errors.js';
import { globTest } from '../../model/glob.js';
import { expandHome } from '../../model/paths.js';
import type { EntryKind } from '../../model/search.js';
import { fold } from './fold.js';
import { LONGEST_QUERY } from './query.js';
import { kindOf, type Needle, type TranscriptIndex } from './transcript-index.js';

export interface ToolFilter {
  kind: EntryKind;
  /** Every match has it. */
  needle: Needle;
  matches: (folded: string) => boolean;
}

function checked(flag: string, typed: string): string {
  if (typed.trim() === '') throw new UserError(`${flag} is empty`);
  if (typed.length > LONGEST_QUERY) throw new UserError(`${flag} takes at most ${LONGEST_QUERY} characters`);
  return typed;
}

const needleOf = (text: string): Needle => ({ text, startsWord: false, isSpeech: false });

export function ranFilter(typed: string): ToolFilter {
  const text = fold(checked('--ran', typed));
  return { kind: 'command', needle: needleOf(text), matches: (command) => command.includes(text) };
}

/** The end of a path, in whole names. `app/[slug]/page.tsx` is a path as well as a glob, so both readings count. */
export function editedFilter(typed: string, home: string): ToolFilter {
  const end = fold(expandHome(checked('--edited', typed).trim(), home))
    .replace(/^(?:\.\.?\/)+/, '')
    .replace(/\/$/, '/**');
  const isAbsolute = end.startsWith('/');
  const isGlob = /[*?[{]/.test(end);
  const fitsGlob = globTest(isAbsolute ? end : `**/${end}`, { dot: true, noextglob: true });
  const plainParts = isGlob ? end.replace(/[{[(].*[}\])]/s, '*').split(/[*?[{\\]+/) : [end];
  const longest = plainParts.map((part) => part.replace(/^\/|\/$/g, '')).sort((a, b) => b.length - a.length)[0];
  const matches = (written: string): boolean => {
    const path = written.replaceAll('\\', '/');
    return `/${path}`.endsWith(isAbsolute ? end : `/${end}`) || (isGlob && fitsGlob(path));
  };
  // A path from Windows has other separators, so the needle is one name.
  const name = longest?.split('/').sort((a, b) => b.length - a.length)[0] ?? '';
  return { kind: 'edit', needle: needleOf(name), matches };
}

/** The first path or command that passes. */
export function firstMatchIn(index: TranscriptIndex, { kind, needle, matches }: ToolFilter): string | undefined {
  const entries = index.entriesWith(needle);
  if (!entries) return undefined;
  const { heads } = index;
  for (const [, text] of index.read((at) => entries[at] === 1 && kindOf(heads[at]) === kind))
    if (matches(fold(text))) return text;
  return undefined;
}
