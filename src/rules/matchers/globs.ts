import picomatch from 'picomatch';
import { memoize } from '../../model/collections.js';

/** Round brackets and bars are plain text to the people who write policies, but not to picomatch. */
export function compileGlob(pattern: string, nocase: boolean): (text: string) => boolean {
  return picomatch(pattern.replace(/[()|]/g, '\\$&'), {
    dot: true,
    nocase,
    nonegate: true,
    noextglob: true,
    windows: false,
  });
}

// Outside paths, a wildcard also runs over slashes and dots.
const flattened = (text: string): string => `:${text.normalize('NFC').replaceAll('/', '\u2215')}`;
const textGlob = (nocase: boolean): ((pattern: string) => (text: string) => boolean) =>
  memoize((pattern) => compileGlob(flattened(pattern), nocase));
const [exact, anyCase] = [textGlob(false), textGlob(true)];

export function matchesText(patterns: readonly string[], text: string, nocase: boolean): boolean {
  return patterns.some((pattern) => pattern === text || (nocase ? anyCase : exact)(pattern)(flattened(text)));
}
