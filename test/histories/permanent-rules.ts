// What a policy lets `apply` delete for good, judged from its rules and the disk, and never from the product's plan.
// It knows less than the product, so it allows what a rule may select, and forbids what one surely protects.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { DAY } from '../support/transcripts.js';
import { foldersIn, projectsIn, recordsIn, WORKTREE } from './client.js';
import { isOfSession } from './gone-for-good.js';

const ORIGINS = { cli: 'cli', 'sdk-cli': 'headless', 'claude-desktop': 'desktop' };
const durationOf = (text) => parseInt(text) * (text.endsWith('y') ? 365 : 1) * DAY;
const turnsIn = (records) =>
  records.filter((it) => it.type === 'user' && typeof it.message.content === 'string').length;
const ageOf = (records, now) => now - Math.max(...records.flatMap((it) => (it.uuid ? Date.parse(it.timestamp) : [])));
const isInside = (folder, text) => projectsIn(text).every((project) => `~/${project}/`.startsWith(`${folder}/`));
const mayBeOrphan = ({ text }) => foldersIn(text).every((folder) => !existsSync(folder.replace(WORKTREE, '')));

/** For one transcript: true, false, or undefined where the test cannot tell. */
const CONDITIONS = {
  olderThan: (wanted, { records }, { now }) => ageOf(records, now) > durationOf(wanted),
  newerThan: (wanted, { records }, { now }) => ageOf(records, now) <= durationOf(wanted),
  named: (wanted, { text }) => wanted === text.includes('custom-title'),
  turns: ({ min = 0, max = Infinity }, { records }) => turnsIn(records) >= min && turnsIn(records) <= max,
  origin: (wanted, { records }) => records.some(({ entrypoint }) => ORIGINS[entrypoint] === wanted),
  branch: (wanted) => wanted === 'main',
  // Other names may protect a session that is not inside, so only `hasItsProject` says no.
  project: (wanted, { text }) => (isInside(wanted, text) ? true : undefined),
  orphaned: (wanted, transcript) => (wanted && !mayBeOrphan(transcript) ? false : undefined),
  missingFor: (_, transcript) => (mayBeOrphan(transcript) ? undefined : false),
  profile: (wanted, { profile }, { rules }) =>
    wanted === profile || rules.some(({ to }) => to === wanted) ? undefined : false,
  archived: (wanted, { isInVault }, { rules }) =>
    !wanted || isInVault || rules.some(({ action }) => action === 'archive') ? undefined : false,
  backedUpIn: () => undefined,
};

function transcriptsIn({ files, ledger, vault, trash }) {
  return [...files].flatMap(([path, text]) => {
    const entry = ledger.find(text);
    if (entry?.role !== 'transcript') return [];
    const profile = /\/(?:\.claude-profiles|sessionctl\/vault)\/([^/]+)/.exec(path)?.[1];
    return {
      id: [...entry.ids][0],
      text,
      records: recordsIn(text),
      profile: profile ?? (path.includes('/.claude/') ? 'default' : 'synced'),
      isInVault: path.startsWith(vault),
      isTrashed: path.startsWith(trash),
    };
  });
}

/** A stub and the session that it continues lend each other their facts, so an id is judged by all its transcripts. */
function mayBePruned(transcripts, setting) {
  const answers = ([key, wanted]) => transcripts.map((it) => CONDITIONS[key](wanted, it, setting));
  const mayFit = (selector = {}) => Object.entries(selector).every((it) => answers(it).some((is) => is !== false));
  const surelyFits = (selector = {}) => Object.entries(selector).every((it) => answers(it).every((is) => is === true));
  const hasItsProject = ({ project }) =>
    project === undefined || transcripts.some(({ text }) => isInside(project, text));
  const selects = ({ action, permanent, match, except }) =>
    action === 'prune' && permanent && mayFit(match) && hasItsProject(match) && !(except && surelyFits(except));
  const retains = ({ action, last, match, except }) =>
    action === 'retain' && last === undefined && surelyFits(match) && !(except && mayFit(except));
  return setting.rules.some(selects) && !setting.rules.some(retains);
}

/** The oracle's `permanent` for a run of those rules between two pictures. */
export function allowedByRules(rules, pins, before, after, now) {
  if (!rules.some(({ permanent }) => permanent)) return () => false;
  const living = transcriptsIn(before).filter(({ isTrashed }) => !isTrashed);
  const doomed = [...new Set(living.map(({ id }) => id))]
    .filter(
      (id) =>
        !pins.has(id) &&
        mayBePruned(
          living.filter((it) => it.id === id),
          { rules, now },
        ),
    )
    .map((id) => isOfSession(id, before));
  const left = transcriptsIn(after);
  const sweeps = (what) => rules.some((rule) => rule.permanent && [rule.what].flat().includes(what));

  return (words) => {
    const [path, id] = words.split(' ');
    const isDoomed = doomed.some((isItsOwn) => isItsOwn(words));
    // From the trash, a rule takes only what was swept from a session that it now deletes.
    if (path.startsWith(before.trash)) return isDoomed && id === undefined;
    if (isDoomed) return true;
    if (id !== undefined) return sweeps('history') && !left.some((it) => it.id === id);
    const { role, ids = new Set() } = before.ledger.find(before.files.get(path)) ?? {};
    if (role === 'cache') return sweeps('caches');
    const isOwned = left.some((it) => ids.has(it.id) && !it.isTrashed);
    return (
      role !== undefined &&
      role !== 'transcript' &&
      !isOwned &&
      sweeps(basename(path).endsWith('.md') ? 'caches' : 'traces')
    );
  };
}
