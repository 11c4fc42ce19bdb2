// Picks the conversations that fit the words best, reading as few as it can.
import { uniqueBy } from '../../model/collections.js';
import { fold } from './fold.js';
import type { Indexes, Searchable } from './indexes.js';
import { positionOf, type Query } from './query.js';
import { type Fit, type Lead, Scorer } from './score.js';

export interface Rankable {
  file: Searchable;
  /** Copies of one conversation take one place. */
  id: string;
  title: string | undefined;
}

interface Candidate<T> {
  target: T;
  scorer: Scorer;
}

export interface RankOptions<T> {
  limit: number;
  indexes: Indexes;
  /** Asked last, since it may be costly. */
  accepts: (target: T) => boolean;
}

/** A conversation that lacks a word is listed only if it has this share of the best score. */
const NEAR = 0.3;

/**
 * `targets` come newest first, which settles ties. Unless one is a sure hit, a word may have been misremembered, so those
 * that have two words in one message compete too. If none has every word, any word counts.
 */
export function rank<T extends Rankable>(targets: readonly T[], query: Query, options: RankOptions<T>): [T, Fit][] {
  const { length } = query.words;
  const candidates = candidatesAmong(targets, query, options.indexes);
  const whole = best(
    candidates.filter(({ scorer }) => scorer.leads.length === length),
    (fit) => fit.found.length === length,
    0,
    options,
  );
  const first = whole[0]?.[1];
  if (first?.isSure || length < (first ? 3 : 2)) return whole;
  const floor = Math.max(NEAR * (first?.score ?? 0), whole[options.limit - 1]?.[1].score ?? 0);
  const near = best(candidates, (fit) => fit.found.length < length && (!first || fit.together > 1), floor, options);
  const all = [...whole, ...near].sort(([, a], [, b]) => b.score - a.score);
  const least = first ? 0 : NEAR * (near[0]?.[1].score ?? 0);
  return uniqueBy(
    all.filter(([, { score }]) => score >= least),
    ([{ id }]) => id,
  ).slice(0, options.limit);
}

/** The highest ceiling first. */
function candidatesAmong<T extends Rankable>(targets: readonly T[], query: Query, indexes: Indexes): Candidate<T>[] {
  const sessionsWith = query.words.map(() => 0);
  const found = targets.flatMap((target) => {
    const index = indexes.of(target.file);
    const title = fold(target.title ?? '');
    const leads: Lead[] = [];
    query.words.forEach((word, nth) => {
      const [entries, isInTitle] = [index.entriesWith(word), positionOf(word, title) >= 0];
      if (!entries && !isInTitle) return;
      sessionsWith[nth] = (sessionsWith[nth] ?? 0) + 1;
      leads.push({ word, rarity: 0, entries, isInTitle });
    });
    return leads.length > 0 ? { target, index, title, leads } : [];
  });
  const rarities = new Map(query.words.map((word, nth) => [word, rarityOf(sessionsWith[nth] ?? 0, targets.length)]));
  return found
    .map(({ target, index, title, leads }) => {
      for (const lead of leads) lead.rarity = rarities.get(lead.word) ?? 0;
      return { target, scorer: new Scorer(query, leads, index, title) };
    })
    .sort((a, b) => b.scorer.ceiling - a.scorer.ceiling);
}

/** A common word still counts for something, so that having it matters. */
const rarityOf = (having: number, all: number): number => 1 + Math.log(1 + (all - having + 0.5) / (having + 0.5));

function best<T extends Rankable>(
  candidates: readonly Candidate<T>[],
  counts: (fit: Fit) => boolean,
  least: number,
  { limit, indexes, accepts }: RankOptions<T>,
): [T, Fit][] {
  const top: [T, Fit][] = [];
  for (const { target, scorer } of candidates) {
    const floor = top[limit - 1]?.[1].score ?? least;
    if (scorer.ceiling <= floor) break;
    const fit = indexes.reading(target.file, () => scorer.fit(floor));
    if (!fit || !counts(fit) || !accepts(target)) continue;
    const copy = top.findIndex(([{ id }]) => id === target.id);
    if (fit.score <= (top[copy]?.[1].score ?? 0)) continue;
    if (copy >= 0) top.splice(copy, 1);
    top.splice(top.findLastIndex(([, { score }]) => score >= fit.score) + 1, 0, [target, fit]);
    top.splice(limit);
  }
  return top;
}
