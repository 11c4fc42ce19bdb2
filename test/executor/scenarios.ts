// Every kind of action, each on a home just large enough for it, and then its inverse.
import { deepEqual } from 'node:assert/strict';
import { appendFileSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { flipBit } from '../cli/packs/support.js';
import { thread } from '../support/codex.js';
import { TRASH, VAULT } from '../support/home.js';
import { DAY, folderOf, uuidOf } from '../support/transcripts.js';
import { type, writeTempFile } from '../support/typed-prompts.js';
import { EXPORTS } from './oracle-exports.js';

const files = { 'SIDE/tool-results/a.txt': 'a large output', 'file-history/ID/h@v1': 'a file before its edit' };
const LOGS = '.cache/claude-cli-nodejs/-srv-app';
const old = { olderThan: '10d' };

export const PRUNE = { name: 'prune', action: 'prune', match: old };
export const RETAIN = { name: 'retain', action: 'retain', match: { olderThan: '1d' } };
export const ARCHIVE = { name: 'archive', action: 'archive', match: old };
const FORGET = { name: 'typed', action: 'sweep', what: 'history', permanent: true, olderThan: '3d' };
const EXPORT = { name: 'export', action: 'export', to: `~/${EXPORTS}` };
export const PACK = { ...ARCHIVE, compress: true };
export const handoff = (mode) => ({ name: 'handoff', action: 'handoff', to: 'backup', mode, match: old });

/** A session of 25 days, which a restore has to refresh, among files that no action may touch. */
export function furnish(rig, rules, options = {}) {
  rig.write('.claude/history.jsonl', '{"display":"typed"}\n');
  rig.mkdir('.claude-profiles/backup');
  rig.policy({ builtinCleanup: 'leave', rules });
  const session = rig.session({ age: 25, files, ...options });
  const memory = (profile) => session.in(profile).replace(/[^/]+$/, 'memory');
  rig.write(`${memory('default')}/MEMORY.md`, '- a note\n', 5);
  return { ...session, memory };
}

/** Runs `apply` as it would have run some days ago. */
export async function applyAt(rig, days) {
  await atClock(days, () => rig.must('apply'));
}

export async function atClock(days, work) {
  const Real = Date;
  globalThis.Date = class extends Real {
    static now = () => Real.now() + days * DAY;
    constructor(...args) {
      super(...(args.length > 0 ? args : [Real.now() + days * DAY]));
    }
  };
  try {
    return await work();
  } finally {
    globalThis.Date = Real;
  }
}

const applies = (rules, options) => (rig) => ({ session: furnish(rig, rules, options), line: 'apply' });

/** Applies `rules` first, and then lets `next` say what is under test. */
const after = (rules, next) => async (rig) => {
  const session = furnish(rig, rules);
  await rig.must('apply');
  return { session, line: 'apply', ...(await next(rig, session)) };
};

/** A deletion for good of a session that has a line in the history, between lines that stay. */
function withPrompts(rig, scenario) {
  type(rig, scenario.session, 'a prompt', { paste: 'a paste', age: 25 });
  type(rig, { cwd: '/elsewhere' }, 'a recent prompt', { age: 0 });
  return { ...scenario, permanent: true };
}

function cutShort(rig, { id, cwd }, flag) {
  const pack = rig.path(VAULT, 'default/projects', folderOf(cwd), `${id}.tar.br`);
  truncateSync(pack, statSync(pack).size - 1);
  return { line: `restore ${id} ${flag}` };
}

/** A thread of Codex in two files, with a compressed subagent and an image, and a fork of it. */
function furnishCodex(rig, rules) {
  const spare = { path: rig.mkdir('.codex-spare'), agent: 'codex' };
  rig.policy({ agents: ['codex'], profiles: { backup: spare }, rules });
  const enter = (made, role, { id } = made) => {
    rig.ledger.enter(readFileSync(made.path), role, id);
    return made;
  };
  const base = enter(thread(rig, { age: 25 }), 'transcript');
  enter(thread(rig, { age: 24, revertOf: base }), 'side file', base);
  enter(thread(rig, { age: 24, parent: base, compressed: true }), 'side file', base);
  rig.writeAsClient(`.codex/generated_images/${base.id}/a.png`, 'pixels', 'side file', base.id, 24);
  const fork = enter(thread(rig, { age: 23, base }), 'transcript');
  return { ...fork, in: () => fork.path.replace(rig.path('.codex'), spare.path) };
}

const appliesToCodex = (rules) => (rig) => ({ session: furnishCodex(rig, rules), line: 'apply' });

const restoresCodex = (rules) => async (rig) => {
  const session = furnishCodex(rig, rules);
  await rig.must('apply');
  return { session, line: `restore ${session.id}` };
};

/** Another home has a pinned session with memory, a pack, more of one of ours, and other work under the id of another. */
async function importing(rig, sourceOf) {
  const old = Object.assign(new rig.constructor(rig.path('old')), { now: rig.now, ledger: rig.ledger });
  old.session({ id: uuidOf('packed'), age: 25, files: { 'session-env/ID/hook.sh': 'a script' } });
  old.policy({ builtinCleanup: 'leave', rules: [PACK] });
  await old.must('apply');
  const pinned = furnish(old, [], { id: uuidOf('pinned'), files: { 'SIDE/tool-results/b.txt': 'an output' } });
  await old.must(`pin ${pinned.id}`);
  const session = furnish(rig, [], { files: {} });
  const parted = rig.session({ id: uuidOf('parted'), prompts: ['here'] });
  old.session({ id: parted.id, prompts: ['there'] });
  old.session({ id: session.id, cwd: session.cwd, age: 25, turns: 2 });
  return { session, line: `import ${await sourceOf(old)}` };
}

/** Each gives the command line under test. `permanent`: it is asked to delete for good. `code` is its exit
 * code, and `check` a further test of where the next run ends. */
const ACTIONS = {
  prune: applies([PRUNE]),
  'prune with a safety copy': after([RETAIN], (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [PRUNE] })),
  'prune for good': (rig) => withPrompts(rig, applies([{ ...PRUNE, permanent: true }])(rig)),
  'forget for good'(rig) {
    const session = furnish(rig, [FORGET], { files: {} });
    rig.remove(session.path);
    return withPrompts(rig, { session, line: 'apply' });
  },
  async 'forget beside a pack and the trash, for good'(rig) {
    const session = furnish(rig, [PRUNE, { ...PACK, match: { olderThan: '5d' }, except: old }], { age: 2, files: {} });
    for (const age of [7, 25]) type(rig, rig.session({ age }), 'a prompt that stays', { paste: `paste ${age}`, age });
    await rig.must('apply');
    rig.policy({ builtinCleanup: 'leave', rules: [FORGET] });
    rig.remove(session.path);
    return withPrompts(rig, { session, line: 'apply' });
  },
  'clear for good'(rig) {
    const session = furnish(rig, []);
    return withPrompts(rig, { session, line: `clear ${session.cwd} --all --permanent --yes` });
  },
  'clear a pack for good': after([PACK], (rig, session) =>
    withPrompts(rig, { session, line: `clear ${session.id} --permanent --yes` }),
  ),
  'clear the trash for good': after([PRUNE], (rig, session) =>
    withPrompts(rig, { session, line: `clear ${session.id} --permanent --yes` }),
  ),
  'stand in for the cleanup'(rig) {
    const session = furnish(rig, [], { age: 40, files: {} });
    rig.policy([{ ...PRUNE, match: { olderThan: '90d' } }]);
    writeTempFile(rig, session, 'an image', 40);
    rig.age(`tmp/claude-${process.getuid()}/${folderOf(session.cwd)}/${session.id}`, 40);
    for (const path of ['.claude/usage-data/report.html', `${LOGS}/errors/2026-01-02T03-04-05-678Z.jsonl`])
      rig.writeAsClient(path, `text of ${path}`, 'cache', undefined, 40);
    return { session, line: 'apply' };
  },
  sweep(rig) {
    const session = furnish(rig, [{ name: 'sweep', action: 'sweep', what: ['traces', 'caches'] }]);
    rig.remove(session.path);
    for (const name of ['one', 'two'])
      rig.writeAsClient(`.claude/debug/${name}.txt`, `log ${name}`, 'cache', undefined, 9);
    return { session, line: 'apply' };
  },
  async expire(rig) {
    const session = furnish(rig, [PRUNE], { age: 45 });
    await applyAt(rig, -20);
    return { session, line: 'apply' };
  },
  'copy to a backup': applies([handoff('copy')]),
  'update a backup': after([handoff('copy')], (rig, session) => void rig.resume(session, 'more', 15)),
  'move to a backup': applies([handoff('move')]),
  'export, then prune': applies([EXPORT, PRUNE]),
  'export again': after([EXPORT], (rig, session) => void rig.resume(session, 'more', 15)),
  archive: applies([ARCHIVE]),
  'archive with a safety copy': after(
    [RETAIN],
    (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [ARCHIVE] }),
  ),
  pack: applies([PACK]),
  'pack with a safety copy': after([RETAIN], (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [PACK] })),
  'pack what is archived': after([ARCHIVE], (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [PACK] })),
  'prune a pack': after(
    [PACK],
    (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [{ ...PRUNE, match: { archived: true } }] }),
  ),
  'copy a pack to a backup': after(
    [PACK],
    (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [handoff('copy')] }),
  ),
  'restore from a pack': after([PACK], (_, { id }) => ({ line: `restore ${id}` })),
  'salvage a pack': after([PACK], (rig, session) => cutShort(rig, session, '--salvage')),
  'accept the damage to a pack': after([PACK], (rig, session) => cutShort(rig, session, '--accept-loss')),
  'relink a pack': after([PACK], (rig, { cwd }) => ({ line: `relink ${cwd} ${rig.mkdir('code/new')}` })),
  'export a pack': after([PACK], (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [EXPORT] })),
  'describe a pack again': after([PACK], (rig, { id }) => rig.remove(`${VAULT}/default/archived/${id}.pack.json`)),
  'scrub a whole pack and a rotten one': after([PACK], async (rig, { id, cwd }) => {
    rig.session({ age: 30 });
    await rig.must('apply');
    const pack = `${VAULT}/default/projects/${folderOf(cwd)}/${id}.tar.br`;
    flipBit(rig.path(pack), 200);
    rig.session({ age: 40 });
    const check = async () => {
      await rig.call('apply');
      const { code, changed } = await rig.call('apply');
      const damaged = changed.survey.inventory.sessions.flatMap((it) => (it.inVault.pack.isDamaged ? it.id : []));
      deepEqual([code, damaged], [0, [id]]);
    };
    return { code: 1, check };
  }),
  pin(rig) {
    const session = furnish(rig, []);
    return { session, line: `pin ${session.id}` };
  },
  'pin what is in the trash': after([PRUNE], (_, { id }) => ({ line: `pin ${id}` })),
  async unpin(rig) {
    const session = furnish(rig, [], { files: {} });
    await rig.must(`pin ${session.id}`);
    return { session, line: `unpin ${session.id}` };
  },
  protect: applies([RETAIN]),
  release: after([RETAIN], (rig) => void rig.policy({ builtinCleanup: 'leave', rules: [] })),
  configure(rig) {
    const session = furnish(rig, [], { files: {} });
    rig.policy([{ ...PRUNE, match: { olderThan: '90d' } }]);
    rig.write('dotfiles/settings.json', '{\n  "model": "opus",\n  "cleanupPeriodDays": 45\n}\n');
    rig.symlink('dotfiles/settings.json', '.claude/settings.json');
    return { session, line: 'apply' };
  },
  'configure without a settings file'(rig) {
    const session = furnish(rig, [], { files: {} });
    rig.policy([{ ...PRUNE, match: { olderThan: '90d' } }]);
    return { session, line: 'apply' };
  },
  'handoff --force'(rig) {
    const session = furnish(rig, []);
    rig.session({ id: session.id, profile: 'backup', age: 20, prompts: ['other work'] });
    rig.writeAsClient(`${session.in('backup')}.bak`, 'an earlier loser\n', 'transcript', session.id, 20);
    return { session, line: `handoff backup ${session.id} --force` };
  },
  'handoff --with-memory'(rig) {
    const session = furnish(rig, [], { files: {} });
    rig.write(`${session.memory('backup')}/MEMORY.md`, '- another note\n', 5);
    return { session, line: `handoff backup ${session.id} --copy --with-memory` };
  },
  relink(rig) {
    const session = furnish(rig, [], { orphan: true });
    return { session, line: `relink ${session.cwd} ${rig.mkdir('code/new')}` };
  },
  'restore from the trash': after([PRUNE], (_, { id }) => ({ line: `restore ${id}` })),
  'restore from the archive': after([ARCHIVE], (_, { id }) => ({ line: `restore ${id}` })),
  'restore over a stub': after([RETAIN], (rig, session) => {
    for (const path of [session.path, session.side]) rig.remove(path);
    rig.resume(session, 'into the void', 2);
    return { line: `restore ${session.id} --force` };
  }),
  'Codex: prune': appliesToCodex([PRUNE]),
  'Codex: archive': appliesToCodex([ARCHIVE]),
  'Codex: pack': appliesToCodex([PACK]),
  'Codex: move to a backup': appliesToCodex([handoff('move')]),
  'Codex: restore from a pack': restoresCodex([PACK]),
  'Codex: restore from the trash': restoresCodex([PRUNE]),
  import: (rig) => importing(rig, () => rig.path('old')),
  'import a bundle': (rig) =>
    importing(rig, async (old) => {
      await old.must(`bundle ${rig.path('all.tgz')} --all`);
      return rig.path('all.tgz');
    }),
  'trash empty': after([PRUNE], () => ({ line: 'trash empty --yes', permanent: true })),
};

