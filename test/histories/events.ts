// What can happen to a store. `pick` chooses among the transcripts that there are at that moment.
import fc from 'fast-check';
import { PROFILES, PROJECTS, randomRules } from '../planner/properties/random-rules.js';
import { LOOK_ALIKES } from './person.js';

const oneOf = fc.constantFrom;
const seldom = oneOf(false, false, false, true);
const [pick, profile, project] = [fc.nat(11), oneOf('default', ...PROFILES), oneOf(...PROJECTS)];
const event = (kind, details = {}) => fc.record({ kind: fc.constant(kind), ...details });

/** Retain rules so plain that the model can tell by itself what they match. */
const promise = oneOf(undefined, undefined, { named: true }, { project: '~/code/app' });

const write = event('write', {
  profile,
  project,
  age: oneOf(0, 2, 20, 40, 100, 400),
  turns: oneOf(1, 2),
  named: seldom,
  entrypoint: oneOf('cli', 'cli', 'cli', 'sdk-cli', 'claude-desktop'),
  sideFiles: fc.boolean(),
  memory: seldom,
  plan: oneOf(false, true),
  where: oneOf(undefined, undefined, undefined, undefined, 'worktree', 'other machine'),
});
const editPolicy = event('editPolicy', {
  rules: fc.oneof({ weight: 3, arbitrary: randomRules }, fc.constant([])),
  promise,
  compress: fc.boolean(),
  packsOld: fc.boolean(),
  sweepsHistory: seldom,
  leave: seldom,
  synced: seldom,
  exports: oneOf(undefined, undefined, {}, { match: { olderThan: '5d' } }),
  maxPrune: oneOf(undefined, undefined, '50%', 2),
});
const apply = event('apply');
const saveFiles = event('saveFiles', { profile, files: fc.subarray(LOOK_ALIKES) });

const anyEvent = fc.oneof(
  { weight: 9, arbitrary: apply },
  { weight: 5, arbitrary: event('wait', { days: oneOf(1, 6, 15, 40, 100) }) },
  { weight: 3, arbitrary: event('resume', { pick, sideFiles: fc.boolean() }) },
  { weight: 3, arbitrary: event('cleanup', { profile, days: oneOf(undefined, 1) }) },
  { weight: 2, arbitrary: write },
  { weight: 2, arbitrary: editPolicy },
  { weight: 2, arbitrary: event('undo') },
  { weight: 2, arbitrary: event('handOff', { pick, to: profile, mode: oneOf('copy', 'move'), force: seldom }) },
  { weight: 3, arbitrary: event('changeFolder', { pick, project }) },
  { weight: 2, arbitrary: event('fork', { pick, sharesPlan: oneOf(true, true, false) }) },
  { weight: 2, arbitrary: event('restoreTrashed', { pick }) },
  { weight: 2, arbitrary: event('restoreArchived', { pick }) },
  { weight: 2, arbitrary: event('clear', { pick, permanent: oneOf(true, true, false) }) },
  { weight: 2, arbitrary: event('pin', { pick }) },
  event('unpin', { pick }),
  event('emptyTrash'),
  event('copyByHand', { pick, to: profile }),
  event('losePackNote', { pick }),
  {
    weight: 2,
    arbitrary: event('damagePack', {
      pick,
      how: oneOf('rot', 'shrink', 'vanish'),
      where: oneOf(0, 0.3, 0.5, 0.7, 0.99),
      nights: oneOf(0, 1),
    }),
  },
  event('leaveWorktree', { pick }),
  event('startAfresh', { pick }),
  event('restore', { force: fc.boolean() }),
  event('deleteProject', { project }),
  { weight: 2, arbitrary: event('moveProject', { project, renames: fc.boolean() }) },
  event('relink', { pick }),
  event('moveHome', { copy: seldom }),
  event('loseState'),
  event('editExport', { pick }),
  event('breakLinks', { profile }),
);

/** A store with copies that agree, lag or have parted ways, and then one policy after another. */
export const twoPolicies = fc
  .tuple(
    fc.array(write, { minLength: 2, maxLength: 5 }),
    fc.array(fc.oneof(event('handOff', { pick, to: profile, mode: oneOf('copy') }), event('resume', { pick })), {
      maxLength: 3,
    }),
    fc.array(editPolicy, { minLength: 2, maxLength: 2 }),
  )
  .map(([writes, changes, policies]) => [
    ...writes,
    ...changes,
    ...policies.flatMap((policy) => [{ kind: 'wait', days: 6 }, policy, { kind: 'apply' }]),
  ]);

export const history = fc
  .tuple(
    fc.array(write, { minLength: 2, maxLength: 5 }),
    saveFiles,
    editPolicy,
    fc.array(anyEvent, { maxLength: 18, size: 'max' }),
  )
  .map(([writes, files, policy, later]) => [...writes, files, policy, { kind: 'apply' }, ...later, { kind: 'apply' }]);

/** The person gives up no work, and the timer runs before the client's cleanup does. */
function underTheTimer(happening) {
  if (['clear', 'editPolicy', 'damagePack'].includes(happening.kind)) return [];
  if (happening.kind === 'cleanup') return [{ kind: 'apply' }, { kind: 'cleanup', profile: happening.profile }];
  return { ...happening, ...('force' in happening && { force: false }) };
}

/** Anything may happen under the default policy. Then more than a year passes, and the trash expires. */
export const defaultHistory = fc
  .tuple(fc.array(write, { minLength: 2, maxLength: 5 }), fc.array(anyEvent, { maxLength: 18, size: 'max' }))
  .map(([writes, later]) => [
    ...writes,
    { kind: 'adoptPolicy' },
    ...later.flatMap(underTheTimer),
    ...[0, 400, 15].flatMap((days) => [{ kind: 'wait', days }, { kind: 'apply' }]),
    { kind: 'countMessages' },
  ]);

const onEither = (happening) =>
  fc.tuple(oneOf(0, 1), happening).map(([on, it]) => [underTheTimer(it)].flat().map((each) => ({ ...each, on })));
const betweenMachines = fc.oneof({ weight: 2, arbitrary: event('fetch', { pick }) }, event('import'));
const bothApply = [0, 1].map((on) => ({ kind: 'apply', on }));

/** The same on two machines, which take sessions from each other. */
export const twoMachinesHistory = fc
  .tuple(
    fc.array(onEither(write), { minLength: 2, maxLength: 5 }),
    fc.array(onEither(fc.oneof({ weight: 2, arbitrary: anyEvent }, betweenMachines)), { maxLength: 18, size: 'max' }),
  )
  .map(([writes, later]) => [
    ...writes.flat(),
    ...bothApply,
    ...later.flat(),
    ...[0, 400, 15].flatMap((days) => [{ kind: 'wait', days }, ...bothApply]),
    { kind: 'countMessages' },
  ]);
