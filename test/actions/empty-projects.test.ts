// A project folder goes with its last file.
import { test } from 'uvu';
import { leftoverTable } from '../support/planning/deleting.js';
import { FOLDER, LOCKED } from '../support/planning/disk.js';
import { archive, copyTo, OLD, old, prune } from '../support/planning/rules.js';
import { planFor } from '../support/planning/table.js';

const vacated = leftoverTable((input, scene) => {
  const { actions } = planFor(input, scene);
  return actions.flatMap(({ session, vacate = [], empties = [] }) =>
    [...vacate, ...empties].map((folder) => `${session?.id} vacates ${folder}`),
  );
});
const rules = { old };

vacated(
  'the last action that takes from a folder removes it, with the empty folders in it',
  {
    rules,
    sessions: [
      { files: { 'SIDE/tool-results/r': 'r', 'tasks/ID/1': 't' } },
      { id: 'b' },
      { id: 'c' },
      { id: 'd', project: '/shop' },
    ],
    files: { '/default/projects/app/memory': FOLDER },
  },
  `c vacates /default/app
   c vacates /default/app/memory
   d vacates /default/shop`,
);
vacated(
  'it is removed beside the folders that the action vacates anyway',
  { rules, sessions: [{}], leftovers: ['/tmp/app/<a>/out'] },
  `a vacates /tmp/app
   a vacates /default/app`,
);
vacated(
  'each profile has its own, and the vault has none',
  { rules, sessions: [{ age: 5 }, { id: 'b', profile: 'work', safe: true }] },
  'b vacates /work/app',
);
vacated(
  'a folder that the run makes for a copy, which it then archives, goes again',
  { rules: { save: copyTo('work', OLD), shelf: archive({ profile: 'work' }) }, profiles: { work: {} }, sessions: [{}] },
  'a vacates /work/app',
);

for (const [what, scene] of Object.entries({
  'a session': { sessions: [{}, { id: 'b', age: 5 }] },
  'a note': { files: { '/default/projects/app/memory/MEMORY.md': 'note' } },
  'a folder that cannot be listed': { files: { '/default/projects/app/locked': LOCKED } },
  'a link that leads to it': { profiles: { default: { linkTargets: ['/default/projects/app'] } } },
  'a copy that arrives in the same run': {
    rules: { gone: prune({ profile: 'default', ...OLD }), back: copyTo('default', { profile: 'work' }) },
    sessions: [{}, { id: 'b', profile: 'work', age: 5 }],
  },
}))
  vacated(`${what} keeps it`, { rules, sessions: [{}], ...scene }, '');

test.run();
