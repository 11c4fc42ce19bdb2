import { memoize } from '../../model/collections.js';
import { type GlobTest, globTest } from '../../model/glob.js';

/** Round brackets and bars are plain text to the people who write policies, but not to picomatch. */
export function compileGlob(pattern: string, nocase: boolean): GlobTest {
  return globTest(pattern.replace(/[()|]/g, '\\$&'), {
    dot: true,
    nocase,
    nonegate: true,
    noextglob: true,
    windows: false,
  });
}

// Outside paths, a wildcard also runs over slashes and dots.
const flattened = (text: string): string => `:${text.normalize('NFC').replaceAll('/', '\u2215')}`;
const nameGlob = memoize((pattern: string) => compileGlob(flattened(pattern), false));
// As a set of letters, "[tmp]*" would take every title that starts with t, m or p.
const titleGlob = memoize((pattern: string) => compileGlob(flattened(pattern).replace(/(?<!\\)[[\]]/g, '\\$&'), true));

/** A title is compared in any letter case, and its square brackets are plain text. */
export function matchesText(patterns: readonly string[], text: string, isTitle: boolean): boolean {
  return patterns.some((pattern) => pattern === text || (isTitle ? titleGlob : nameGlob)(pattern)(flattened(text)));
}
