// Tables whose rows are a scene and what is planned for it, in a notation that a person can check.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { UserError } from '../../../src/model/errors.js';
import { stampOf } from '../../../src/model/files.js';
import { plan } from '../../../src/planner/plan.js';
import { NOW, planInputFor } from './scene.js';

/** Whole ids become `a`, `a2` or a number again, and a project's folder stands right below its store. */
export const shorten = (text) =>
  text
    .replace(/([a-f])\1{7}-0000-4000-8000-0*(\d*)/g, '$1$2')
    .replace(/\b0*(\d+)-0000-4000-8000-0{12}/g, '$1')
    .replaceAll('/projects/', '/');

/** Gives the function that adds a row. `describe` turns a scene into lines; a refusal is a line too. */
export function table(describe) {
  const linesFor = (scene) => {
    try {
      return describe(planInputFor(scene), scene);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return [`exit ${error.exitCode}: ${error.message}`];
    }
  };
  const tidy = (text) => text.trim().replace(/^ +| +$/gm, '');
  return (name, scene, expected) =>
    test(name, () => assert.fixture(tidy(shorten(linesFor(scene).join('\n'))), tidy(expected)));
}

/** These have tables of their own, and would be repeated in many others. */
const TESTED_APART = ['kept-from-deletion', 'policy-warning'];

export function planFor({ policy, inventory }, { options }) {
  const planned = plan(policy, inventory, NOW, options);
  return { ...planned, notices: planned.notices.filter(({ topic }) => !TESTED_APART.includes(topic)) };
}

export function verdictLines({ decisions }) {
  return decisions.map(({ session, verdict, hold, rule, reason, copiedTo }) =>
    words(
      `${session.profile}/${session.id}`,
      verdict,
      hold && `(${hold})`,
      rule !== null && `by ${rule}`,
      copiedTo.length > 0 && `also in ${copiedTo.join(' ')}`,
      `| ${reason}`,
    ),
  );
}

/** Without the advice to pack, which every plain archive would repeat. */
export function noticeLines({ notices }) {
  return notices
    .filter(({ kind }) => kind !== 'not-packed')
    .map(({ kind, rule, profile, session, message }) => words(`! ${kind}`, rule, profile, session, `| ${message}`));
}

/** One line an action. */
export function headLines({ actions }) {
  return actions.map((action) => headOf(action, actions));
}

/** Each action with its steps (`-`), a pack's trees (`+`) and guards (`?`). A step that checks the stamp of its tree ends in `✓`. */
export function actionLines({ actions }, { probes }, types) {
  const shown = actions.filter(({ type }) => types?.includes(type) ?? true);
  return shown.flatMap((action) => [
    `${headOf(action, actions)} | ${action.bytes} ${action.effect} | ${action.reason}`,
    ...action.steps.map((step) => `- ${stepLine(step, probes)}`),
    ...(action.guards.length > 0 ? [`? ${action.guards.map(guardText).join('; ')}`] : []),
    ...['vacate', 'holds'].flatMap((key) => (action[key]?.length > 0 ? `${key} ${action[key].join(' ')}` : [])),
  ]);
}

export const words = (...parts) => parts.filter((part) => part !== undefined && part !== false).join(' ');

function headOf({ type, rule, session, profile, to, area, needs, undoes }, actions) {
  return words(
    type,
    session?.id,
    profile !== undefined && `in ${profile}`,
    area,
    to !== undefined && `to ${to}`,
    rule !== null && `by ${rule}`,
    undoes,
    needs.length > 0 && `after ${needs.map((needed) => `#${actions.indexOf(needed) + 1}`).join(' ')}`,
  );
}

function stampCheck(path, stamp, probes) {
  return stamp === undefined ? undefined : stamp === stampOf(probes.treeAt(path)) ? '✓' : 'with a wrong stamp';
}

function stepLine({ op, path, from, to, twin, stamp, link, was, prefix, text, trees = [], ...flags }, probes) {
  const treeLine = (tree) =>
    words('\n+', tree.role, tree.path, 'as', tree.name, stampCheck(tree.path, tree.stamp, probes));
  return words(
    link ? `${op} by link` : op,
    path,
    from !== undefined && `${from} → ${to}`,
    twin !== undefined && `for ${twin}`,
    was && `(${was.size}${was.linked ? ', linked' : ''})`,
    prefix && `(the first ${prefix.size})`,
    text?.trimEnd().replaceAll('\n', '⏎').replace('"format":1,', ''),
    ...Object.entries(flags).map(([flag, value]) => (value === true ? flag : value ? `${flag} ${value}` : undefined)),
    stampCheck(path ?? from, stamp, probes),
    ...trees.map(treeLine),
  );
}

function guardText({ check, ids, path, holder, of, digest }) {
  const isStale = check === 'facts' && digest !== `facts of ${path}`;
  return words(holder, check, ids?.join(' '), path, of, isStale && 'with a wrong digest');
}

/** All that a command plans. */
export const workLines = (work, { inventory }, { show }) => [
  ...actionLines(work, inventory, show),
  ...noticeLines(work),
];

/** What becomes of each session, and in which actions. */
export const outcome = table((input, scene) => {
  const planned = planFor(input, scene);
  return [...verdictLines(planned), ...headLines(planned), ...noticeLines(planned)];
});

export const verdicts = table((input, scene) => verdictLines(planFor(input, scene)));

/** With `scene.show`, only the actions of those types. */
export const steps = table((input, scene) => workLines(planFor(input, scene), input, scene));
