// Makes a policy and an inventory out of a short description, without touching a disk.
import { isVolatile } from '../../../src/agents/claude/names.js';
import { absentStore } from '../../../src/agents/claude/store.js';
import { nameInPack, packNoteSlot, packSlot } from '../../../src/inventory/vault/slots.js';
import { plainStore } from '../../../src/model/slots.js';
import { parsePolicy } from '../../../src/policy/load.js';
import { planInputOf } from '../../../src/rules/world.js';
import { Disk } from './disk.js';
import { exportsOn } from './export-folders.js';

export const DAY = 86_400_000;
/** Near noon, so that it is the same day in nearly every time zone. */
export const NOW = Date.parse('2030-06-15T11:00:00Z');
export const ago = (days) => NOW - days * DAY;

/** `a` is short for a whole id. `a2` is another that starts with the same 8 characters. */
export const idOf = (short) =>
  typeof short === 'number'
    ? `${String(short).padStart(8, '0')}-0000-4000-8000-000000000000`
    : `${short[0].repeat(8)}-0000-4000-8000-${short.slice(1).padStart(12, '0')}`;
export const withIds = (text) => text.replace(/<([a-f]\d?)>/g, (_, short) => idOf(short));
const folderFor = (directory) => directory.replace(/^\//, '').replaceAll('/', '-');

/** `rules` is a list, or an object with each rule under its name. */
export function policyOf({ rules = {}, ...settings }) {
  const list = Array.isArray(rules) ? rules : Object.entries(rules).map(([name, rule]) => ({ name, ...rule }));
  return parsePolicy(JSON.stringify({ ...settings, rules: list }), '/policies.yaml', { home: '/home' });
}

export function planInputFor({ rules, policy, ...store }) {
  return planInputOf(policyOf({ rules, ...policy }), inventoryOf(store), NOW);
}

/**
 * A profile is at `/<name>`, and by default needs no upkeep. `files` are contents by path, with `<a>` for an id.
 * `leftovers` are `{ path, age, text }`. `secrets` are kinds by short id. `hardLinks` pairs paths of one file.
 * `fileAges` are days by path. `exportFolders` are described in export-folders.ts.
 */
export function inventoryOf({ sessions = [], profiles = {}, files = {}, leftovers = [], vault = {}, ...rest }) {
  const { trash = [], secrets = {}, links = {}, running = [], restored = {}, hardLinks = {}, clockJumpedAt } = rest;
  const disk = new Disk();
  const names = new Set(['default', ...Object.keys(profiles), ...sessions.map((it) => it.profile ?? 'default')]);
  const described = [...names].map((name) => profileOf(name, profiles[name] ?? {}));
  const found = sessions.map((it) => sessionOf(it, described, disk));
  for (const [path, text] of Object.entries(files)) disk.write(withIds(path), text, ago(40));
  for (const paths of Object.entries(hardLinks)) disk.link(...paths.map(withIds));
  for (const [path, days] of Object.entries(rest.fileAges ?? {})) disk.touch(withIds(path), ago(days));
  return {
    profiles: described,
    sessions: found,
    leftovers: leftovers.map((it) => leftoverOf(it, disk)),
    runningIds: new Set(running.map(idOf)),
    restoredPaths: new Map(Object.entries(restored).map(([name, days]) => [withIds(name), ago(days)])),
    vault: { online: true, root: '/vault', ...vault, marker: markerOf('vault', vault.marker) },
    formerVaults: rest.formerVaults ?? [],
    trash: { root: '/trash', entries: () => trash.map(trashEntryOf) },
    aliasFolder: '/state/aliases',
    clockJumpedAt,
    exports: rest.exportFolders && exportsOn(disk, rest.exportFolders, markerOf),
    probes: {
      compare: disk.compare,
      treeAt: disk.treeAt,
      namesIn: disk.namesIn,
      textAt: disk.textAt,
      isVolatile,
      folderFor,
      resolveProject: (path) => path.replace(/^\/[^/]+/, (top) => links[top] ?? top),
      factsDigest: ({ path }) => (path.includes('undigested') ? undefined : `facts of ${path}`),
      secretsIn: ({ id }) => secrets[id[0]],
      memoryFolderOf: ({ inProfile, inVault }) => (inProfile ?? inVault).folder,
      borrowedItems: ({ id, profile, borrows, inProfile, inVault }, orInVault) =>
        borrows.flatMap((pointer) => {
          const path = `/${profile}/projects/${(inProfile ?? inVault).folder}/${pointer}`;
          const tree = disk.treeAt(path) ?? (orInVault ? disk.treeAt(`/vault${path}`) : undefined);
          const slot = `borrowed/${id}.${pointer.replace('/tool-results/', '.')}`;
          return tree ? { ...tree, slot, role: 'borrowed' } : [];
        }),
    },
  };
}

function markerOf(name, { present = false, backup = false, removable = false, recorded = false, denial } = {}) {
  const path = `/${name}/.sessionctl.json`;
  const file = present || backup ? { path } : undefined;
  return { path, file, backup, removable, recorded, denial, recordPath: `/state/marked/${name}.json` };
}

/** `linked` are the folders in it that are symbolic links. */
function profileOf(name, { backup, marker, cleanup, device = 1, labelled = true, linked = [], ...rest }) {
  const store = absentStore(`/${name}`, `/${rest.primary ?? name}/projects`);
  const isLinked = (slot, folder) => linked.some((it) => store.locate(slot, folder).startsWith(`/${name}/${it}/`));
  return {
    name,
    agent: 'claude',
    path: `/${name}`,
    availability: 'online',
    exists: true,
    writable: true,
    active: name === 'default',
    primary: name,
    store: { ...store, device, isLinked },
    vault: { ...plainStore(`/vault/${name}`), device: 1 },
    vaultLabel: { path: `/vault/${name}/profile.json`, exists: labelled },
    marker: markerOf(name, { backup, ...marker }),
    cleanup: {
      path: `/${name}/settings.json`,
      recordPath: `/state/cleanup/${name}.json`,
      exists: true,
      written: null,
      days: 36500,
      ...cleanup,
    },
    blindSpots: [],
    ...rest,
  };
}

/**
 * `text` is the transcript. `files` are by slot, with `ID` for the id and `SIDE` for the side folder. Unless the session
 * is `present` they are in the vault, and `stub` may be the text of a transcript in the profile. A present one may have
 * a safety copy: `safe: true` for hard links, or `safe: { text, files, folder, packed }` with any facts of a `Copy`.
 * `packed` puts what the vault has into a pack. It is `true`, or `{ note: false, fitsNote, isDamaged, beside }`, where
 * `beside` are the files that lie loose.
 */
function sessionOf(description, profiles, disk) {
  const { id: short = 'a', profile = 'default', age = 40, mtime = age, standing = 'present', ...rest } = description;
  const { text = 'ab', files = {}, safe, stub, borrows = [], folder: named, packed, overwritten, ...facts } = rest;
  const project = 'project' in facts ? facts.project : '/app';
  const [id, folder] = [idOf(short), named ?? folderFor(project ?? 'unknown')];
  const { store, vault } = profiles.find(({ name }) => name === profile);

  const itemsIn = (place, contents, { at = folder, original } = {}) => {
    const slots = Object.entries(contents).map(([name, content]) => {
      const slot = withIds(name.replace('SIDE', 'projects/*/ID').replaceAll('ID', id));
      const sameAs = original?.locate(slot, at);
      disk.write(place.locate(slot, at), content, ago(mtime), { dev: place.device, sameAs });
      return slot.split('/', slot.startsWith('projects/') ? 3 : 2).join('/');
    });
    return [...new Set(slots)].map((slot) => ({ ...disk.treeAt(place.locate(slot, at)), slot, role: roleOf(slot) }));
  };
  const copyIn = (place, transcript, others, where = {}) => {
    const items = itemsIn(place, { 'SIDE.jsonl': transcript, ...others }, where);
    return { folder: where.at ?? folder, transcript: items[0].files[0], items };
  };
  const packOf = (transcript, others, { note = true, fitsNote = note, isDamaged = false, beside = {} }, at) => {
    const own = itemsIn(vault, { [packSlot(id)]: 'P', ...(note && { [packNoteSlot(id)]: 'N' }) }, { at });
    const [file, noted] = own.map((item) => ({ ...item, role: 'pack' }));
    const inside = { device: vault.device, locate: (slot, name) => `${file.path}/${nameInPack(slot, name)}` };
    const copy = copyIn(inside, transcript, others, { at });
    const items = [...copy.items, ...itemsIn(vault, beside, { at })];
    return { ...copy, items, pack: { file, note: noted, fitsNote, isDamaged } };
  };
  const safetyCopy = ({ text: older = text, files: others, folder: at, packed: inPack, ...more }) => ({
    ...(inPack ? packOf(older, others, inPack, at) : copyIn(vault, older, others, { at })),
    ...more,
  });
  const copies = () => {
    if (standing !== 'present') {
      const note = standing === 'archived' && !packed ? { 'archived/ID.json': 'note' } : {};
      const inVault = safetyCopy({ files: { ...files, ...note }, packed, overwritten });
      return { inVault, inProfile: stub && copyIn(store, stub, {}) };
    }
    const inProfile = copyIn(store, text, files);
    if (safe !== true) return { inProfile, inVault: safe && safetyCopy(safe) };
    return { inProfile, inVault: { ...copyIn(vault, text, files, { original: store }), overwritten } };
  };
  return {
    key: `${profile}/${folder}/${id}`,
    id,
    agent: 'claude',
    profile,
    standing,
    ...copies(),
    lastActive: ago(age),
    cwd: project,
    project,
    directory: 'present',
    turns: 1,
    replied: true,
    title: 'A title',
    named: false,
    branch: 'main',
    origin: 'cli',
    borrows: borrows.map(withIds),
    pullRequests: [],
    running: false,
    purged: false,
    behindLink: false,
    ...facts,
  };
}

function roleOf(slot) {
  if (slot.endsWith('.tar.br')) return 'version';
  if (slot.startsWith('projects/'))
    return /\.jsonl$/.test(slot) ? 'transcript' : /\.jsonl/.test(slot) ? 'retired' : 'side';
  return { archived: 'note', borrowed: 'borrowed', versions: 'version' }[slot.split('/')[0]] ?? 'keyed';
}

function leftoverOf(description, disk) {
  const { path: spelt, age = 40, text = 'x' } = typeof description === 'string' ? { path: description } : description;
  const path = withIds(spelt);
  disk.write(path, text, ago(age));
  const [, profile, ...parts] = path.split('/');
  const [area] = parts;
  const slot = parts.slice(0, area === 'projects' ? 3 : 2).join('/');
  const id = /\/([0-9a-f]{8}(?:-[0-9a-f-]{27})?)[^/]*$/.exec(slot)?.[1];
  const item = { ...disk.treeAt(`/${profile}/${slot}`), slot, role: roleOf(slot) };
  return { profile, area, id, cache: area === 'debug' || area === 'plans', governed: true, item };
}

/** `paths` are where its files came from. They lie in its folder as 0, 1 and so on. */
export function trashEntryOf({
  id,
  age = 1,
  paths = [],
  name = id ?? 'swept',
  action = 'prune',
  rule = null,
  keptFor,
}) {
  return {
    folder: `/trash/run/${name}`,
    time: new Date(ago(age)).toISOString(),
    keptFor,
    action,
    rule,
    session: id ? { id: idOf(id), profile: 'default', project: '/app' } : null,
    bytes: 7,
    paths: paths.map((from, at) => ({ from: withIds(from), stored: String(at) })),
  };
}
