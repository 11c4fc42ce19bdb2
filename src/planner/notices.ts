// What a plan has to say besides its actions.
import { clockNotices } from '../actions/expire-trash.js';
import { groupBy, sumBy } from '../model/collections.js';
import type { Inventory, Marker, Profile } from '../model/inventory.js';
import type { Notice } from '../model/plan.js';
import { isBudget } from '../model/policy.js';
import { type Session, shortId, storedBytesOf } from '../model/session.js';
import { lostFiles } from '../model/session-files.js';
import { count, formatBytes } from '../model/units.js';
import { accessAdvice, offlineCause } from '../model/wording/offline.js';
import { isRemoved } from '../rules/judge.js';
import { withIdleExceptions } from '../rules/misspelt-names.js';
import type { Ruling } from '../rules/ruling.js';
import { type PlanInput, worldOf } from '../rules/world.js';
import { relinkNotices } from './relink-notices.js';
import { adviceOnDeletedLines, vaultNotices } from './vault-notices.js';

export function planNotices(remaining: readonly Ruling[], input: PlanInput): Notice[] {
  const sessions = remaining.map(({ session }) => session);
  return [
    ...offlineNotices(input.inventory),
    ...input.inventory.formerVaults.map((folder) => formerVaultNotice(folder, input.inventory)),
    ...setbackNotices(remaining),
    ...vanishedNotices(sessions, input.inventory),
    ...vaultNotices(sessions, input.inventory),
    ...budgetNotices(remaining),
    ...relinkNotices(remaining),
    ...clockNotices(input),
  ];
}

/** Only when the rule is about to take something, which is when a misspelling matters. */
export function exceptionNotices(removed: readonly Ruling[], input: PlanInput): Notice[] {
  const acting = new Set(removed.map(({ winner }) => winner?.rule.name));
  return (acting.size > 0 ? withIdleExceptions(worldOf(input)) : [])
    .filter(({ name }) => acting.has(name))
    .map(({ name }) => ({
      kind: 'policy',
      rule: name,
      message: `An exception of "${name}" names a project or an id that no session has. Check its spelling.`,
    }));
}

export function someIds(sessions: readonly Session[]): string {
  return [...sessions.slice(0, 3).map(({ id }) => shortId(id)), ...(sessions.length > 3 ? ['…'] : [])].join(', ');
}

function offlineNotices({ profiles, vault }: Inventory): Notice[] {
  const advice = (marker: Marker): string =>
    accessAdvice(marker) ?? (marker.recorded ? 'What depends on it waits.' : 'If it is new, make the folder first.');
  const offline = ({ name, path, marker }: Profile): Notice => {
    const message = `The profile ${name} (${path}) is offline${offlineCause(marker)}. ${advice(marker)}`;
    return { kind: 'offline', profile: name, message };
  };
  const notices = profiles.flatMap((profile): Notice[] => [
    ...(profile.availability === 'offline' ? [offline(profile)] : []),
    ...(profile.availability === 'unlisted' ? [unlistedNotice(profile)] : []),
    ...profile.blindSpots.map((spot): Notice => ({
      kind: 'unswept',
      profile: profile.name,
      message: `${spot} cannot be read and may hide sessions, so no trace is swept.`,
    })),
  ]);
  if (!vault.online)
    notices.push({
      kind: 'offline',
      message: `The vault (${vault.root}) is offline, so no safety copy is made${offlineCause(vault.marker)}. ${advice(vault.marker)}`,
    });
  return notices;
}

function unlistedNotice({ name: profile, path }: Profile): Notice {
  const message = `The profile ${profile} (${path}) is known only from the vault, so no rule protects its new sessions. If it is in use, declare it under "profiles".`;
  return { kind: 'offline', profile, message };
}

function formerVaultNotice(folder: string, { vault }: Inventory): Notice {
  const message = `The former vault (${folder}) still holds sessions, which no rule or command sees. Move its content to ${vault.root}.`;
  return { kind: 'remains', message };
}

function setbackNotices(remaining: readonly Ruling[]): Notice[] {
  const setbacks = remaining.flatMap(({ session, setbacks }) => setbacks.map((setback) => ({ ...setback, session })));
  return [...groupBy(setbacks, ({ rule, cause }) => `${rule}\0${cause}`).values()].map((group) => {
    const { kind, rule, cause, isExport } = group[0];
    const verb = isExport ? 'export' : 'copy';
    const sessions = group.map(({ session }) => session);
    const fate = {
      waiting: `has yet to ${verb}`,
      diverged: 'keeps both sides of',
      'same-store': 'refuses to hand off',
      'not-copied': `does not ${verb}`,
    }[kind];
    return {
      kind,
      rule,
      message: `The rule "${rule}" ${fate} ${count(sessions.length, 'session')} (${someIds(sessions)}): ${cause}.`,
    };
  });
}

/** Whether the vault has something of the session that its profile has lost. */
export function hasVanished(session: Session, { probes }: Inventory): boolean {
  return session.standing === 'vanished' || lostFiles(session, probes).length > 0;
}

function vanishedNotices(sessions: readonly Session[], inventory: Inventory): Notice[] {
  const vanished = sessions.filter((session) => !session.purged && hasVanished(session, inventory));
  return [...groupBy(vanished, ({ profile }) => profile)].map(([profile, group]) => ({
    kind: 'vanished',
    profile,
    message:
      `${count(group.length, 'session')} vanished from ${profile}, whole or in part (${someIds(group)}). ` +
      'The vault has it all: run "sessionctl restore --vanished".' +
      adviceOnDeletedLines(group, inventory),
  }));
}

function budgetNotices(remaining: readonly Ruling[]): Notice[] {
  const excess = remaining.flatMap((ruling) =>
    isRemoved(ruling) ? [] : ruling.selections.filter(({ rule }) => isBudget(rule)),
  );
  return [...groupBy(excess, ({ rule }) => rule.name)].map(([rule, group]) => ({
    kind: 'over-budget',
    rule,
    message: `The budget of "${rule}" is exceeded by ${count(group.length, 'protected session')}, ${formatBytes(sumBy(group, ({ session }) => storedBytesOf(session)))}.`,
  }));
}
