// Finding the session that a person means.
import { type AgentName, DEFAULT_AGENT } from '../../model/agents.js';
import { groupBy, unique } from '../../model/collections.js';
import { Refusal, UserError } from '../../model/errors.js';
import type { Inventory, Profile } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { isEmptyStub, isScriptedRun, projectsOf, type Session } from '../../model/session.js';

export type Nameable = Pick<Session, 'id' | 'profile'> & Partial<Pick<Session, 'title' | 'named'>>;

const MOST_LISTED = 10;
const LONGEST_TITLE = 40;

/** The test for an id, the start of one, or a name. */
export function fitsWord(word: string): (session: Nameable) => boolean {
  const typed = word.trim().normalize('NFC').toLowerCase();
  if (typed === '') throw new UserError('the name of a session cannot be empty');
  return ({ id, named, title }) =>
    id.startsWith(typed) || (named !== false && title?.normalize('NFC').toLowerCase() === typed);
}

/** Every copy of the one session with that id, name or start of an id. Empty when there is none. */
export function findNamed<S extends Nameable>(sessions: readonly S[], word: string): S[] {
  const found = sessions.filter(fitsWord(word));
  const byId = [...groupBy(found, ({ id }) => id)];
  if (byId.length <= 1) return sessions.filter(({ id }) => id === found[0]?.id);
  const lines = byId.slice(0, MOST_LISTED).map(([id, copies]) => {
    const profiles = unique(copies.map(({ profile }) => profile)).join(', ');
    return `  ${id}  ${profiles}  ${opening(copies[0].title ?? '')}`.trimEnd();
  });
  const more = byId.length > MOST_LISTED ? ['  …'] : [];
  throw new UserError([`"${word}" could be any of ${byId.length} sessions:`, ...lines, ...more].join('\n'));
}

function opening(title: string): string {
  const characters = Array.from(title.replace(/\s+/g, ' '));
  return characters.length > LONGEST_TITLE ? `${characters.slice(0, LONGEST_TITLE).join('')}…` : characters.join('');
}

/** `offline` says which stores could not be searched. */
export function notFound(message: string, offline: readonly string[]): UserError {
  return new UserError(offline.length === 0 ? message : `${message}, but ${offline.join(', and ')}`);
}

export function requireNamed<S extends Nameable>(
  sessions: readonly S[],
  word: string,
  where = '',
  offline: readonly string[] = [],
): [S, ...S[]] {
  const [first, ...others] = findNamed(sessions, word);
  if (!first) throw notFound(`no session${where} has the id or name "${word}"`, offline);
  return [first, ...others];
}

/** The profile that lists the named one's sessions; without a name, that of the agent's active one. */
export function requireProfile({ profiles, otherHosts }: Inventory, name?: string, agent?: AgentName): Profile {
  const host = otherHosts?.profiles.find((it) => it.name === name)?.host;
  if (host !== undefined) throw new Refusal(`only ${host} writes to the profile ${name ?? ''}`);
  const active = profiles.filter((it) => it.active && it.agent === (agent ?? it.agent));
  const profile =
    name === undefined
      ? (active.find((it) => it.agent === DEFAULT_AGENT) ?? active[0])
      : profiles.find((it) => it.name === name);
  const primary = profiles.find((it) => it.name === profile?.primary);
  if (primary) return primary;
  const names = profiles.map((it) => it.name).join(', ');
  throw new UserError(
    name === undefined
      ? `the active profile is offline: name one of ${names}`
      : `there is no profile "${name}", only ${names}`,
  );
}

/** A choice by folder passes over what the archive and the trash have of an agent that the policy does not list. */
export function isOfScannedAgent({ profiles }: Inventory): (copy: { profile: string }) => boolean {
  return ({ profile }) => !profiles.some(({ name, isLeftOut }) => isLeftOut && name === profile);
}

/** For a command that changes sessions, when the word names one that only another machine's profile has. */
export function refuseOtherHosts(word: string, inventory: Inventory): void {
  const [found] = findNamed(inventory.otherHosts?.sessions ?? [], word);
  if (found) requireProfile(inventory, found.profile);
}

/** The filter for `--profile`. Without a name, every copy passes. */
export function profileFilter(inventory: Inventory, name: string | undefined): (copy: { profile: string }) => boolean {
  const isOtherHosts = inventory.otherHosts?.profiles.some((it) => it.name === name);
  const wanted = name === undefined || isOtherHosts ? name : requireProfile(inventory, name).name;
  return ({ profile }) => profile === (wanted ?? profile);
}

/** `folder` is in the form of `resolveProject`. A session is found from its worktree and from each of its projects. */
export function isStartedIn(session: Session, folder: string, below = false): boolean {
  return [...projectsOf(session), session.cwd?.normalize('NFC')].some(
    (path) => path !== undefined && (below ? isWithin(path, folder) : path === folder),
  );
}

/** For finding a session, and never for removing one: a repository also has the sessions of its worktrees. */
export function isListedUnder(session: Session, folder: string): boolean {
  return isStartedIn(session, folder) || session.repository === folder;
}

/** Of sessions that are sorted newest first. A script's run or an empty session is taken only if there is no other. */
export function newestConversation(sessions: readonly Session[]): Session | undefined {
  // A vanished session counts, or an older session would silently be taken in its place.
  const current = sessions.filter(({ standing, purged }) => standing !== 'archived' && !purged);
  const isConversation = (session: Session): boolean =>
    session.unreadable !== undefined || !(isScriptedRun(session) || isEmptyStub(session));
  return current.find(isConversation) ?? current[0];
}
