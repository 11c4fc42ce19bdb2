// How well one conversation fits the words. Its best message counts most, and the conversation as a whole a little.
// The index gives a ceiling for each message, so only those are read that could change the result.
import { fold } from './fold.js';
import { positionOf, type Query, standSideBySide, standsWhole, type Word } from './query.js';
import { isSpeech, kindOf, lengthOf, type TranscriptIndex } from './transcript-index.js';

const WEIGHTS = { title: 0.8, prompt: 1, said: 0.45, conversation: 0.2, startOfLongerWord: 0.5, sideBySide: 0.4 };
/** In characters. A longer message or conversation has more words by chance, and so counts for less. */
const SHORT_MESSAGE = 80;
const PARAGRAPH = 600;
const USUAL_CONVERSATION = 10_000;
/** A word in more messages than this tells nothing new, so that the reading can stop. */
const MOST_COUNTED = 4;

/** A word of the query, with what is known of it in one conversation. */
export interface Lead {
  word: Word;
  rarity: number;
  /** A 1 for each entry that may have it. */
  entries: Uint8Array | undefined;
  isInTitle: boolean;
}

export interface Fit {
  score: number;
  found: Word[];
  /** The most words that one message has. */
  together: number;
  /** Whether its best message is short and has every word, which is hardly by chance. */
  isSure: boolean;
  /** The best message, and then one for each word that it lacks. */
  texts: string[];
}

const byLength = (length: number): number => 1 / (1 + 0.3 * Math.log(Math.max(1, length / SHORT_MESSAGE)));
const weightOf = (head: number | undefined): number =>
  (kindOf(head) === 'prompt' ? WEIGHTS.prompt : WEIGHTS.said) * byLength(lengthOf(head));

export class Scorer {
  /** No `fit` is higher. */
  readonly ceiling: number;
  private readonly heads: Uint16Array;
  private readonly wholeCeiling: number;
  private readonly bulk: number;
  private readonly mostBonus: number;

  /** `leads` are of the words that it may have. `title` is folded. */
  constructor(
    private readonly query: Query,
    readonly leads: readonly Lead[],
    private readonly index: TranscriptIndex,
    private readonly title: string,
  ) {
    const heads = (this.heads = index.heads);
    this.mostBonus = query.pairs.length > 0 && leads.length > 1 ? 1 + WEIGHTS.sideBySide : 1;
    let [best, characters] = [this.titleScore(), 0];
    for (let at = 0; at < heads.length; at++) {
      if (!isSpeech(kindOf(heads[at]))) continue;
      characters += lengthOf(heads[at]);
      best = Math.max(best, this.ceilingAt(at));
    }
    this.bulk = (1.2 * (characters + 1)) / USUAL_CONVERSATION;
    this.wholeCeiling = this.wholeScore(leads.map(({ entries }) => countOnes(entries)));
    this.ceiling = best + this.wholeCeiling;
  }

  /** Undefined when it cannot be higher than `floor`. */
  fit(floor: number): Fit | undefined {
    const { leads, index } = this;
    const needed = floor - this.wholeCeiling;
    const counts = leads.map(() => 0);
    const firstTexts = new Set<string>();
    const wasRead = new Set<number>();
    let best = { score: 0, text: '', words: 0 };
    let together = leads.filter(({ isInTitle }) => isInTitle).length;
    const take = ([at, text]: [number, string]): void => {
      wasRead.add(at);
      const folded = fold(text);
      const present = leads.filter(({ word, entries }) => entries?.[at] && positionOf(word, folded) >= 0);
      leads.forEach((lead, nth) => {
        if (present.includes(lead) && (counts[nth] = (counts[nth] ?? 0) + 1) === 1) firstTexts.add(text);
      });
      together = Math.max(together, present.length);
      const score = this.scoreOf(present, folded) * weightOf(this.heads[at]);
      if (score > best.score) best = { score, text, words: present.length };
    };

    const titleScore = this.titleScore();
    const least = (): number => Math.max(best.score, titleScore > needed ? 0 : needed);
    for (const entry of index.read((at) => this.ceilingAt(at) > least())) take(entry);
    const bestScore = Math.max(best.score, titleScore);
    if (bestScore <= needed) return undefined;
    const mayCount = (at: number): boolean =>
      !wasRead.has(at) && leads.some(({ entries }, nth) => entries?.[at] && (counts[nth] ?? 0) < MOST_COUNTED);
    for (const entry of index.read(mayCount)) take(entry);

    const found = leads.flatMap(({ word, isInTitle }, nth) => (isInTitle || counts[nth] ? word : []));
    const score = bestScore + this.wholeScore(counts);
    const isSure = best.words === this.query.words.length && best.text.length <= PARAGRAPH;
    return score > floor ? { score, found, together, isSure, texts: [best.text, ...firstTexts] } : undefined;
  }

  private ceilingAt(at: number): number {
    let sum = 0;
    for (const { entries, rarity } of this.leads) if (entries?.[at]) sum += rarity;
    return sum && sum * this.mostBonus * weightOf(this.heads[at]);
  }

  private titleScore(): number {
    const present = this.leads.filter(({ isInTitle }) => isInTitle);
    return this.scoreOf(present, this.title) * WEIGHTS.title * byLength(this.title.length);
  }

  private scoreOf(present: readonly Lead[], folded: string): number {
    let sum = 0;
    for (const { word, rarity } of present) sum += rarity * (standsWhole(word, folded) ? 1 : WEIGHTS.startOfLongerWord);
    const { pairs } = this.query;
    if (pairs.length === 0 || present.length < 2) return sum;
    return (
      sum * (1 + (WEIGHTS.sideBySide * pairs.filter((pair) => standSideBySide(pair, folded)).length) / pairs.length)
    );
  }

  /** BM25, with each word counted once for each message that has it. */
  private wholeScore(counts: readonly number[]): number {
    let sum = 0;
    this.leads.forEach(({ rarity }, nth) => {
      const count = Math.min(counts[nth] ?? 0, MOST_COUNTED);
      sum += (rarity * count * 2.2) / (count + this.bulk);
    });
    return sum * WEIGHTS.conversation;
  }
}

function countOnes(flags: Uint8Array | undefined): number {
  let count = 0;
  for (let at = -1; count < MOST_COUNTED && (at = flags?.indexOf(1, at + 1) ?? -1) >= 0;) count++;
  return count;
}
