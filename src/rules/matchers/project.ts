import picomatch from 'picomatch';
import { memoize } from '../../model/collections.js';
import type { Probes } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { compileGlob } from './globs.js';
import { type Answer, anyOf, type Matcher } from './matcher.js';

type PathTest = (path: string) => Answer;

/** A match only when letter case is ignored is unknown: on most Macs it is the same folder. */
function compile(pattern: string, probes: Probes): PathTest {
  const { base, isGlob } = picomatch.scan(pattern);
  const literal = probes.resolveProject(pattern);
  const resolved =
    base.length > 1 ? probes.resolveProject(base).replace(/[*?[\]{}]/g, '\\$&') + pattern.slice(base.length) : pattern;
  const globs = (nocase: boolean): PathTest[] =>
    isGlob ? [resolved, `${resolved}/**`].map((glob) => compileGlob(glob, nocase)) : [];
  const [exact, anyCase] = [globs(false), globs(true)];
  return memoize((path) => {
    if (isWithin(path, literal) || exact.some((matches) => matches(path))) return true;
    return isWithin(path.toLowerCase(), literal.toLowerCase()) || anyCase.some((matches) => matches(path))
      ? undefined
      : false;
  });
}

const compiled = new WeakMap<Probes, (pattern: string) => PathTest>();

function testFor(pattern: string, probes: Probes): PathTest {
  const compileOnce = compiled.get(probes) ?? memoize((it: string) => compile(it, probes));
  compiled.set(probes, compileOnce);
  return compileOnce(pattern);
}

export const project: Matcher<string[]> = {
  readsTranscript: true,
  test(patterns, session, { inventory }) {
    if (session.project === undefined) return undefined;
    let answer: Answer = false;
    for (const pattern of patterns) {
      const matches = testFor(pattern, inventory.probes);
      const own = matches(session.project);
      if (own) return true;
      // A rule that names the folder as it was before a relink, or a worktree, still protects.
      const others = [session.formerProject, session.cwd];
      if (own === undefined || others.some((path) => path !== undefined && matches(path) !== false)) answer = undefined;
    }
    return answer;
  },
  describe: (patterns) => `in ${anyOf(patterns)}`,
  actual: (session) => session.project ?? 'no folder recorded',
};
