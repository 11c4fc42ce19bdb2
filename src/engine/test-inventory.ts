// An inventory of sessions that exist only as a policy's test describes them.
import { NAMINGS } from '../agents/names.js';
import { type AgentName, DEFAULT_AGENT } from '../model/agents.js';
import { unique } from '../model/collections.js';
import { type FileInfo, fileTree } from '../model/files.js';
import { type Inventory, NO_CLEANUP, NO_MARKER, type Profile } from '../model/inventory.js';
import { lastSegment } from '../model/paths.js';
import { type Policy, profilesNamedBy, type TestSession } from '../model/policy.js';
import { type Copy, itemOf, type Session, sessionKey } from '../model/session.js';
import { plainStore } from '../model/slots.js';

const FOLDER = 'project';

/** The inventory's sessions are the described ones, in their order, and then their backups. */
export function describedInventory(described: readonly TestSession[], policy: Policy, now: number): Inventory {
  const own = described.map((session, at) => sessionOf(session, at, now));
  const backups = described.flatMap((session, at) =>
    session.backedUpIn.map((profile) => sessionOf({ ...session, profile, archived: false }, at, now)),
  );
  const sessions = [...own, ...backups.filter(({ key }) => !own.some((it) => it.key === key))];
  const names = unique([...sessions.map(({ profile }) => profile), ...policy.rules.flatMap(profilesNamedBy)]);
  const agentOf = (name: string): AgentName =>
    policy.profileOptions.get(name)?.agent ?? sessions.find(({ profile }) => profile === name)?.agent ?? DEFAULT_AGENT;
  const withSecrets = new Set(own.flatMap(({ id }, at) => (described[at]?.containsSecret ? id : [])));
  return {
    profiles: names.map((name) => profileOf(name, agentOf(name))),
    sessions,
    leftovers: [],
    runningIds: new Set(),
    restoredPaths: new Map(),
    vault: { online: true, root: '/vault', marker: NO_MARKER, offlineSince: undefined },
    formerVaults: [],
    trash: { root: '/trash', entries: () => [] },
    aliasFolder: '/aliases',
    clockJumpedAt: undefined,
    probes: {
      compare: (a, b) => ({
        relation: a.size === b.size ? 'same' : a.size > b.size ? 'ahead' : 'behind',
        byBytes: true,
      }),
      isVolatile: () => false,
      resolveProject: (path) => path.normalize('NFC'),
      borrowedItems: () => [],
      factsDigest: () => undefined,
      secretsIn: ({ id }) => (withSecrets.has(id) ? ['a credential'] : []),
      treeAt: () => undefined,
      namesIn: () => [],
      textAt: () => undefined,
      folderFor: () => FOLDER,
      memoryFolderOf: () => FOLDER,
    },
  };
}

function profileOf(name: string, agent: AgentName): Profile {
  const path = `/profiles/${name}`;
  return {
    name,
    agent,
    path,
    availability: 'online',
    offlineSince: undefined,
    exists: true,
    writable: true,
    active: name === 'default',
    primary: name,
    store: plainStore(path),
    vault: plainStore(`/vault/${name}`),
    vaultLabel: { path: '', exists: true },
    marker: NO_MARKER,
    cleanup: NO_CLEANUP,
    blindSpots: [],
  };
}

/** What a test leaves out gets a value that no rule is likely to name. An unknown value would match every retain rule. */
function sessionOf(described: TestSession, at: number, now: number): Session {
  const { id: prefix = '', agent, profile, age, size, archived, orphaned, project = '/some/project' } = described;
  const id = prefix + `00000000-0000-4000-8000-${String(at).padStart(12, '0')}`.slice(prefix.length);
  const slot = NAMINGS[agent].transcriptSlot(id);
  const lastActive = now - age;
  const transcript: FileInfo = {
    path: `/${profile}/${lastSegment(slot)}`,
    kind: 'file',
    size,
    mtimeMs: lastActive,
    ctimeMs: lastActive,
    ino: at,
    dev: 0,
  };
  const copy: Copy = {
    folder: FOLDER,
    transcript,
    items: [itemOf(fileTree(transcript), slot, 'transcript')],
  };
  return {
    key: sessionKey(profile, FOLDER, id),
    id,
    agent,
    profile,
    standing: archived ? 'archived' : 'present',
    inProfile: archived ? undefined : copy,
    inVault: archived ? copy : undefined,
    lastActive,
    cwd: project,
    project,
    directory: orphaned ? 'deleted' : 'present',
    missingSince: orphaned ? now - (described.missingFor ?? 0) : undefined,
    turns: described.turns,
    replied: described.turns > 0,
    title: described.title ?? 'some title',
    named: described.named,
    branch: described.branch ?? 'some-branch',
    origin: described.origin,
    borrows: [],
    pullRequests: [],
    running: described.live,
    restoredAt: undefined,
    purged: false,
    unreadable: undefined,
    behindLink: false,
  };
}
