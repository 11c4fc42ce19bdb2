// What a deletion for good leaves in the prompt histories and among the pastes.
import { idsSomewhere } from '../../actions/forget-prompts.js';
import { groupBy, unique } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import { projectsOf } from '../../model/session.js';
import { count } from '../../model/units.js';
import type { Aftermath } from './aftermath.js';

const MOST_NAMED = 5;

export function promptsThatStay(aftermath: Aftermath, inventory: Inventory): string[] {
  return [...historyLines(aftermath, inventory), ...relatedFolders(aftermath, inventory)];
}

function historyLines({ deleted, gone, prompts }: Aftermath, { texts, probes }: Inventory): string[] {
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
          `What was typed remains in ${path}, which cannot be edited (${obstacle}).`,
        [...idsInDamage].some((id) => gone.has(id)) && `A damaged line of a deleted session remains in ${path}.`,
        isLinkedElsewhere && edited.has(history) && `The old lines remain under another hard link to ${path}.`,
        older > 0 &&
          `Older clients left ${count(older, 'prompt')} of the same project in ${path}, with no session id. Such lines go with the whole project, or by a history sweep.`,
      ].filter((message) => message !== false);
    }),
    ...shared.map((path) => `Another session pasted the same text, which remains in ${path}.`),
  ];
}

/** After a whole project: the prompts of earlier sessions in its subfolders, and under the names that it has had. */
function relatedFolders({ deleted, cleared, prompts }: Aftermath, inventory: Inventory): string[] {
  if (!cleared) return [];
  const { folder, has } = cleared.project;
  const names = unique([folder, ...deleted.flatMap(({ otherPaths = [] }) => otherPaths)]);
  const [leaving, somewhere] = [new Set(prompts.going), idsSomewhere(inventory)];
  const earlier = prompts.all.filter((prompt) => !leaving.has(prompt) && !somewhere.has(prompt.id ?? ''));
  const related = earlier.filter(({ project }) => names.some((name) => isWithin(project, name)) && !has(project));
  const folders = unique(related.map(({ project }) => project));
  const some = [...folders.slice(0, MOST_NAMED), ...(folders.length > MOST_NAMED ? ['…'] : [])].join(', ');
  const message = `The history keeps ${count(related.length, 'earlier prompt')} from worktrees, subfolders or other names of this project: ${some}`;
  return related.length === 0 ? [] : [message];
}
