// The invariant, judged from two pictures of the disk. It imports nothing of the product, so no fault hides in both.
import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { DERIVED } from '../support/home.js';
import { filesInPack } from '../support/unpack.js';
import { harmedExports, isExport } from './oracle-exports.js';
import { historyViolations } from './oracle-history.js';
import { tornSessions } from './oracle-sessions.js';

const DAY = 86_400_000;
const ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const HIDDEN = /\/\.sessionctl-[^/]*/;
const MAY_BE_PACK = /\.tar\.br$|\/\.sessionctl-[^/]*$/;
const KEPT = /\.kept-[0-9a-f-]+/;
const MEMORY = /^projects\/[^/]+\/memory\//;
const REMOVALS = ['prune', 'retire', 'archive', 'sweep', 'release', 'expire'];

const within = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const sha256 = (text) => createHash('sha256').update(text, 'latin1').digest('hex');

function parsed(text) {
  try {
    return JSON.parse(Buffer.from(text, 'latin1').toString());
  } catch {
    return undefined;
  }
}

/**
 * Every file under the home, as latin1 text by path, with a pack as a folder.
 * `elsewhere` are more folders to look at. `profiles`, `vault`,
 * `trash` and `state` are the real paths of stores that are not in their usual places.
 */
export function observe({ dir: home, ledger }, { elsewhere = [], profiles = [], ...places } = {}) {
  const [files, modes, mtimes, packs] = [new Map(), new Map(), new Map(), new Set()];
  const visit = (path) => {
    const [name, stats] = [path.toString(), lstatSync(path, { throwIfNoEntry: false })];
    // The cache and the vault's search index can always be made again.
    if (!stats || name === `${home}/.cache/sessionctl` || DERIVED.test(basename(name))) return;
    if (stats.isDirectory()) {
      for (const entry of readdirSync(path, 'buffer')) visit(Buffer.concat([path, Buffer.from('/'), entry]));
      return;
    }
    const packed = stats.isFile() && MAY_BE_PACK.test(name) ? filesInPack(readFileSync(path)) : undefined;
    if (packed) {
      packs.add(sha256(readFileSync(path, 'latin1')));
      for (const file of packed) {
        files.set(`${name}/${file.name}`, file.text);
        modes.set(`${name}/${file.name}`, file.mode);
        mtimes.set(`${name}/${file.name}`, file.mtimeMs);
      }
      return;
    }
    mtimes.set(name, stats.mtimeMs);
    modes.set(name, stats.mode);
    if (stats.isSymbolicLink()) files.set(name, `link to ${readlinkSync(path)}\n`);
    else if (!stats.isFile()) files.set(name, `special file ${stats.ino}\n`);
    else files.set(name, basename(name) === 'reserve' ? '' : readFileSync(path, 'latin1'));
  };
  for (const root of [home, ...elsewhere]) visit(Buffer.from(root));
  const data = `${home}/.local/share/sessionctl`;
  const usual = { vault: `${data}/vault`, trash: `${data}/trash`, state: `${home}/.local/state/sessionctl` };
  return { ...usual, ...places, home, ledger, profiles, files, modes, mtimes, packs };
}

/** The folder of the profile that a path is in, if any. */
function profileOf(path, { home, profiles }) {
  const usual = /^\/(?:\.claude|\.codex(?:-spare)?|\.claude-profiles\/[^/]+|\.ccs\/instances\/[^/]+)(?=\/)/.exec(
    path.slice(home.length),
  );
  return profiles.find((it) => within(path, it)) ?? (within(path, home) && usual ? home + usual[0] : undefined);
}

/**
 * What a file is: a session's, a cache, project memory, a record of sessionctl's own, or nothing of ours. In a profile,
 * the temp folder or the client's logs, only the ledger can make it a session's or a cache.
 */
