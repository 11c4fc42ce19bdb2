// Adds to a scene what lies outside the sessions' own files: leftovers of every kind, the trash, and the prompt histories.
import { jobIdOf, slugOfPlan } from '../../../src/agents/names.js';
import { idInName } from '../../../src/model/ids.js';
import { lastSegment } from '../../../src/model/paths.js';
import { ago, idOf, trashEntryOf, withIds } from './scene.js';

const described = (it, key) => (typeof it === 'string' ? { [key]: it } : it);
/** Up to the first part that is named after a session. */
const itemPathOf = (path) => /^.*?\/[^/]*[0-9a-f]{8}[^/]*/.exec(path)?.[0] ?? path;

/** A trash entry's `files` are contents by former path, or for a folder its contents. The default is a transcript. */
function filesOfEntry({ id, text = 'ab', files = { [`/default/projects/app/<${id}>.jsonl`]: text } }) {
  return Object.entries(files).map(([from, content]) => ({ from: withIds(from), content }));
}

function entryOf(description) {
  const entry = trashEntryOf(description);
  const { profile = 'default', project = '/app' } = description;
  return {
    ...entry,
    session: entry.session && { ...entry.session, profile, project },
    paths: filesOfEntry(description).map(({ from }) => ({ from, stored: lastSegment(from) })),
  };
}

/** The scene with the trash's files on its disk. */
export function withTrashFiles(scene) {
  const inTrash = (scene.trash ?? []).flatMap((description) =>
    filesOfEntry(description).flatMap(({ from, content }) => {
      const path = `${trashEntryOf(description).folder}/${lastSegment(from)}`;
      if (content === undefined) return [];
      if (typeof content !== 'object') return [[path, content]];
      return Object.entries(content).map(([name, text]) => [`${path}/${name}`, text]);
    }),
  );
  return { ...scene, files: { ...Object.fromEntries(inTrash), ...scene.files } };
}

/** `/tmp` is the client's temp root, and `/logs` its folder of logs. */
function leftoverOf(description, { treeAt }) {
  const path = itemPathOf(withIds(described(description, 'path').path));
  const [, top, ...parts] = path.replace(/^\/vault/, '').split('/');
  const shared = { tmp: 'temp', logs: 'log' }[top];
  const area = shared ?? parts[0];
  const inProjects = path.includes('.jsonl') ? 'retired' : 'side';
  const tie = area === 'usage-data' ? 'mentions' : 'id';
  return {
    profile: shared ? 'default' : top,
    area,
    [tie]: idInName(path) ?? (path.includes('/settled/') ? undefined : jobIdOf(path)),
    slug: slugOfPlan(path),
    cache: ['debug', 'plans', 'log', 'shell-snapshots'].includes(area),
    governed: area !== 'hooked',
    item: { ...treeAt(path), slot: parts.join('/'), role: shared ?? (area === 'projects' ? inProjects : 'keyed') },
  };
}

function historiesOf({ typed = [], histories = {} }) {
  const prompts = typed.map((it) => ({ profile: 'default', ...described(it, 'id') }));
  return [...new Set([...prompts.map(({ profile }) => profile), ...Object.keys(histories)])].map((profile) => {
    const { damaged = [], ...stated } = histories[profile] ?? {};
    const lines = prompts
      .filter((it) => it.profile === profile)
      .map(({ id, project = '/app', age = 40, pastes = [] }) => ({
        id: id && idOf(id),
        project,
        time: age === null ? Infinity : ago(age),
        bytes: 10,
        pastes: pastes.map((hash) => `/${profile}/paste-cache/${hash}.txt`),
      }));
    const path = `/${profile}/history.jsonl`;
    return { profile, path, lines, idsInDamage: new Set(damaged.map(idOf)), isLinkedElsewhere: false, ...stated };
  });
}

/** In a transcript, a capital letter stands for a message that a fork shares, and `name:` gives a name. */
function textsOf(scene, { probes: { textAt, treeAt }, profiles }) {
  const { targets = {}, undeclared = {}, files = {} } = scene;
  const histories = historiesOf(scene);
  const filesIn = (roots) => roots.flatMap((root) => treeAt(root)?.files ?? []);
  const inProfiles = filesIn(profiles.map(({ path }) => path));
  const everywhere = [...inProfiles, ...filesIn(['/vault', '/trash', '/home'])];
  const sharedIn = ({ path }) => textAt(path)?.match(/[A-Z]/g) ?? [];
  const nameIn = ({ path }) => /^name:(.+)/.exec(textAt(path) ?? '')?.[1];
  return {
    histories: () => histories,
    summingUp: () => [],
    sharingMessages: (transcripts, others) =>
      new Set(others.filter((file) => sharedIn(file).some((it) => transcripts.flatMap(sharedIn).includes(it)))),
    pathsNamedAfter: (ids) =>
      [...new Set(inProfiles.map(({ path }) => itemPathOf(path)))].filter((path) => ids.has(idInName(path))),
    filesMentioning: (ids, folders) =>
      Object.entries(files).flatMap(([path, text]) => {
        const folder = /\/projects\/([^/]+)/.exec(path)?.[1];
        const mentions = typeof text === 'string' && [...ids].some((id) => withIds(text).includes(id));
        return mentions && (folder === undefined || folders.has(folder)) ? withIds(path) : [];
      }),
    undeclaredProfiles: () => Object.entries(undeclared).map(([path, ids]) => ({ path, ids: ids.map(idOf) })),
    targetOf: (link) => Object.entries(targets).find(([path]) => withIds(path) === link)?.[1],
    linkCountOf: (path) => everywhere.filter(({ ino }) => ino === treeAt(path)?.files[0].ino).length,
    sessionFrom: (id, profile, copy, cwd) => ({
      key: `${profile}/${copy.folder}/${id}`,
      id,
      agent: 'claude',
      profile,
      standing: 'present',
      inProfile: copy,
      lastActive: copy.transcript.mtimeMs,
      cwd,
      project: cwd,
      directory: 'present',
      turns: 1,
      replied: true,
      named: nameIn(copy.transcript) !== undefined,
      title: nameIn(copy.transcript),
      borrows: [],
    }),
  };
}

/** `exported` has, by folder, the ids of its files, or else `offline` or `never made`. */
function exportsOf(exported) {
  const folders = Object.entries(exported).map(([path, ids]) => ({
    path,
    online: Array.isArray(ids),
    marker: { recorded: ids !== 'never made' },
    filesOf: (id) => ids.flatMap((it, at) => (idOf(it) === id ? { path: `${path}/${at + 1}.md` } : [])),
  }));
  return { everyFolder: () => folders };
}

/**
 * `typed` are history lines, as `{ id, project, age, pastes, profile }` or just an id. `histories` describes their files.
 * `pinned` are ids. `inventory` has any other fields.
 */
export function withLeftovers(input, scene) {
  const { leftovers = [], trash = [], pinned = [], exported } = scene;
  const all = leftovers.map((it) => leftoverOf(it, input.inventory.probes));
  const isInVault = ({ item }) => item.path.startsWith('/vault/');
  const entries = trash.map(entryOf);
  const inventory = {
    ...input.inventory,
    leftovers: all.filter((it) => !isInVault(it)),
    vaultLeftovers: all.filter(isInVault),
    trash: { root: '/trash', entries: () => entries },
    pins: { folder: '/state/pins', ids: new Set(pinned.map(idOf)) },
    sharedFolders: { temp: '/tmp', log: '/logs' },
    texts: textsOf(scene, input.inventory),
    exports: exported && exportsOf(exported),
    ...scene.inventory,
  };
  return { ...input, inventory };
}
