// Files that several sessions need: a plan, and the tool results that a fork points to.
import { test } from 'uvu';
import { archive, BACKUP, copyTo, moveTo, OLD, prune, retain } from '../support/planning/rules.js';
import { actionLines, headLines, noticeLines, planFor, table } from '../support/planning/table.js';

/** Each action, with only the steps whose paths have that part. */
const touching = (part) =>
  table((input, scene) =>
    actionLines(planFor(input, scene), input.inventory).flatMap((line) => {
      if (line.startsWith('- ')) return line.includes(part) ? line : [];
      return line.includes(' | ') ? line.split(' | ')[0] : [];
    }),
  );
const [plans, results, trash] = ['/plans/', '/tool-results/', '/trash/'].map(touching);
const actions = table((input, scene) => headLines(planFor(input, scene)));

const planner = (id, more) => ({ id, files: { 'plans/ID.p.md': 'plan' }, slugs: ['p'], ...more });
const shelve = archive(OLD);
const PLAN = '/default/plans/p.md';

plans(
  'a plan is archived with its session, and stays for another',
  { rules: { shelve }, sessions: [planner('a'), planner('b', { age: 1 })] },
  `archive a in default by shelve
   - copy by link ${PLAN} → /vault/default/plans/a.p.md`,
);
plans(
  'a session with a plan of that name in another profile does not keep it',
  { rules: { shelve }, sessions: [planner('a'), planner('b', { age: 1, profile: 'work' }), { id: 'c', age: 1 }] },
  `archive a in default by shelve
   - move ${PLAN} → /vault/default/plans/a.p.md ✓`,
);
plans(
  'when all its sessions leave, the last takes it once the others have their copies',
  {
    rules: { shelve },
    sessions: [
      planner('a'),
      planner('b'),
      planner('c', { borrows: ['<e>/tool-results/r'], age: 35 }),
      planner('d', { age: 1, profile: 'work' }),
    ],
  },
  `archive c in default by shelve
   - copy by link ${PLAN} → /vault/default/plans/c.p.md
   archive a in default by shelve
   - copy by link ${PLAN} → /vault/default/plans/a.p.md
   archive b in default by shelve after #1 #2
   - move ${PLAN} → /vault/default/plans/b.p.md ✓`,
);
const both = { files: { 'plans/ID.p.md': 'plan', 'plans/ID.q.md': 'other' }, slugs: ['p', 'q'] };
plans(
  'of two plans, only the one that nobody needs is taken',
  { rules: { shelve }, sessions: [planner('a', both), planner('b', both), planner('c', { age: 1 })] },
  `archive a in default by shelve
   - copy by link ${PLAN} → /vault/default/plans/a.p.md
   - copy by link /default/plans/q.md → /vault/default/plans/a.q.md
   archive b in default by shelve after #1
   - copy by link ${PLAN} → /vault/default/plans/b.p.md
   - move /default/plans/q.md → /vault/default/plans/b.q.md ✓`,
);
plans(
  'it is dropped if the last has its copy already',
  { rules: { shelve }, sessions: [planner('a'), planner('b', { safe: true })] },
  `archive a in default by shelve
   - copy by link ${PLAN} → /vault/default/plans/a.p.md
   archive b in default by shelve after #1
   - drop ${PLAN} for /vault/default/plans/b.p.md (4, linked)`,
);
plans(
  'one session that stays is enough to keep it',
  { rules: { shelve }, sessions: [planner('a'), planner('b'), planner('c', { age: 1 })] },
  `archive a in default by shelve
   - copy by link ${PLAN} → /vault/default/plans/a.p.md
   archive b in default by shelve
   - copy by link ${PLAN} → /vault/default/plans/b.p.md`,
);
plans(
  'a prune leaves it to the session that is archived',
  { rules: { shelve: archive({ id: 'a' }), old: prune(OLD) }, sessions: [planner('a'), planner('b')] },
  `archive a in default by shelve
   - move ${PLAN} → /vault/default/plans/a.p.md ✓
   prune b in default by old`,
);

