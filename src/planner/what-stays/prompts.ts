// What a deletion for good leaves in the prompt histories and among the pastes.
import { idsSomewhere, promptsIn } from '../../actions/forget-prompts.js';
import { idInName } from '../../agents/claude/slots.js';
import { groupBy, unique } from '../../model/collections.js';
import type { Inventory } from '../../model/inventory.js';
import { isWithin } from '../../model/paths.js';
import type { Action, Notice } from '../../model/plan.js';
import { projectsOf, shortId } from '../../model/session.js';
import { subjectOf } from '../../model/step.js';
import { count } from '../../model/units.js';
import type { Aftermath } from './aftermath.js';

const MOST_NAMED = 5;

export function promptsThatStay(aftermath: Aftermath, inventory: Inventory): string[] {
  return [...historyLines(aftermath, inventory), ...ofClearedProject(aftermath, inventory)];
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

/** After a whole project: the prompts that stay from its folder, its subfolders and the names that it has had. */
function ofClearedProject({ deleted, cleared, prompts }: Aftermath, inventory: Inventory): string[] {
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
      `The history keeps ${count(own.length, 'prompt')} of this project, from sessions that stay: ${someOf(own.map(({ id = '' }) => shortId(id)))}`,
    related.length > 0 &&
      `The history keeps ${count(related.length, 'earlier prompt')} from worktrees, subfolders or other names of this project: ${someOf(related.map(({ project }) => project))}`,
  ].filter((message) => message !== false);
}

function someOf(words: readonly string[]): string {
  const all = unique(words);
  return [...all.slice(0, MOST_NAMED), ...(all.length > MOST_NAMED ? ['…'] : [])].join(', ');
}

/** `prune --traces --permanent` takes files, and no lines. */
export function promptsOfSweptTraces(sweeps: readonly Action[], inventory: Inventory): Notice[] {
  const swept = new Set(sweeps.flatMap(({ steps }) => steps.flatMap((step) => idInName(subjectOf(step)) ?? [])));
  const ids = swept.size === 0 ? [] : promptsIn(inventory).flatMap(({ id = '' }) => (swept.has(id) ? id : []));
  const message = `The history keeps ${count(ids.length, 'prompt')} of those sessions (${someOf(ids.map(shortId))}). "sessionctl clear ID --permanent" deletes those of one.`;
  return ids.length === 0 ? [] : [{ kind: 'remains', message }];
}
