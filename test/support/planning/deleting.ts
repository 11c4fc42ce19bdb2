// Tables for what is deleted, over scenes with leftovers.
import { clearedProject, sessionFinder, sessionsIn } from '../../../src/planner/commands/clear.js';
import { planRemovals } from '../../../src/planner/commands/removal.js';
import { withLeftovers, withTrashFiles } from './leftovers.js';
import { DAY, idOf, NOW } from './scene.js';
import { actionLines, planFor, table, words } from './table.js';

export function leftoverTable(describe) {
  const row = table((input, scene) => describe(withLeftovers(input, scene), scene));
  return (name, scene, expected) => row(name, withTrashFiles(scene), expected);
}

/**
 * A scene with `rules` and nothing to `clear` is applied. Else `clear` has ids, or is a project's folder, and means
 * `sessionctl clear --permanent`. `profile` and `under` are its options, and `request` changes the rest.
 */
export function workFor(input, scene) {
  if (scene.rules && !scene.clear) return planFor(input, scene);
  const { clear = ['a'], under = false, profile, request } = scene;
  const { inventory } = input;
  const scope = typeof clear === 'string' ? { folder: clear, under } : undefined;
  const listed = scope ? sessionsIn(scope, inventory) : clear.map(idOf).flatMap(sessionFinder(inventory));
  const picked = listed.filter((session) => session.profile === (profile ?? session.profile));
  const choices = picked.map((session) => ({ session, reason: 'picked' }));
  const project = scope && clearedProject(scope, picked, profile, inventory);
  return planRemovals({ choices, picked: true, permanent: true, ignorePolicy: false, project, ...request }, input);
}

function spelledOut(step) {
  if (step.op !== 'forget') return step;
  const { op, path, ids, projects, until } = step;
  const lines = [...ids, ...projects.map((project) => `(${project})`)].join(' ');
  return { op, path: words(lines, `in ${path}`, until !== undefined && `up to ${(NOW - until) / DAY}d ago`) };
}

/** The actions and their steps. With `inFull`, also their sizes, reasons, guards and the folders that they vacate. */
export function stepLines({ actions }, { inventory }, { inFull }) {
  for (const action of actions) action.steps = action.steps.map(spelledOut);
  const lines = actionLines({ actions }, inventory).map((line) => line.replace(' ✓', ''));
  return inFull ? lines : lines.flatMap((line) => (/^(\?|vacate)/.test(line) ? [] : line.replace(/ \| .*/, '')));
}

export const goes = leftoverTable((input, scene) => {
  const work = workFor(input, scene);
  return [
    ...(work.spared ?? []).map(({ session, reason }) => `${session.id} stays: ${reason}`),
    ...stepLines(work, input, scene),
  ];
});
