import { groupBy } from '../../model/collections.js';
import { shortId } from '../../model/session.js';
import type { SessionCopy } from '../../model/session-copy.js';
import { count } from '../../model/units.js';
import { quoted, sentences, text } from '../../model/wording/text.js';
import { copiesOutsideTrash } from '../../planner/copies/every-copy.js';
import { numberOf } from '../../planner/copies/find-copies.js';
import { canBeRead, distinctCopies, orderCopies } from '../../planner/copies/order.js';
import { placeInWords } from '../../report/notices/copies.js';
import type { Check } from '../check.js';

const described = (copy: SessionCopy): string => `${placeInWords(copy)} (${count(copy.session().turns, 'turn')})`;

export const divergedCopies: Check = {
  summary: 'Two copies of a session were continued separately, or a conflict copy has more than its original',
  level: 'warn',
  run(stores) {
    const { inventory } = stores;
    return [...groupBy(copiesOutsideTrash(inventory), ({ id }) => id)].flatMap(([id, copies]) => {
      if (copies.length === 1 && copies[0].owner) return [];
      const readable = copies.filter((copy) => !copy.isSetAside && canBeRead(copy, inventory));
      const distinct = distinctCopies(orderCopies(readable, stores), inventory);
      const [first, second] = distinct;
      if (!first || (!second && first.place !== 'conflict')) return [];
      const [short, sessions] = [shortId(id), [id]];
      if (!second) {
        return {
          message: `A sync tool's conflict copy of ${short} has more than the original.`,
          fix: text`Run ${quoted('restore', short)}. The conflict copy can then be deleted.`,
          file: first.transcript.path,
          sessions,
        };
      }
      const isBetweenProfiles =
        first.place === 'profile' && second.place === 'profile' && first.profile !== second.profile;
      return {
        message: `${short} has different work in ${copies
          .filter((it) => distinct.includes(it))
          .map(described)
          .join(' and ')}.`,
        fix: sentences(
          text`Commands take the newest, in ${placeInWords(first)}.`,
          text`Read the other with ${quoted('show', short, '--copy', String(numberOf(second, stores)))}.`,
          isBetweenProfiles &&
            text`To settle on the newest: ${quoted('handoff', second.profile, short, '-s', first.profile, '--copy', '--force')}.`,
        ),
        sessions,
      };
    });
  },
};