const inverseOf = (build) => async (rig) => {
  const built = await build(rig);
  await rig.must(built.line);
  return { ...built, line: `undo ${rig.records().findLast(({ record }) => record === 'run').run}` };
};

const onSeparateDisks = (build) => (rig) => {
  rig.disks = [TRASH, '.local/share/sessionctl/vault', '.claude-profiles/backup'].map((path) => rig.path(path));
  for (const disk of rig.disks) rig.mkdir(disk);
  return build(rig);
};

const WITHOUT_INVERSE = /^(?:import a bundle|export again|scrub .+|.+ for good|expire|trash empty)$/;
const ON_ONE_DISK = /^(?:import$|configure|scrub|export|relink|describe|unpin|expire|.+ for good|trash empty)/;

/** By name. */
export const SCENARIOS = Object.fromEntries(
  Object.entries(ACTIONS).flatMap(([name, build]) => {
    const both = [[name, build], ...(WITHOUT_INVERSE.test(name) ? [] : [[`undo ${name}`, inverseOf(build)]])];
    const apart = ON_ONE_DISK.test(name) ? [] : both;
    return [...both, ...apart.map(([title, each]) => [`${title}, across disks`, onSeparateDisks(each)])];
  }),
);

export const LATE_LINE = '{"type":"user","uuid":"late","message":{"role":"user","content":"typed just now"}}\n';

/** Appends as the client does, by name, so that it starts a stub where the transcript is gone. For the oracle's `written`. */
export function appendAsClient(rig, path) {
  rig.mkdir(path.replace(/[^/]+$/, ''));
  rig.ledger.enter(LATE_LINE, 'transcript');
  appendFileSync(path, LATE_LINE, { mode: 0o600 });
  return [path, rig.read(path)];
}
