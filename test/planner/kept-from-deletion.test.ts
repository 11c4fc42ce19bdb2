// What keeps a session that a permanent rule is meant to delete, and what keeps one in the trash.
import { test } from 'uvu';
import { escapeNotices, keptNotices } from '../../src/planner/kept-from-deletion.js';
import { leftoverTable } from '../support/planning/deleting.js';
import { archive, BACKUP, copyTo, OLD, old, prune, retain, sweep } from '../support/planning/rules.js';
import { headLines, noticeLines, planFor } from '../support/planning/table.js';

const kept = leftoverTable((input, scene) =>
  noticeLines({ notices: keptNotices(planFor(input, scene).decisions, input, scene.only) }),
);
const forGood = (match, more) => prune(match, { permanent: true, ...more });
const gone = forGood(OLD);
const inApp = forGood({ project: '/app' });
const but = (cause, fix) =>
  `! remains gone | The rule "gone" is to delete 1 session for good, but ${cause} (aaaaaaaa). ${fix}`;
const BY_HAND = '"sessionctl clear ID --permanent" deletes one.';
const IN_BACKUP = but(
  'the profile usb keeps a copy',
  'Add an alternative with "profile: usb" to its match, and put the sessions under "except" in the rule that copies them.',
);
const PINNED = but('a pin keeps a copy', '"sessionctl unpin ID" ends one.');
const backup = { profiles: { usb: BACKUP } };

kept(
  'nothing is said of a session that goes, or that the rule does not fit',
  { rules: { gone }, sessions: [{}, { id: 'b', age: 5 }] },
  '',
);
kept('nor of a sweep', { rules: { caches: sweep('caches', { permanent: true }) }, sessions: [{}] }, '');
kept('nor of an ordinary prune', { rules: { old }, sessions: [{}], pinned: ['a'] }, '');
kept('nor of a session that goes with the next run', { rules: { gone }, sessions: [{ mtime: 0 }] }, '');
kept(
  'a retain rule, with each session counted once',
  { rules: { gone, mine: retain(OLD) }, sessions: [{}, { profile: 'work' }, { id: 'b' }] },
  '! remains gone | The rule "gone" is to delete 2 sessions for good, but the rule "mine" keeps a copy (aaaaaaaa, bbbbbbbb). Put them under "except" in the rule "mine".',
);
kept('a pin', { rules: { gone }, sessions: [{}], pinned: ['a'] }, PINNED);
kept(
  'a hold',
  { rules: { gone }, sessions: [{ running: true }] },
  but('a hold keeps a copy: a running client has it open', `It goes once the hold has ended, or ${BY_HAND}`),
);
kept(
  'with `--rule`, only that rule speaks',
  { rules: { also: inApp, gone }, sessions: [{}], pinned: ['a'], only: 'gone' },
  PINNED,
);
kept(
  'a backup, even if the original is long gone',
  { rules: { gone }, ...backup, sessions: [{ profile: 'usb' }] },
  IN_BACKUP,
);
kept(
  'a backup that the same run makes',
  { rules: { gone, save: copyTo('usb', OLD) }, ...backup, sessions: [{}] },
  IN_BACKUP,
);
kept(
  'a backup beside a pin',
  { rules: { gone, save: copyTo('usb', OLD) }, ...backup, sessions: [{}], pinned: ['a'] },
  `${PINNED}
   ${IN_BACKUP}`,
);
kept(
  'a rule that asks for a backup means the backup to stay',
  { rules: { gone: forGood({ backedUpIn: 'usb' }) }, ...backup, sessions: [{}, { profile: 'usb' }], pinned: ['a'] },
  '',
);
kept(
  'unless it has another alternative',
  { rules: { gone: forGood([{ backedUpIn: 'usb' }, OLD]) }, ...backup, sessions: [{ profile: 'usb' }] },
  IN_BACKUP,
);
kept(
  'the archive',
  { rules: { gone }, sessions: [{ standing: 'archived' }] },
  but('the archive keeps a copy', 'Add an alternative with "archived: true" to its match.'),
);
kept(
  'not the archive if another rule prunes the session from there',
  { rules: { gone, shelved: forGood({ archived: true }) }, sessions: [{ standing: 'archived' }] },
  '',
);
kept(
  'an archive rule',
  { rules: { gone, shelf: archive(OLD) }, sessions: [{}] },
  but('the rule "shelf" keeps a copy', 'Put them under "except" in the rule "shelf".'),
);
kept(
  'a budget is meant to delete only what is past it',
  {
    rules: { gone: forGood(OLD, { maxCount: 1, per: 'all' }) },
    sessions: [{ age: 50 }, { id: 'b' }, { id: 'c', standing: 'archived' }],
    trash: [{ id: 'd' }],
    pinned: ['a'],
  },
  PINNED,
);
kept(
  'the trash, but not an entry whose time is up',
  { rules: { gone: inApp }, trash: [{ id: 'a' }, { id: 'b', age: 20 }, { id: 'c', project: '/shop' }] },
  but('the trash keeps a copy until it expires', BY_HAND),
);
kept(
  'what is left of a conversation',
  { rules: { gone }, leftovers: ['/default/projects/app/<a>.jsonl.bak', '/default/tasks/<b>/1'] },
  but('no rule removes what is left of a conversation without a transcript', BY_HAND),
);

