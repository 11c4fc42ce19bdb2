// Notices about forks that need their base, and about agents that the policy leaves out.
import { AGENT_TITLES, type AgentName } from '../../model/agents.js';
import { shortId } from '../../model/session.js';
import { count } from '../../model/units.js';
import { someIds } from '../../model/wording/lists.js';
import { quoted, text } from '../../model/wording/text.js';
import { says } from './wording.js';

export const AGENTS_AND_FORKS = {
  'bases-stay-in-trash': ({ ids }: { ids: string[] }) =>
    says(
      'borrowed',
      `The trash keeps ${someIds(ids)}, since a fork that is still there has its earlier turns in it.`,
      'Delete the fork for good first.',
    ),

  'base-missing': ({ session, base }: { session: string; base: string }) =>
    says(
      'borrowed',
      `The fork ${shortId(session)} cannot be resumed without ${shortId(base)}, which has left its profile.`,
      text`Run ${quoted('restore', base)}.`,
    ),

  'base-lost': ({ session }: { session: string }) =>
    says(
      'borrowed',
      `The session that ${shortId(session)} was forked from is nowhere, so its client cannot resume it.`,
    ),

  'other-agent-stays': (figures: { agent: AgentName; profile: string; ids: string[]; folder: string }) =>
    says(
      'remains',
      `${AGENT_TITLES[figures.agent]} still has ${count(figures.ids.length, 'session')} of this project (${someIds(figures.ids)}).`,
      text`To delete those too: ${quoted('clear', figures.folder, '--profile', figures.profile, '--all', '--permanent')}.`,
    ),
};
