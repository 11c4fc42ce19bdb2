// What a deletion for good leaves in the prompt histories and among the pastes.
import { idsSomewhere, promptsIn } from '../../actions/forget-prompts.js';
import { idInName } from '../../model/ids.js';
import { groupBy, unique } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Draft, Notice } from '../../model/plan.js';
import { projectsOf } from '../../model/session.js';
import { subjectOf } from '../../model/step.js';
import { notice } from '../../report/notices/index.js';
import type { Aftermath } from './aftermath.js';

export function promptsThatStay(aftermath: Aftermath, inventory: Inventory): Notice[] {
  return [...historyLines(aftermath, inventory), ...ofClearedProject(aftermath, inventory)];
}

function historyLines({ deleted, gone, prompts }: Aftermath, { texts, probes }: Inventory): Notice[] {
  const { all, going, inUse } = prompts;
  const [leaving, edited] = [new Set(going), new Set(going.map(({ history }) => history))];
  const folders = new Set(deleted.flatMap((session) => [...projectsOf(session), session.cwd]));
  const unowned = groupBy(
    all.filter((prompt) => prompt.id === undefined && folders.has(prompt.project) && !leaving.has(prompt)),
    ({ history }) => history,
  );
  const shared = unique(going.flatMap(({ pastes }) => pastes)).filter((path) => inUse.has(path) && probes.treeAt(path));
  return [
    ...(texts?.histories() ?? []).flatMap((history) => {
      const { path, obstacle, lines, idsInDamage, isLinkedElsewhere } = history;
      const older = unowned.get(history)?.length ?? 0;
      return [
        obstacle !== undefined &&
          (edited.has(history) || lines.length === 0) &&
          notice('history-uneditable', { path, cause: obstacle }),
        [...idsInDamage].some((id) => gone.has(id)) && notice('history-damaged', { path }),
        isLinkedElsewhere && edited.has(history) && notice('history-linked', { path }),
        older > 0 && notice('unowned-prompts-stay', { path, prompts: older }),
      ].filter((it) => it !== false);
    }),
    ...shared.map((path) => notice('paste-stays', { path })),
  ];
}

/** After a whole project: the prompts that stay from its folder, its subfolders and the names that it has had. */
function ofClearedProject({ deleted, cleared, prompts }: Aftermath, inventory: Inventory): Notice[] {
  if (!cleared) return [];
  const { folder, has } = cleared.project;
  const names = unique([folder, ...deleted.flatMap(({ otherPaths = [] }) => otherPaths)]);
  const [leaving, somewhere] = [new Set(prompts.going), idsSomewhere(inventory)];
  const kept = prompts.all.filter((prompt) => !leaving.has(prompt));
  const own = kept.filter(({ id, project }) => id !== undefined && has(project));
  const related = kept.filter(
    ({ id = '', project }) => !somewhere.has(id) && names.some((name) => isWithin(project, name)) && !has(project),
  );
  return [
    own.length > 0 &&
      notice('project-prompts-stay', { prompts: own.length, ids: unique(own.map(({ id = '' }) => id)) }),
    related.length > 0 &&
      notice('related-prompts-stay', {
        prompts: related.length,
        projects: unique(related.map(({ project }) => project)),
      }),
  ].filter((it) => it !== false);
}

/** `prune --traces --permanent` takes files, and no lines. */
export function promptsOfSweptTraces(sweeps: readonly Draft[], inventory: Inventory): Notice[] {
  const swept = new Set(sweeps.flatMap(({ steps }) => steps.flatMap((step) => idInName(subjectOf(step)) ?? [])));
  const ids = swept.size === 0 ? [] : promptsIn(inventory).flatMap(({ id = '' }) => (swept.has(id) ? id : []));
  return ids.length === 0 ? [] : [notice('swept-prompts-stay', { prompts: ids.length, ids: unique(ids) })];
}
