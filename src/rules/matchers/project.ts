import { memoize, weakMemoize } from '../../model/collections.js';
import type { Probes } from '../../model/inventory.js';
import { isWithin, plainStartOf } from '../../model/paths.js';
import { projectsOf } from '../../model/session.js';
import { compileGlob } from './globs.js';
import { type Answer, anyOf, type Matcher } from './matcher.js';

type PathTest = (path: string) => Answer;

function compile(written: string, probes: Probes): PathTest {
  // A folder stands for all below it anyway.
  const pattern = written.replace(/(?<=.)\/\*\*$/, '');
  const base = plainStartOf(pattern);
  const literal = probes.resolveProject(pattern);
  const resolved =
    base === '' ? pattern : probes.resolveProject(base).replace(/[*?[\]{}]/g, '\\$&') + pattern.slice(base.length);
  const globs = (nocase: boolean): PathTest[] =>
    base === pattern ? [] : [resolved, `${resolved}/**`].map((glob) => compileGlob(glob, nocase));
  const exact = globs(false);
  // On most Macs another letter case is the same folder, and `app/*` is often meant to take in `app`.
  const perhaps = [...globs(true), ...(/.\/\*$/.test(resolved) ? [compileGlob(resolved.slice(0, -2), true)] : [])];
  return memoize((path) => {
    if (isWithin(path, literal) || exact.some((matches) => matches(path))) return true;
    return isWithin(path.toLowerCase(), literal.toLowerCase()) || perhaps.some((matches) => matches(path))
      ? undefined
      : false;
  });
}

const compilerFor = weakMemoize((probes: Probes) => memoize((pattern: string) => compile(pattern, probes)));

export const project: Matcher<string[]> = {
  readsTranscript: true,
  test(patterns, session, { inventory }) {
    if (session.project === undefined) return undefined;
    const tests = patterns.map(compilerFor(inventory.probes));
    const projects = projectsOf(session);
    if (projects.every((path) => tests.some((fits) => fits(path)))) return true;
    const names = [...projects, ...(session.otherPaths ?? [])];
    return names.some((path) => tests.some((fits) => fits(path) !== false)) ? undefined : false;
  },
  describe: (patterns) => `in ${anyOf(patterns)}`,
  actual: (session) => projectsOf(session).join(', and earlier ') || 'no folder recorded',
};