const backingUp = (sessions, more) => ({
  rules: { copy: copyTo('far') },
  profiles: { far: BACKUP },
  sessions,
  ...more,
});
plans(
  'a plan is copied to a profile once, and the later copies wait for that',
  backingUp([planner('a'), planner('b'), planner('c')]),
  `handoff a in default to far by copy
   - copy ${PLAN} → /far/plans/p.md
   handoff b in default to far by copy after #1
   handoff c in default to far by copy after #1`,
);
const behind = (id) => planner(id, { profile: 'far', files: { 'plans/ID.p.md': 'pl' } });
plans(
  'its earlier state is replaced once',
  backingUp([planner('a'), planner('b', { text: 'abc' }), behind('a'), behind('b')]),
  `handoff a in default to far by copy
   - drop /far/plans/p.md for ${PLAN} (2)
   - copy ${PLAN} → /far/plans/p.md
   handoff b in default to far by copy after #1`,
);
actions(
  'a copy that has nothing else to bring is left out, and its removal waits for the one that does',
  backingUp([planner('a'), planner('b'), behind('a'), behind('b')], { rules: { move: moveTo('far') } }),
  `handoff a in default to far by move
   retire a in default to far by move after #1
   retire b in default to far by move after #1 #2`,
);
plans(
  'a plan that arrives is protected with the sessions that had lost it',
  {
    rules: { copy: copyTo('work', { id: 'a' }), keep: retain({ id: 'b' }) },
    profiles: { work: BACKUP },
    sessions: [
      planner('a'),
      { id: 'b', profile: 'work', slugs: ['p', 'other'] },
      { id: 'b2', profile: 'work', slugs: ['other'] },
      { id: 'b3', profile: 'third', slugs: ['p'] },
      { id: 'b4', profile: 'work', slugs: ['p'], standing: 'vanished', stub: 'a' },
    ],
  },
  `handoff a in default to work by copy
   - copy ${PLAN} → /work/plans/p.md
   protect b in work by keep after #1
   - copy by link /work/plans/p.md → /vault/work/plans/b.p.md
   protect b2 in work by keep
   protect b3 in third by keep`,
);

const parent = { id: 'a', age: 35, files: { 'SIDE/tool-results/r': 'r' } };
const fork = (id) => ({ id, borrows: ['<a>/tool-results/r'] });
actions(
  'a parent is removed only after its forks have been archived with what they point to',
  {
    rules: { shelve: archive({ id: ['b', 'c', 'e'] }), old: prune([OLD, { id: 'a', archived: true }]) },
    sessions: [{ ...parent, standing: 'archived' }, fork('b'), fork('c'), fork('d'), { id: 'e' }],
  },
  `archive b in default by shelve
   archive c in default by shelve
   prune a in default by old after #1 #2
   prune d in default by old
   archive e in default by shelve`,
);
actions(
  'a parent that is archived too need not wait',
  { rules: { shelve }, sessions: [parent, fork('b')] },
  `archive b in default by shelve
   archive a in default by shelve`,
);
for (const [type, rule] of Object.entries({ protect: retain({ id: 'b' }), archive: shelve }))
  results(
    `to ${type} a fork takes what it points to from its parent's archive`,
    { rules: { rule }, sessions: [{ ...parent, standing: 'archived' }, fork('b')] },
    `${type} b in default by rule
     - copy by link /vault/default/app/a/tool-results/r → /vault/default/borrowed/b.a.r`,
  );

trash(
  'while a copy stays, a permanent rule leaves the trash alone',
  {
    rules: { gone: prune({ profile: 'default' }, { permanent: true }) },
    sessions: [{}, { profile: 'work' }],
    trash: [{ id: 'a', paths: ['/default/projects/app/<a>.jsonl'] }],
    files: { '/trash/run/a/0': 'ab' },
  },
  'prune a in default by gone',
);
const copiesNamed = table((input, scene) =>
  noticeLines(planFor(input, scene)).filter((line) => line.includes('A copy')),
);
copiesNamed(
  'a deletion for good names the copies that stay, also one that the run puts in the trash',
  {
    rules: { gone: prune({ profile: 'default' }, { permanent: true }), old: prune({ profile: 'work' }) },
    sessions: [{}, { profile: 'third' }, { profile: 'work' }],
  },
  `! remains | A copy of aaaaaaaa remains in the profile third.
   ! remains | A copy of aaaaaaaa remains in the trash.`,
);

test.run();