// Unknown facts

const unknownProject = { project: undefined };
const UNKNOWN_PROJECT = but('their project is unknown', BY_HAND);
const unreachable = { sessions: [{ directory: 'unreachable' }] };
const UNKNOWN_FOLDER = but('cannot tell whether "orphaned" fits', BY_HAND);

kept('an unknown project', { rules: { gone: inApp }, sessions: [unknownProject] }, UNKNOWN_PROJECT);
const empty = { turns: 0, replied: false };
kept(
  'not that of an empty session, which has no text',
  { rules: { gone: inApp }, sessions: [{ ...unknownProject, ...empty }] },
  '',
);
kept(
  'but that of one which cannot be read',
  { rules: { gone: inApp }, sessions: [{ ...unknownProject, ...empty, unreadable: 'EIO' }] },
  UNKNOWN_PROJECT,
);
kept(
  'a project that was relinked',
  { rules: { gone: inApp }, sessions: [{ project: '/shop', otherPaths: ['/app'], ...empty }] },
  but(
    'it no longer deletes them, since their project is /shop and fits only by another name',
    'Add /shop to its "project".',
  ),
);
kept(
  'an unknown fact in the match',
  { rules: { gone: forGood([{ named: true }, { ...OLD, orphaned: true }]) }, ...unreachable },
  UNKNOWN_FOLDER,
);
kept(
  'an unknown fact in an exception',
  {
    rules: { gone: forGood(OLD, { except: [{ named: true, origin: 'ide' }, { orphaned: false }] }) },
    sessions: [{ directory: 'unreachable', origin: undefined }],
  },
  UNKNOWN_FOLDER,
);
kept(
  'no unknown fact where a known one rules the session out',
  { rules: { gone: forGood({ named: true, orphaned: true }, { except: { orphaned: false } }) }, ...unreachable },
  '',
);
kept(
  'nor where an exception does',
  { rules: { gone: forGood({ orphaned: true }, { except: [{ named: true }, OLD] }) }, ...unreachable },
  '',
);
kept(
  'nor in an alternative that asks for a backup',
  {
    rules: { gone: forGood([{ named: true }, { backedUpIn: 'usb', orphaned: true }]) },
    ...backup,
    sessions: [{ directory: 'unreachable' }, { profile: 'usb' }],
  },
  '',
);

// `relink`

const escapes = leftoverTable((input) =>
  noticeLines({ notices: escapeNotices(input.inventory.sessions, { from: '/app', to: '/shop' }, input) }),
);
const ESCAPED =
  '! remains gone | The rule "gone" names the old folder, so it no longer deletes 1 session (aaaaaaaa). Add /shop to its "project".';
