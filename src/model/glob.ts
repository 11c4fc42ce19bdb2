// Globs as picomatch reads them, matched in a time that grows in line with the text.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import picomatch from 'picomatch';
import { memoize, once, unique } from './collections.js';

export type GlobTest = (text: string) => boolean;

/** About a millisecond of V8's matcher, which is much the faster one below that. */
const MOST_WAYS = 1e7;

/** The pattern is compiled when it is first needed. */
export function globTest(pattern: string, options: picomatch.PicomatchOptions = {}): GlobTest {
  const regex = once(() => picomatch.makeRe(pattern, options));
  const stepwise = once(() => withoutBacktracking(regex()));
  const stars = pattern.match(/\*+/g)?.length ?? 0;
  const branches = /\(|[}\]]\+/.test(pattern) ? Infinity : 2 ** (pattern.match(/[,|]/g)?.length ?? 0);
  return (text) => {
    if (text === '') return false;
    // V8 tries every way to share the text out among the wildcards: seconds for `*a*a*a*a*a*b` on 100 letters.
    const ways = text.length ** stars * branches;
    return text === pattern || (ways <= MOST_WAYS ? regex().test(text) : stepwise()(text));
  };
}

/** Follows all ways at once, as a set of positions. Engines such as RE2 lack the lookaheads that picomatch writes. */
export function withoutBacktracking({ source, flags }: RegExp): GlobTest {
  const tree = new RegExpParser().parsePattern(source);
  const sticky = memoize((atom: string) => new RegExp(atom, `${flags}y`));
  return (text) => {
    const afterAny = (alternatives: readonly AST.Alternative[], starts: number[]): number[] =>
      unique(alternatives.flatMap(({ elements }) => elements.reduce((from, element) => after(element, from), starts)));

    const afterRepeats = ({ element, min, max }: AST.Quantifier, starts: number[]): number[] => {
      let fresh = starts;
      for (let times = 0; times < min && fresh.length > 0; times++) fresh = after(element, fresh);
      const reached = new Set(fresh);
      for (let times = min; times < max && fresh.length > 0; times++)
        fresh = after(element, fresh).filter((at) => !reached.has(at) && reached.add(at));
      return [...reached];
    };

    const after = (node: AST.Element, starts: number[]): number[] => {
      if (node.type === 'Group' || node.type === 'CapturingGroup') return afterAny(node.alternatives, starts);
      if (node.type === 'Quantifier') return afterRepeats(node, starts);
      if (node.type === 'Assertion' && node.kind === 'lookahead')
        return starts.filter((at) => afterAny(node.alternatives, [at]).length > 0 !== node.negate);
      const atom = sticky(node.raw);
      return starts.flatMap((at) => {
        atom.lastIndex = at;
        return atom.test(text) ? atom.lastIndex : [];
      });
    };

    // What picomatch writes starts with `^`.
    return afterAny(tree.alternatives, [0]).length > 0;
  };
}
