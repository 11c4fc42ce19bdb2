import { findKeptFromDeletion } from '../../planner/kept-from-deletion.js';
import { at, type Check, idsOf, observationOf } from '../check.js';

export const blockedDeletion: Check = {
  summary: 'Something keeps what a `permanent` rule is meant to delete',
  level: 'warn',
  run: (examination) =>
    findKeptFromDeletion(examination.plan.decisions, examination).map(({ rule, sessions, notice }) => ({
      ...observationOf(notice),
      sessions: idsOf(sessions),
      ...at(rule),
    })),
};
