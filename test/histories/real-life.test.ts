// The shortest history for each thing that real homes have and a tidy one does not. `play` does the checking; the
// counts make sure that the history got as far as the actions that it is about.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { play } from './history.js';
import { LOOK_ALIKES } from './person.js';

const write = (more) => ({ kind: 'write', profile: 'default', project: 'code/app', age: 40, turns: 1, ...more });
const policy = (rules, more) => ({ kind: 'editPolicy', rules, maxPrune: '100%', ...more });
const event = (kind, more) => ({ kind, pick: 0, profile: 'default', ...more });
const wait = (days) => ({ kind: 'wait', days });
const APPLY = { kind: 'apply' };
const CLEANUP = event('cleanup', { days: 1 });

const SWEEP = { name: 'sweep', action: 'sweep', what: ['traces', 'caches'] };
const PRUNE = { name: 'prune', action: 'prune', match: { olderThan: '30d' } };
const ARCHIVE = { name: 'archive', action: 'archive' };
const handoff = (mode) => ({ name: 'handoff', action: 'handoff', to: 'work', mode });
const IN_APP = { promise: { project: '~/code/app' } };
const TO_NOTES = event('changeFolder', { project: 'notes' });

const HISTORIES = {
  "a person's look-alike files are not swept with the client's": [
    [write({ sideFiles: true }), event('saveFiles', { files: LOOK_ALIKES }), policy([SWEEP]), APPLY],
    // The backup, the shell snapshot, the log, the paste and the idle temp folder.
    { sweep: 5 },
  ],
  'nothing is swept in a declared folder where the client never ran': [
    [write(), policy([SWEEP], { synced: true }), APPLY, wait(40), APPLY],
    { handoff: 1, sweep: undefined },
  ],
  "a retained session's plan outlives a sweep and the cleanup": [
    [write({ plan: true }), policy([SWEEP], IN_APP), APPLY, CLEANUP, event('restore')],
    { sweep: undefined, restore: 1 },
  ],
  'a plan that a copy brings along is also protected for a fork that had lost it': [
    [
      write({ plan: true, age: 2 }),
      policy([], IN_APP),
      APPLY,
      TO_NOTES,
      CLEANUP,
      event('fork', { sharesPlan: true }),
      policy([handoff('copy')]),
      APPLY,
    ],
    { handoff: 2 },
  ],
  'a plan moves with its session': [[write({ plan: true }), policy([handoff('move')]), APPLY], { retire: 1 }],
  'a plan that a fork shares goes with the last of the two': [
    [write({ plan: true }), event('fork', { sharesPlan: true }), policy([PRUNE]), APPLY, wait(40), APPLY],
    { prune: 2 },
  ],
  'a session is retained in the folder that it changed to': [
    [
      write({ project: 'notes' }),
      event('changeFolder', { project: 'code/app' }),
      wait(1),
      policy([PRUNE], IN_APP),
      APPLY,
    ],
    { prune: undefined },
  ],
  'a removal must fit every folder that a session was in': [
    [write(), TO_NOTES, wait(1), policy([{ ...PRUNE, match: { project: '~/code' } }]), APPLY],
    { prune: undefined },
  ],
  'a safety copy follows a /cd': [
    [write({ sideFiles: true }), policy([], IN_APP), APPLY, TO_NOTES, APPLY, wait(2), CLEANUP, event('restore')],
    { restore: 1 },
  ],
  'a backup has a session once after a /cd': [
    [write({ sideFiles: true }), policy([handoff('copy')]), APPLY, TO_NOTES, wait(1), APPLY],
    { handoff: 2 },
  ],
  'a safety copy follows a session out of its worktree': [
    [write({ where: 'worktree' }), policy([], IN_APP), APPLY, event('leaveWorktree'), APPLY],
    { prune: undefined },
  ],
  "a session from another machine's home is retained": [
    [write({ where: 'other machine' }), policy([PRUNE], IN_APP), APPLY],
    { prune: undefined },
  ],
  'a session is still retained after the home has moved': [
    [write(), policy([PRUNE], IN_APP), APPLY, event('moveHome'), APPLY],
    { prune: undefined },
  ],
  'a restore after the home has moved goes to the new one': [
    [write(), policy([PRUNE]), APPLY, event('moveHome'), event('restoreTrashed')],
    { restore: 1 },
  ],
  'an undo in a copy of the home leaves the original alone': [
    [write(), policy([PRUNE], { leave: true }), APPLY, event('moveHome', { copy: true }), event('undo')],
    { prune: 1, undo: 1 },
  ],
  'the trash and the vault give back what they have after the state folder is lost': [
    [
      write(),
      write({ project: 'notes' }),
      policy([PRUNE], IN_APP),
      APPLY,
      event('loseState'),
      CLEANUP,
      event('restore'),
      event('restoreTrashed'),
    ],
    { restore: 2 },
  ],
  'nothing is copied to an empty mount point after the state folder is lost': [
    [write(), policy([], { synced: true }), APPLY, event('loseState'), event('unplug'), APPLY],
    { handoff: 1 },
  ],
  'a restore goes to the new home even after the state folder is lost': [
    [write(), policy([PRUNE]), APPLY, event('loseState'), event('moveHome'), event('restoreTrashed')],
    { restore: 1 },
  ],
  'an archive stays one when a stub of it is retained in another folder': [
    [
      write({ project: 'notes' }),
      policy([ARCHIVE]),
      APPLY,
      event('startAfresh'),
      event('changeFolder', { project: 'code/app' }),
      policy([], IN_APP),
      APPLY,
    ],
    { archive: 1 },
  ],
  'an undo does not put a session beside its stub in another folder': [
    [write(), policy([ARCHIVE], { leave: true }), APPLY, event('startAfresh'), TO_NOTES, event('undo')],
    { archive: 1, undo: undefined },
  ],
  'a restore is not undone once the session has left its worktree': [
    [
      write({ where: 'worktree', sideFiles: true }),
      policy([ARCHIVE]),
      APPLY,
      event('restoreArchived'),
      event('leaveWorktree'),
      event('undo'),
      APPLY,
    ],
    { archive: 1, restore: 1, undo: undefined },
  ],
  'a handoff is not undone once the copy has changed its folder': [
    [
      write({ sideFiles: true }),
      policy([], { leave: true }),
      event('handOff', { to: 'work', mode: 'copy' }),
      event('changeFolder', { pick: 1, project: 'notes' }),
      event('undo'),
    ],
    { handoff: 1, undo: undefined },
  ],
  'an archive follows a copy of its session that came back and changed its folder': [
    [
      write({ sideFiles: true }),
      policy([], { leave: true }),
      event('handOff', { to: 'work', mode: 'copy' }),
      policy([{ ...ARCHIVE, match: { profile: 'default' } }]),
      APPLY,
      TO_NOTES,
      event('copyByHand', { to: 'default' }),
      policy([]),
      APPLY,
    ],
    { archive: 1, protect: 1 },
  ],
  'a fork is protected with a plan that only its backup still has': [
    [
      write({ plan: true }),
      policy([handoff('copy')], { leave: true }),
      APPLY,
      event('fork', { sharesPlan: true }),
      CLEANUP,
      APPLY,
    ],
    { handoff: 2 },
  ],
  'a shared plan leaves the profile when its sessions are archived together': [
    [
      write({ plan: true }),
      event('fork', { sharesPlan: true }),
      wait(1),
      policy([ARCHIVE], { leave: true }),
      APPLY,
      event('undo'),
    ],
    { archive: 2, undo: 2 },
  ],
  'a shared plan leaves the profile when one session is archived and the other pruned': [
    [
      write({ plan: true }),
      event('fork', { sharesPlan: true }),
      wait(1),
      policy([{ ...ARCHIVE, match: { newerThan: '5d' } }, PRUNE], { leave: true }),
      APPLY,
      event('undo'),
    ],
    { archive: 1, prune: 1, undo: 2 },
  ],
  'a backup of a fork and its parent is finished in one run': [
    [write({ sideFiles: true }), event('fork'), wait(1), policy([handoff('copy')]), APPLY],
    { handoff: 2 },
  ],
  'a task that only the vault has is handed off in the run that archives its session': [
    [
      write({ sideFiles: true }),
      policy([], IN_APP),
      APPLY,
      event('resume'),
      CLEANUP,
      wait(1),
      policy([handoff('copy'), ARCHIVE]),
      APPLY,
    ],
    { archive: 1 },
  ],
  "the client's logs do not go by the period of a backup that a run has just made": [
    [write({ profile: 'work', sideFiles: true }), policy([{ ...handoff('copy'), to: 'default' }]), APPLY],
    { handoff: 1 },
  ],
  'a pinned archive becomes a hard link in one run when its session is copied back': [
    [write(), policy([handoff('copy'), ARCHIVE]), APPLY, event('pin'), event('copyByHand', { to: 'default' }), APPLY],
    { archive: 1, pin: 1 },
  ],
  'a session is archived again behind its backup when only its transcript came back': [
    [
      write({ sideFiles: true }),
      policy([handoff('copy'), ARCHIVE]),
      APPLY,
      event('copyByHand', { to: 'default' }),
      wait(1),
      APPLY,
    ],
    { archive: 2 },
  ],
  'an undo does not put a session beside a stub in the folder that it had left': [
    [write(), TO_NOTES, wait(1), policy([ARCHIVE], { leave: true }), APPLY, event('startAfresh'), event('undo')],
    { archive: 1, undo: undefined },
  ],
  'a move leaves behind only the tool results that a fork points to': [
    [
      write({ sideFiles: true }),
      policy([]),
      event('fork'),
      event('resume', { sideFiles: true }),
      event('handOff', { to: 'work', mode: 'move' }),
    ],
    { retire: 1 },
  ],
  'a pin takes an archive and its stub out of the trash': [
    [write(), policy([ARCHIVE]), APPLY, event('startAfresh'), event('clear'), event('pin')],
    { archive: 1, restore: 1, pin: 1 },
  ],
  'a tool result that a deletion for good left for a fork goes with that fork': [
    [
      write({ sideFiles: true }),
      event('fork'),
      event('clear', { permanent: true }),
      event('clear', { pick: 1, permanent: true }),
    ],
    { prune: 2 },
  ],
  'a pin protects a stub that keeps its session in the trash': [
    [write(), policy([PRUNE]), APPLY, event('startAfresh'), event('pin'), wait(2), CLEANUP],
    { pin: 1, protect: 1 },
  ],
  'a copy that is archived as it arrives leaves no empty folder': [
    [write(), policy([handoff('copy'), { ...ARCHIVE, match: { profile: 'work', olderThan: '30d' } }]), wait(40), APPLY],
    { archive: 1, sweep: undefined },
  ],
  'broken hard links are made again': [
    [
      write(),
      policy([], IN_APP),
      APPLY,
      event('breakLinks'),
      APPLY,
      event('resume'),
      wait(2),
      CLEANUP,
      event('restore'),
    ],
    { restore: 1 },
  ],
};

for (const [name, [events, expected]] of Object.entries(HISTORIES)) {
  test(name, async () => {
    const tally = {};
    await play(events, tally);
    assert.equal(Object.fromEntries(Object.keys(expected).map((type) => [type, tally[type]])), expected);
  });
  if (expected.archive === undefined) continue;
  test(`${name}, with packs`, async () => {
    const tally = {};
    await play(
      events.map((it) => (it.kind === 'editPolicy' ? { ...it, compress: true } : it)),
      tally,
    );
    assert.is(tally.archive, expected.archive);
  });
}

test.run();
