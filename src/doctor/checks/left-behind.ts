import { leftBehindNotices } from '../../planner/machine-notices.js';
import { type Check, observationOf } from '../check.js';

export const leftBehind: Check = {
  summary: 'A profile was copied from another machine without its archive',
  level: 'error',
  run: ({ inventory }) => leftBehindNotices(inventory).map(observationOf),
};