function kindOf(path, text, picture) {
  const { vault, trash, state, ledger } = picture;
  if (within(path, state) || /\/sessionctl\/(?:records\/|state-spare\.json$)/.test(path)) return 'state';
  if (HIDDEN.test(path)) return 'hidden';
  if (basename(path) === '.sessionctl.json') return 'record';
  if (isExport(path, picture.home)) return 'export';
  if (within(path, trash)) return /^\/[^/]+\/[^/]+\/entry\.json$/.test(path.slice(trash.length)) ? 'record' : 'trashed';
  if (within(path, vault))
    return /^\/[^/]+\/(?:profile\.json|archived\/[^/]+)$/.test(path.slice(vault.length)) ? 'record' : 'session';
  const root = profileOf(path, picture);
  const role = ledger.find(text)?.role;
  if (root === undefined && role === 'temp file') return 'session';
  if (root === undefined && role === 'cache') return 'cache';
  if (root === undefined) return basename(path) === 'settings.json' ? 'settings' : 'unowned';
  const slot = path.slice(root.length + 1);
  if (slot === 'settings.json') return 'settings';
  if (MEMORY.test(slot)) return 'memory';
  if (role === undefined) return 'unowned';
  return role === 'cache' ? 'cache' : 'session';
}

/** The actions in the audit log, by `<file>#<number>`. */
function loggedIn({ files, state }) {
  const actions = new Map();
  for (const [path, text] of files) {
    if (dirname(path) !== `${state}/audit`) continue;
    for (const line of text.split('\n').map(parsed)) {
      const key = `${path}#${line?.number}`;
      if (line?.record === 'intent') actions.set(key, line);
      if (line?.record === 'outcome' && actions.has(key)) actions.get(key).outcome = line.outcome;
    }
  }
  return actions;
}

/** The actions that may have changed something between the pictures. One that says it was not done may not have. */
function actionsBetween(before, after) {
  const earlier = loggedIn(before);
  return [...loggedIn(after)].flatMap(([key, action]) => {
    const was = earlier.get(key);
    if (was) return was.outcome === undefined || was.outcome === 'interrupted' ? action : [];
    return [undefined, 'done', 'interrupted'].includes(action.outcome) ? action : [];
  });
}

/** A plan's name has words of the prompt, so the log has a hash in its place. */
const withPlanMasked = (path) => path.replace(/[\w-]+(?=\.md$)/, (slug) => `{plan-${sha256(slug).slice(0, 16)}}`);

/** Whether a path is in the tree that the log spells as `logged`. */
const isLoggedAs = (path, logged) => within(path, logged) || withPlanMasked(path) === logged;

const touches = (step, path) =>
  [step.path, step.to, step.op === 'move' && step.from].some(
    (it) => typeof it === 'string' && isLoggedAs(path.replace(KEPT, ''), it),
  );

function trashEntryOf(path, { files, trash }) {
  const folder = [trash, ...path.slice(trash.length + 1).split('/', 2)].join('/');
  return parsed(files.get(`${folder}/entry.json`) ?? '');
}

function withoutPeriod(text = '{}') {
  const settings = parsed(text);
  return settings && JSON.stringify({ ...settings, cleanupPeriodDays: undefined });
}

/**
 * What the run between two pictures did wrong, a sentence each.
 *
 * - `now`, `trashDays`: trash that is older may go.
 * - `permanent(path)`: whether removing that file for good was asked for. In the trash, it also gets the session's id.
 * - `cutShort`: the run was killed or its disk failed, so bytes may still wait under hidden names.
 * - `unseen`: a path that the run could not read when it made its plan.
 * - `written`: `[path, text]` for each file that a client wrote during the run, with all that it then held.
 * - `wholeSessions`: also checks that each session's files keep together. No two files may then have been written alike.
 */
