// Whatever copies a session has, every command takes the same one, and none with work of its own is hidden.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inHome, rootOf } from '../../support/home.js';
import { DAY, exchanges, folderOf, jsonl, uuidOf } from '../../support/transcripts.js';
import { PACK, policy } from '../packs/support.js';

const ID = uuidOf('one choice');
const PLACES = ['trash', 'archive', 'default', 'work', 'backup', 'conflict'];
const SHARED = ['one', 'two', 'three'];
const RUNS = Number(process.env.RUNS ?? 8);

/** A copy has the first few shared prompts, and may go on with one of its own. No two prompts are of the same age. */
const worlds = fc
  .record({
    places: fc.subarray(PLACES, { minLength: 2 }),
    lengths: fc.array(fc.integer({ min: 1, max: SHARED.length }), { minLength: 6, maxLength: 6 }),
    forks: fc.shuffledSubarray(PLACES, { maxLength: 3 }),
  })
  .map(({ places, lengths, forks }) =>
    places.map((place, at) => {
      const shared = SHARED.slice(0, lengths[at]).map((prompt, turn) => ({ prompt, age: 100 - 10 * turn }));
      const own = { prompt: `own-${place}`, age: shared.at(-1).age - 1 - forks.indexOf(place) };
      return { place, turns: forks.includes(place) ? [...shared, own] : shared };
    }),
  );

function build(home, copies) {
  const cwd = home.mkdir('code/app');
  for (const profile of ['default', 'work', 'backup', 'spare']) home.mkdir(rootOf(profile));
  const stem = (profile) => `${rootOf(profile)}/projects/${folderOf(cwd)}/${ID}`;
  const backup = { name: 'copy', action: 'handoff', to: 'backup', mode: 'copy', match: { turns: { min: 99 } } };
  policy(home, backup, { ...PACK, match: { profile: 'default' } });
  for (const { place, turns } of copies) {
    const text = jsonl(
      turns.flatMap(({ prompt, age }) => exchanges([prompt], { id: ID, cwd, time: home.now - age * DAY })),
    );
    const path = { trash: stem('work'), archive: stem('default'), conflict: `${stem('work')} 2` }[place] ?? stem(place);
    home.write(`${path}.jsonl`, text, 10);
    if (place === 'trash') home.ok(`clear -s ${ID} --yes`);
    if (place === 'archive') home.ok('apply');
  }
  return stem;
}

const promptsIn = ({ turns }) => turns.map(({ prompt }) => prompt).join(' ');

const promptsAt = (home, stem) =>
  [...home.read(`${stem}.jsonl`).matchAll(/"role":"user","content":"([\w-]+)"/g)].map(([, it]) => it).join(' ');

/** What no other copy goes on from, the newest first. */
function distinctWork(copies) {
  const isBehind = (copy) => copies.some((other) => promptsIn(other).startsWith(`${promptsIn(copy)} `));
  const newestFirst = copies.filter((copy) => !isBehind(copy)).sort((a, b) => a.turns.at(-1).age - b.turns.at(-1).age);
  return [...new Set(newestFirst.map(promptsIn))];
}

function check(home, copies) {
  const stem = build(home, copies);
  const distinct = distinctWork(copies);
  const shown = (flags = []) => home.json(['show', ID, ...flags]);
  const saidIn = ({ messages }) => messages.flatMap(({ role, text }) => (role === 'user' ? text : [])).join(' ');
  const first = shown();
  assert.is(saidIn(first), distinct[0], 'show');
  for (const [at, work] of [...distinct.entries()].slice(1)) assert.is(saidIn(shown(['--copy', `${at + 1}`])), work);

  const rows = home.json('sessions --all-profiles -d code/app');
  const leader = rows.find(({ leading }) => leading !== false);
  const sourceOf = ({ standing }) =>
    ({ present: 'profile', archived: 'vault', trashed: 'trash' })[standing] ?? standing;
  assert.equal([leader.profile, sourceOf(leader)], [first.profile, first.source], 'sessions');
  assert.is(rows.filter(({ copy }) => copy).length, distinct.length > 1 ? distinct.length : 0, 'numbered copies');
  const found = home.json('sessions --all-profiles -d code/app -g own-').map(({ passage }) => passage);
  assert.equal(found.sort(), distinct.flatMap((work) => work.match(/own-\w+/) ?? []).sort(), 'search');

  const pinned = home.json(`pin ${ID} --dry-run`).actions.find(({ type }) => type === 'pin');
  assert.is(pinned.profile, first.profile, 'pin');

  const hits = home.json('find one');
  assert.equal([hits[0].profile, sourceOf(hits[0])], [first.profile, first.source], 'find');

  if (['profile', 'vault'].includes(first.source)) {
    const { notices } = home.json(`handoff spare ${ID} --copy -s ${first.profile}`);
    assert.is(promptsAt(home, stem('spare')), distinct[0], 'handoff');
    assert.is(notices.filter(({ kind }) => kind === 'diverged').length, distinct.length - 1, 'other work');
    home.ok('undo');
  }

  const { resume } = home.json(`resume ${ID} --force`);
  const profile = resume.includes(rootOf('work')) ? 'work' : 'default';
  assert.is(profile, first.profile === 'work' ? 'work' : 'default', 'resume');
  assert.is(promptsAt(home, stem(profile)), distinct[0], 'resume');
  if (first.profile === 'backup' || first.source === 'profile') return;
  home.ok('undo');
  home.run(`restore ${ID} --force`);
  assert.equal([saidIn(shown()), shown().source], [distinct[0], 'profile'], 'restore');
}

test('every command takes the same copy', () =>
  fc.assert(
    fc.asyncProperty(worlds, (copies) => inHome((home) => check(home, copies))()),
    { seed: 19, numRuns: RUNS, endOnFailure: true },
  ));

test.run();
