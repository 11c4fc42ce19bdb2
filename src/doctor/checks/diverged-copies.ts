import { groupBy } from '../../model/collections.js';
import { mainCopy, type Session, shortId } from '../../model/session.js';
import { count } from '../../model/units.js';
import { quoted, text } from '../../model/wording/text.js';
import type { Check } from '../check.js';

export const divergedCopies: Check = {
  summary: 'Two copies of a session were continued separately',
  level: 'warn',
  run: ({ inventory: { sessions, probes } }) =>
    [...groupBy(sessions, ({ id }) => id)].flatMap(([id, copies]) => {
      const differ = (a: Session, b: Session): boolean =>
        probes.compare(mainCopy(a).transcript, mainCopy(b).transcript).relation === 'diverged';
      const readable = copies.length < 2 ? [] : copies.filter(({ unreadable }) => unreadable === undefined);
      const parted = readable.filter((copy) => readable.some((other) => differ(copy, other)));
      if (parted.length === 0) return [];
      return {
        message: `${shortId(id)} has different work in ${parted.map(({ profile, turns }) => `${profile} (${count(turns, 'turn')})`).join(' and ')}.`,
        fix: text`Read each with ${quoted('show', shortId(id), '-p', 'PROFILE')}. To settle on one: ${quoted('handoff', 'TO', shortId(id), '-s', 'FROM', '--force')}.`,
        sessions: [id],
      };
    }),
};
