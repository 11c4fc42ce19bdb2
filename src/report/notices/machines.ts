// Notices of `import` and `bundle`.
import { AGENT_TITLES, type AgentName, USUAL_PROFILES } from '../../model/agents.js';
import { shortId } from '../../model/session.js';
import { count, formatDay } from '../../model/units.js';
import { someOf, someSessions } from '../../model/wording/lists.js';
import { command, quoted, text } from '../../model/wording/text.js';
import { type InProfile, says } from './wording.js';

const withoutSome = ({ session, names }: { session: string; names: string[] }): string =>
  `${shortId(session)} comes without ${count(names.length, 'file')}, since only regular files in the client's own places are taken: ${someOf(names)}`;

export const MACHINES = {
  'not-taken': ({ session, profile, cause }: { session: string; profile: string; cause: string }) =>
    says('conflict', `${session} of ${profile} is left behind: ${cause}.`),

  'not-imported': (figures: { session: string; names: string[] }) => says('conflict', withoutSome(figures)),

  'not-bundled': (figures: { session: string; names: string[] }) => says('not-copied', withoutSome(figures)),

  'agent-not-imported': ({ profile, agent, ids }: { profile: string; agent: AgentName; ids: string[] }) =>
    says(
      'conflict',
      `Left behind in ${profile}: ${someSessions(ids)} of ${AGENT_TITLES[agent]}.`,
      `To import those, add ${agent} to "agents" in the policy, or name its profile here with -p.`,
    ),

  'agent-not-bundled': ({ agent, sessions }: { agent: AgentName; sessions: number }) =>
    says(
      'remains',
      `The bundle lacks ${count(sessions, 'session')} of ${AGENT_TITLES[agent]}, which the policy does not list under "agents".`,
      text`To bundle those: ${command('bundle', 'FILE', '--all', '-p', USUAL_PROFILES[agent])}`,
    ),

  'bases-bundled': ({ ids }: { ids: string[] }) =>
    says('remains', `The bundle also has ${someSessions(ids)}, since a fork's earlier history is there.`),

  'store-not-bundled': ({ store }: { store: string }) => says('conflict', `The bundle may lack sessions: ${store}.`),

  'unreadable-in-source': ({ path }: { path: string }) =>
    says('conflict', `${path} cannot be read, so any session in it is left behind.`),

  'former-vault-not-taken': ({ folder }: { folder: string }) =>
    says(
      'conflict',
      `The archive's former folder (${folder}) still has sessions, which are left behind.`,
      'Import that folder too, before its machine is wiped.',
    ),

  'outside-source': ({ folder }: { folder: string }) =>
    says(
      'remains',
      `The source's policy names ${folder}, which lies outside it and was not read.`,
      'If it has sessions, import that folder too.',
    ),

  'archive-not-in-source': ({ host, vault, ids }: { host: string; vault: string; ids: string[] }) =>
    says(
      'remains',
      `The source lacks ${someSessions(ids)}, which its archive has: ${vault} on ${host}.`,
      'Import that folder too, before that machine is wiped.',
    ),

  'credential-in-bundle': ({ session, memory, kinds }: { session?: string; memory?: string; kinds: string[] }) =>
    says(
      'remains',
      `${session === undefined ? `The memory in ${memory ?? ''}` : shortId(session)} holds what looks like a credential (${kinds.join(', ')}), and so does the bundle.`,
      session === undefined
        ? undefined
        : text`To pass on its text without that: ${command('show', shortId(session), '--markdown', '--redact')}`,
    ),

  'files-stay-in-source': ({ session, names }: { session: string; names: readonly string[] }) =>
    says(
      'conflict',
      `${shortId(session)} has files that differ here or have no place here, so they stay in the source: ${names.join(', ')}. Copy them by hand if you want them.`,
    ),

  'further-copy': ({ session, profile }: { session: string; profile: string }) =>
    says(
      'diverged',
      `${shortId(session)} differs from the copy in ${profile}, so it goes to the archive as a further copy, which no rule removes.`,
      text`${quoted('show', shortId(session))} has the newest, and names the other.`,
    ),

  'memory-added': ({ folder, names }: Pick<InProfile, 'profile'> & { folder: string; names: string[] }) =>
    says('remains', `Claude will read the memory that is added to ${folder}: ${names.join(', ')}`),

  'imported-then-pruned': ({ rule, ids, time }: { rule: string; ids: string[]; time: number }) =>
    says(
      'policy',
      `From ${formatDay(time)}, the rule "${rule}" prunes ${someSessions(ids)} of these.`,
      text`To keep one: ${command('pin', 'ID')}`,
    ),

  'imported-into-cleanup': ({ profile, days, hasPolicy }: { profile: string; days: number; hasPolicy: boolean }) =>
    says(
      'settings',
      `Claude Code's own cleanup deletes the sessions in ${profile} after ${count(days, 'day')}.`,
      hasPolicy
        ? text`Run ${quoted('apply')}, so that the policy decides instead.`
        : text`To keep them, run ${quoted('init')} and ${quoted('apply')}.`,
    ),
};
