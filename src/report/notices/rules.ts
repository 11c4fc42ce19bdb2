// Notices about what a rule does not do, or does in a way that may surprise.
import type { SetbackKind } from '../../model/plan.js';
import { shortId } from '../../model/session.js';
import { count, formatBytes } from '../../model/units.js';
import { someIds, someSessions } from '../../model/wording/lists.js';
import { command, quoted, type Text, text } from '../../model/wording/text.js';
import { type InProfile, says } from './wording.js';

export interface OfRule {
  rule: string;
  ids: string[];
}

/** What keeps a session that a `permanent` rule is meant to delete. */
export type Keeper =
  | { by: 'trash' | 'no-transcript' | 'pin' | 'archive' | 'unknown-project' }
  | { by: 'backup' | 'rule' | 'hold' | 'unknown-fact' | 'renamed-project'; name: string };

const BY_HAND = text`${quoted('clear', 'ID', '--permanent')} deletes one.`;

function causeAndAdvice(keeper: Keeper): [string, Text] {
  switch (keeper.by) {
    case 'trash':
      return ['the trash keeps a copy until it expires', BY_HAND];
    case 'no-transcript':
      return ['no rule removes what is left of a conversation without a transcript', BY_HAND];
    case 'pin':
      return ['a pin keeps a copy', text`${quoted('unpin', 'ID')} ends one.`];
    case 'archive':
      return ['the archive keeps a copy', 'Add an alternative with "archived: true" to its match.'];
    case 'backup':
      return [
        `the profile ${keeper.name} keeps a copy`,
        `Add an alternative with "profile: ${keeper.name}" to its match, and put the sessions under "except" in the rule that copies them.`,
      ];
    case 'rule':
      return [`the rule "${keeper.name}" keeps a copy`, `Put them under "except" in the rule "${keeper.name}".`];
    case 'hold':
      return [`a hold keeps a copy: ${keeper.name}`, text`It goes once the hold has ended, or ${BY_HAND}`];
    case 'unknown-fact':
      return [`cannot tell whether "${keeper.name}" fits`, BY_HAND];
    case 'unknown-project':
      return ['their project is unknown', BY_HAND];
    case 'renamed-project':
      return [
        `it no longer deletes them, since their project is ${keeper.name} and fits only by another name`,
        `Add ${keeper.name} to its "project".`,
      ];
  }
}

export const RULES = {
  'policy-warning': ({ warning }: { warning: Text }) => says('policy', warning),

  'idle-exception': ({ rule }: { rule: string }) =>
    says('policy', `An exception of "${rule}" names a project or an id that no session has.`, 'Check its spelling.'),

  setback: ({
    kind,
    rule,
    ids,
    cause,
    isExport,
  }: OfRule & { kind: SetbackKind; cause: string; isExport?: boolean }) => {
    const verb = isExport ? 'export' : 'copy';
    const fate = {
      waiting: `has yet to ${verb}`,
      diverged: 'keeps both sides of',
      'same-store': 'refuses to hand off',
      'not-copied': `does not ${verb}`,
    }[kind];
    return says(kind, `The rule "${rule}" ${fate} ${someSessions(ids)}: ${cause}.`);
  },

  'export-withheld': ({ rule, ids, deleter }: OfRule & { deleter: string }) =>
    says(
      'not-copied',
      `The rule "${rule}" does not export ${someSessions(ids)} that the permanent rule "${deleter}" deletes.`,
    ),

  'over-budget': ({ rule, sessions, bytes }: { rule: string; sessions: number; bytes: number }) =>
    says(
      'over-budget',
      `The budget of "${rule}" is exceeded by ${count(sessions, 'retained or held session')}, ${formatBytes(bytes)}.`,
    ),

  'not-packed': ({ sessions, bytes }: { sessions: number; bytes: number }) =>
    says(
      'not-packed',
      `Archiving ${count(sessions, 'session')}, ${formatBytes(bytes)}, frees nothing: the archive is on the same disk.`,
      'With "compress: true", the rule would pack them to about a sixth.',
    ),

  borrowed: ({ session, files }: InProfile & { files: number }) =>
    says(
      'borrowed',
      `${shortId(session)} leaves ${count(files, 'tool result')} behind, since a fork of it points there.`,
    ),

  'project-of-another-home': (figures: { rule: string; sessions: number; project: string; projectHere: string }) => {
    const { rule, sessions, project, projectHere } = figures;
    return says(
      'policy',
      `The rule "${rule}" keeps ${count(sessions, 'session')} of ${project}, in another home.`,
      text`If that project is here now, run: ${command('relink', project, projectHere)}`,
    );
  },

  'kept-from-deletion': ({ rule, ids, keeper }: OfRule & { keeper: Keeper }) => {
    const [cause, advice] = causeAndAdvice(keeper);
    return says(
      'remains',
      `The rule "${rule}" is to delete ${count(ids.length, 'session')} for good, but ${cause} (${someIds(ids)}).`,
      advice,
    );
  },

  'escapes-deletion': ({ rule, ids, folder }: OfRule & { folder: string }) =>
    says(
      'remains',
      `The rule "${rule}" names the old folder, so it no longer deletes ${someSessions(ids)}.`,
      `Add ${folder} to its "project".`,
    ),
};
