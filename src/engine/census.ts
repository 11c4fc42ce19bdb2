// The numbers that a person needs to choose a first policy.
import { StayingSessions } from '../actions/copies/staying-sessions.js';
import { findTraces } from '../actions/sweep.js';
import type { Amount, Census } from '../model/census.js';
import { sumBy, unique } from '../model/collections.js';
import { treeBytes } from '../model/files.js';
import { bytesOf, isScriptedRun, type Session } from '../model/session.js';
import type { Survey } from './survey.js';

export function censusOf(surveyed: Survey): Census {
  const { inventory, backups, now } = surveyed;
  const sessions = inventory.sessions.filter(({ profile }) => !backups.has(profile));
  const amount = (test: (session: Session) => boolean): Amount => {
    const some = sessions.filter(test);
    return { count: some.length, bytes: sumBy(some, bytesOf) };
  };
  const traces = findTraces(surveyed, new StayingSessions(inventory.sessions));
  return {
    all: amount(() => true),
    projects: unique(sessions.flatMap(({ project }) => project ?? [])).length,
    named: amount(({ named }) => named),
    orphaned: amount(({ directory }) => directory === 'deleted'),
    headless: amount(isScriptedRun),
    traces: { count: traces.length, bytes: sumBy(traces, ({ item }) => treeBytes(item)) },
    olderThan: (age) => amount(({ lastActive }) => now - lastActive > age),
  };
}