export function violations(before, after, options = {}) {
  const { now = Date.now(), trashDays = 14, permanent = () => false, cutShort = false, written = [] } = options;
  const found = [];
  const textOf = (path) => before.files.get(path) ?? after.files.get(path) ?? written.find(([it]) => it === path)?.[1];
  const kind = (path) => kindOf(path, textOf(path), before);
  const actions = actionsBetween(before, after);
  const precious = ['session', 'cache', 'memory', 'trashed'];
  const holders = [...after.files].filter(([path]) => [...precious, 'hidden'].includes(kind(path)));
  const notes = [...after.files].flatMap(([path, text]) =>
    kind(path) === 'record' && basename(dirname(path)) === 'archived' ? text : [],
  );
  // The history is edited after an action is logged as done, perhaps by a later run.
  const forgets = [...loggedIn(after).values()].flatMap(({ outcome, steps }) =>
    outcome === 'done' ? steps.filter(({ op }) => op === 'forget') : [],
  );
  const originals = [...before.files, ...written];

  for (const [path, text] of originals) {
    if (!precious.includes(kind(path)) || after.files.get(path)?.startsWith(text)) continue;
    // Another session's file may well have the same bytes, and is no copy of this one. A borrowed file names two.
    const ids = (basename(dirname(path)) + basename(path)).match(new RegExp(ID, 'g'));
    const isItsOwn = (other) =>
      !ids || !ID.test(other) || kind(other) !== 'session' || ids.some((id) => other.includes(id.slice(0, 8)));
    if (holders.some(([other, held]) => held.startsWith(text) && isItsOwn(other))) continue;
    // An archive's note goes to the trash with its session, and is a record again once it is back.
    if (kind(path) === 'trashed' && notes.includes(text)) continue;
    // A pack's note goes when its pack is unpacked, which one command may do after it has taken both out of the trash.
    const isItsUnpacking = ({ action, session }) => action === 'unpack' && path.endsWith(`${session.id}.pack.json`);
    if (kind(path) === 'trashed' && actions.some(isItsUnpacking)) continue;
    // An undo takes back an index that a merge put together from others.
    if (kind(path) === 'memory' && actions.some((it) => it.undoes && it.steps.some((s) => s.digest === sha256(text))))
      continue;
    const entry = kind(path) === 'trashed' ? trashEntryOf(path, before) : undefined;
    const hasExpired = entry !== undefined && now - Date.parse(entry.time) >= trashDays * DAY;
    const isPasteOfDoomed =
      kind(path) === 'cache' && [...before.ledger.find(text).ids].some((id) => permanent(`${path} ${id}`));
    if (!hasExpired && !isPasteOfDoomed && !permanent(entry?.session ? `${path} ${entry.session.id}` : path))
      found.push(`lost: ${path}`);
  }

  for (const path of new Set([...before.files.keys(), ...after.files.keys()])) {
    const [was, is] = [before.files.get(path), after.files.get(path)];
    if (kind(path) === 'state') {
      if (dirname(path).endsWith('/audit') && was !== undefined && !is?.startsWith(was))
        found.push(`the log was rewritten: ${path}`);
      continue;
    }
    if (kind(path) === 'hidden') {
      if (is !== undefined && !cutShort) found.push(`left under a hidden name: ${path}`);
      continue;
    }
    if (was === is && before.modes.get(path) === after.modes.get(path)) continue;
    const edits = forgets.filter((step) => step.path === path);
    if (edits.length > 0 && before.modes.get(path) === after.modes.get(path)) {
      found.push(...historyViolations(path, before, after, edits, permanent, options.unseen));
      continue;
    }
    // What a client appends shows under each hard link.
    if (written.some(([other, text]) => text === is && (other === path || (was && is.startsWith(was))))) continue;

    const causes = actions.filter(({ steps }) => steps.some((step) => touches(step, path)));
    if (causes.length === 0) found.push(`not in the log: ${path}`);
    if (kind(path) === 'unowned' || (kind(path) === 'memory' && causes.some((it) => REMOVALS.includes(it.action))))
      found.push(`not ours to change: ${path}`);
    if (kind(path) === 'settings') {
      const latest = written.findLast(([other]) => other === path)?.[1] ?? was;
      const keptMode = was === undefined || is === undefined || before.modes.get(path) === after.modes.get(path);
      if (withoutPeriod(latest) !== withoutPeriod(is) || !keptMode) found.push(`more than the period changed: ${path}`);
    } else if (is !== undefined) {
      const steps = causes.flatMap((action) => action.steps);
      const isEarlierState = steps.some((step) => step.prefix?.size === is.length);
      // One merge's index may be copied on, or trashed, by the next merge.
      const writers = causes.some((it) => it.action === 'memory') ? actions : causes;
      const isWhole =
        (path.endsWith('.pack.json') && [...before.packs, ...after.packs].includes(parsed(is)?.sha256)) ||
        writers.some((action) => action.steps.some((step) => step.digest === sha256(is))) ||
        originals.some(([, text]) => (isEarlierState ? text.startsWith(is) : text === is));
      if (!isWhole) found.push(`half-written: ${path}`);
    }
  }
  found.push(...harmedExports(before, after, actions, loggedIn(after)));
  if (!options.wholeSessions) return found;
  const roots = new Set(
    [...before.files.keys(), ...after.files.keys()].flatMap((path) => profileOf(path, before) ?? []),
  );
  return [...found, ...tornSessions(before, after, [...roots], actions)];
}

export function assertInvariant(before, after, options) {
  const found = violations(before, after, options);
  if (found.length > 0) throw new Error(`The invariant is broken:\n${found.join('\n')}`);
}
