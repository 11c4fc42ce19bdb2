// What a plan has to say besides its actions.
import { clockNotices } from '../actions/expire-trash.js';
import { groupBy, sumBy } from '../model/collections.js';
import type { Inventory } from '../model/inventory.js';
import type { Decision, Notice } from '../model/plan.js';
import { isBudget } from '../model/policy.js';
import { idOf, type Session, storedBytesOf } from '../model/session.js';
import { lostFiles } from '../model/session-files.js';
import { findOvertakenRules } from '../policy/shadowing.js';
import { notice } from '../report/notices/index.js';
import { kinshipEverywhere } from '../rules/forks.js';
import { isRemoved } from '../rules/judge.js';
import { withIdleExceptions } from '../rules/misspelt-names.js';
import type { Ruling } from '../rules/ruling.js';
import { type PlanInput, worldOf } from '../rules/world.js';
import { keptNotices } from './kept-from-deletion.js';
import { hostlessNotices, leftBehindNotices, otherWriterNotice } from './machine-notices.js';
import { foreignFolderNotices, missingFolderNotices } from './missing-folders.js';
import { purgeNotices } from './purge-notices.js';
import { relinkNotices } from './relink-notices.js';
import { firstAbridged, olderTextNotices, overwrittenNotices } from './vault-notices.js';

export function planNotices(remaining: readonly Ruling[], input: PlanInput): Notice[] {
  const sessions = remaining.map(({ session }) => session);
  return [
    ...offlineNotices(input.inventory),
    ...input.inventory.formerVaults.map((folder) =>
      notice('former-vault', { folder, vault: input.inventory.vault.root }),
    ),
    ...setbackNotices(remaining),
    ...vanishedNotices(sessions, input.inventory),
    ...overwrittenNotices(sessions, input.inventory),
    ...olderTextNotices(sessions, input.inventory),
    ...baseNotices(sessions, input.inventory),
    ...budgetNotices(remaining),
    ...relinkNotices(remaining),
    ...leftBehindNotices(input.inventory),
    ...hostlessNotices(input.inventory),
    ...purgeNotices(input.inventory),
    ...clockNotices(input),
  ];
}

/** These go by the verdicts, whatever the prune limit stops. */
export function policyNotices(decisions: readonly Decision[], input: PlanInput, only: string | undefined): Notice[] {
  const { policy, backups, inventory } = input;
  const overtaken = findOvertakenRules(policy.rules, (name) => backups.has(name));
  const lost = inventory.lostIds?.() ?? [];
  return [
    ...overtaken.map(({ message }) => notice('policy-warning', { warning: message })),
    ...keptNotices(decisions, input, only),
    ...missingFolderNotices(decisions, input),
    ...foreignFolderNotices(decisions, input),
    ...(lost.length === 0 ? [] : [notice('last-copy-lost', { ids: lost })]),
  ];
}

/** Warns of an exception that matches nothing, perhaps by a misspelling, once its rule is about to remove something. */
export function exceptionNotices(removed: readonly Ruling[], input: PlanInput): Notice[] {
  const acting = new Set(removed.map(({ winner }) => winner?.rule.name));
  return (acting.size > 0 ? withIdleExceptions(worldOf(input)) : [])
    .filter(({ name }) => acting.has(name))
    .map(({ name }) => notice('idle-exception', { rule: name }));
}

function offlineNotices({ profiles, vault }: Inventory): Notice[] {
  return [
    ...profiles.flatMap(({ name: profile, path, marker, availability, isLeftOut, blindSpots }) => [
      ...(availability === 'offline' ? [notice('profile-offline', { profile, path, marker })] : []),
      ...(availability === 'unlisted' && !isLeftOut ? [notice('profile-unlisted', { profile, path })] : []),
      ...blindSpots.map((spot) => notice('blind-spot', { profile, path: spot })),
    ]),
    ...(vault.online
      ? []
      : [otherWriterNotice(vault) ?? notice('vault-offline', { path: vault.root, marker: vault.marker })]),
  ];
}

function setbackNotices(remaining: readonly Ruling[]): Notice[] {
  const setbacks = remaining.flatMap(({ session, setbacks }) => setbacks.map((setback) => ({ ...setback, session })));
  return [...groupBy(setbacks, ({ rule, cause }) => `${rule}\0${cause}`).values()].map((group) => {
    const { kind, rule, cause, isExport } = group[0];
    return notice('setback', { kind, rule, cause, isExport, ids: group.map(({ session }) => session.id) });
  });
}

/** Whether the vault has something of the session that its profile has lost. */
export function hasVanished(session: Session, { probes }: Inventory): boolean {
  return session.standing === 'vanished' || lostFiles(session, probes).length > 0;
}

function vanishedNotices(sessions: readonly Session[], inventory: Inventory): Notice[] {
  const vanished = sessions.filter((session) => !session.purged && hasVanished(session, inventory));
  return [...groupBy(vanished, ({ profile }) => profile)].map(([profile, group]) =>
    notice('vanished', { profile, ids: group.map(idOf), abridged: firstAbridged(group, inventory) }),
  );
}

/** A fork can be made, or put back by an undo, after its base was planned to go. */
function baseNotices(sessions: readonly Session[], inventory: Inventory): Notice[] {
  const kinship = kinshipEverywhere(inventory);
  return sessions.flatMap((fork) => {
    const bases = fork.standing === 'present' ? kinship.basesOf(fork) : [];
    const away = bases.find(({ id }) => !bases.some((it) => it.id === id && it.inProfile));
    return away ? notice('base-missing', { session: fork.id, base: away.id }) : [];
  });
}

function budgetNotices(remaining: readonly Ruling[]): Notice[] {
  const excess = remaining.flatMap((ruling) =>
    isRemoved(ruling) ? [] : ruling.selections.filter(({ rule }) => isBudget(rule)),
  );
  return [...groupBy(excess, ({ rule }) => rule.name)].map(([rule, group]) =>
    notice('over-budget', {
      rule,
      sessions: group.length,
      bytes: sumBy(group, ({ session }) => storedBytesOf(session)),
    }),
  );
}
