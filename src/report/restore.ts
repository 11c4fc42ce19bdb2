import { sumBy, unique } from '../model/collections.js';
import type { Work } from '../model/plan.js';
import { count, formatBytes } from '../model/units.js';
import { type Changed, effectiveActions, type SurveyedChange } from './change.js';
import { resumeThroughUs } from './resume.js';
import { clean, showPath, type Style } from './style.js';

type Asked = Partial<Record<'archived' | 'vanished' | 'acceptLoss', boolean>>;

export function restoreLines(changed: Changed, { archived, vanished, acceptLoss }: Asked, style: Style): string[] {
  const { work, execution } = changed;
  if (work.actions.length + work.notices.length === 0)
    return [
      ...(archived ? ['The archive is empty.'] : []),
      ...(vanished || !archived ? ['Nothing is missing from a profile.'] : []),
    ];
  const actions = effectiveActions(changed);
  const restores = actions.filter(({ type }) => type === 'restore');
  const verb = execution ? 'Restored' : 'Would restore';
  const lines = restores.map(({ session, profile = '', reason, bytes }) => {
    const facts = `${showPath(session?.project, style)}, ${formatBytes(bytes)}`;
    return `${verb} ${session?.id ?? ''} to ${clean(profile)} ${reason}: ${facts}`;
  });
  const total = `In all: ${count(restores.length, 'session')}, ${formatBytes(sumBy(restores, ({ bytes }) => bytes))}`;
  const accepted = acceptLoss
    ? actions.flatMap(({ type, session }) => (type === 'restore' ? [] : (session?.id ?? [])))
    : [];
  return [
    ...lines,
    ...(restores.length > 1 ? [total] : []),
    ...unique(accepted).map((id) => `${execution ? 'Accepted' : 'Would accept'} the loss in ${id}.`),
  ];
}

/** Undefined unless exactly one session has come back. */
export function resumeAfterRestore(changed: SurveyedChange<Work>, profile: string | undefined): string | undefined {
  const restores = changed.execution ? effectiveActions(changed).filter(({ type }) => type === 'restore') : [];
  const [id, ...others] = unique(restores.flatMap(({ session }) => session?.id ?? []));
  return id === undefined || others.length > 0 ? undefined : resumeThroughUs(id, changed.survey.policy, profile);
}