escapes(
  'a relink says at once that a rule names only the old folder, however young the sessions are',
  {
    rules: { gone: forGood([{ project: '/app', ...OLD }, { project: '/tmp' }]) },
    sessions: [{ age: 1 }, { age: 1, profile: 'work' }],
  },
  ESCAPED,
);
escapes(
  'it counts each such session',
  { rules: { gone: inApp }, sessions: [{}, { id: 'b' }] },
  '! remains gone | The rule "gone" names the old folder, so it no longer deletes 2 sessions (aaaaaaaa, bbbbbbbb). Add /shop to its "project".',
);
escapes(
  'also if the old folder is one that a session has left',
  {
    rules: { gone: forGood({ project: ['/app', '/docs'] }) },
    sessions: [{ project: '/docs', formerProjects: ['/app'] }],
  },
  ESCAPED,
);
escapes(
  'not if a rule names both folders, another or none, or is not permanent',
  {
    rules: {
      both: forGood({ project: ['/app', '/shop'] }),
      other: forGood({ project: '/tmp' }),
      none: forGood({ named: true }),
      ordinary: prune({ project: ['/app', '/docs'] }),
    },
    sessions: [{}],
  },
  '',
);

// The trash

const expiry = leftoverTable((input, scene) => {
  const planned = planFor(
    scene.hasNoPolicy ? { ...input, policy: { ...input.policy, file: undefined } } : input,
    scene,
  );
  const notices = planned.notices.filter(({ kind }) => kind === 'remains');
  return [...headLines(planned).filter((line) => line.startsWith('expire')), ...noticeLines({ notices })];
});
const expired = (more) => ({ id: 'a', age: 20, ...more });
const mine = retain([{ named: true }, { id: ['aaaa', 'cccc'] }]);
const keptBy = (rule, keeper) =>
  `! remains ${rule} default a | aaaaaaaa is in the trash. ${keeper} keeps it from expiring. To get it back: sessionctl restore aaaaaaaa`;
const BY_RULE = keptBy('mine', 'The rule "mine"');

expiry(
  "a retain rule that names a session's id keeps all its entries in the trash, and says so once",
  { rules: { mine }, trash: [expired(), expired({ name: 'again' }), expired({ id: 'b' })] },
  `expire b
   ${BY_RULE}`,
);
expiry(
  'each session that it keeps there is named',
  { rules: { mine }, trash: [expired(), expired({ id: 'c' })] },
  `${BY_RULE}
   ! remains mine default c | cccccccc is in the trash. The rule "mine" keeps it from expiring. To get it back: sessionctl restore cccccccc`,
);
expiry('a pin keeps an entry too', { pinned: ['a'], trash: [expired()] }, keptBy('sessionctl pin', 'Its pin'));
expiry(
  'a run for the pins alone leaves the trash alone',
  { pinned: ['a'], trash: [expired({ id: 'b' })], hasNoPolicy: true },
  '',
);
for (const [what, scene] of Object.entries({
  'another matcher': { rules: { mine: retain({ project: '/app' }) } },
  'another kind of rule': { rules: { shelf: archive({ id: 'aaaa' }) } },
  'a rule that excepts the id': {
    rules: { mine: retain({ id: 'aaaa' }, { except: [{ named: true }, { id: 'aaaaaaaa' }] }) },
  },
}))
  expiry(`${what} keeps nothing there`, { ...scene, trash: [expired()] }, 'expire a');
expiry(
  'what a restore moved out of the way expires',
  { rules: { mine }, trash: [expired({ action: 'restore' })] },
  'expire a',
);
expiry(
  'an entry expires if the session lives on with all of it',
  { rules: { mine }, sessions: [{ id: 'b' }, { text: 'abc' }], trash: [expired()] },
  'expire a',
);
for (const [what, session] of Object.entries({
  'a copy that lacks some of it': { text: 'a' },
  'a backup': { profile: 'usb' },
  'a fork': { id: 'b' },
}))
  expiry(
    `${what} does not stand in for it`,
    { rules: { mine }, ...backup, sessions: [session], trash: [expired()] },
    BY_RULE,
  );

test.run();
