// The code that finds something gives a topic and its figures. The tables here have the kind and the words of each.
import type { Notice } from '../../model/plan.js';
import { sentences, spell } from '../../model/wording/text.js';
import { AGENTS_AND_FORKS } from './agents.js';
import { COMMANDS } from './commands.js';
import { COPIES } from './copies.js';
import { DELETIONS } from './deletions.js';
import { FOLDERS } from './folders.js';
import { MACHINES } from './machines.js';
import { RESTORING } from './restoring.js';
import { OTHER_MACHINES } from './other-machines.js';
import { RULES } from './rules.js';
import { RUNS } from './runs.js';
import { STORES } from './stores.js';
import { THREADS } from './threads.js';
import type { Wording } from './wording.js';

const TOPICS = {
  ...AGENTS_AND_FORKS,
  ...COMMANDS,
  ...COPIES,
  ...MACHINES,
  ...DELETIONS,
  ...FOLDERS,
  ...RESTORING,
  ...OTHER_MACHINES,
  ...RULES,
  ...RUNS,
  ...STORES,
  ...THREADS,
};

export type Topic = keyof typeof TOPICS;
export type Figures<T extends Topic> = Parameters<(typeof TOPICS)[T]>;

/** Figures named `rule`, `profile` and `session` also become the notice's keys of those names. */
export function notice<T extends Topic>(topic: T, ...[figures]: Figures<T>): Notice {
  const wording = (TOPICS[topic] as (figures: unknown) => Wording)(figures);
  const { rule, profile, session } = (figures ?? {}) as Pick<Notice, 'rule' | 'profile' | 'session'>;
  const message = spell(sentences(wording.statement, wording.advice));
  return { topic, figures: figures ?? {}, ...wording, message, rule, profile, session };
}
