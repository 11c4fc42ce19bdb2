// What `sessionctl handoff` says when it is done.
import type { ClientProcess, Handoff, MemoryChange } from '../model/command-results.js';
import { shellQuote } from '../model/paths.js';
import type { ActionType } from '../model/plan.js';
import { count, formatTurns } from '../model/units.js';
import { type Changed, effectiveActions } from './change.js';
import { clean, showPath, type Style } from './style.js';
import { cut } from './table.js';

const MEMORY_CHANGES: Record<MemoryChange['change'], string> = {
  copied: 'copied',
  same: 'already there',
  beside: 'differs, so it is kept as',
  combined: 'combined',
  removed: 'to the trash',
};

/** Whether every action of that type was done. True when there was none. */
export function wentThrough(type: ActionType, changed: Changed): boolean {
  const done = effectiveActions(changed);
  return changed.work.actions.every((action) => action.type !== type || done.includes(action));
}

/** For a session that has arrived. The memory and the retiring of the source may each have failed. */
export function handoffLines(changed: Changed<Handoff>, style: Style): string[] {
  const { work, execution } = changed;
  const { session, target, mode } = work.request;
  const [from, to] = [session.profile, target.name];
  if (work.actions.length === 0) return [clean(`${to} has all of ${session.id} already: nothing to do.`)];

  const moves = mode === 'move' && wentThrough('retire', changed);
  const verb = execution ? (moves ? 'Moved' : 'Copied') : `Would ${mode}`;
  const facts = {
    title: session.title === undefined ? [] : [cut(session.title, style.width - 15)],
    project: [showPath(session.project, style)],
    transcript: [transcriptLine(work)],
    'side files': sideFileLines(work),
    memory: wentThrough('memory', changed) ? memoryLines(work) : ['left as it was'],
    source: [moves ? `retired as ${session.id}.jsonl.bak` : 'left in place'],
  };
  return [
    style.colors.bold(clean(`${verb} ${session.id} from ${from} to ${to}`)),
    ...Object.entries(facts).flatMap(([label, lines]) =>
      lines.map((line, at) => `  ${(at === 0 ? `${label}:` : '').padEnd(13)}${clean(line)}`),
    ),
  ];
}

function transcriptLine({ transcript, targetTurns = 0, request: { session, target } }: Handoff): string {
  return {
    copied: formatTurns(session),
    updated: `updated, ${count(targetTurns, 'turn')} -> ${session.turns}`,
    identical: `identical in ${target.name} already: nothing to copy`,
    replaced: `replaces one of ${count(targetTurns, 'turn')}, which is kept as .jsonl.bak`,
  }[transcript];
}

function sideFileLines({ sideFiles: { copied, kept }, request: { session, target } }: Handoff): string[] {
  if (kept === 0) return copied === 0 ? [] : [`${copied} copied`];
  return [
    `${copied} copied, ${kept} kept as ${target.name} has them`,
    `the folders that differ stay in ${session.profile} too`,
  ];
}

function memoryLines({ memory, request }: Handoff): string[] {
  if (request.memory === 'leave') return [];
  if (memory.length === 0) return [`${request.session.profile} has none for this project`];
  return memory.map(({ name, change, as = '' }) => `${name}: ${MEMORY_CHANGES[change]} ${as}`.trimEnd());
}

export function resumeCommand({ program, args, cwd, env }: ClientProcess): string {
  const settings = Object.entries(env).flatMap(([name, value], at) =>
    value === undefined ? (at === 0 ? `env -u ${name}` : []) : clean(`${name}=${shellQuote(value)}`),
  );
  const command = [...settings, program, ...args.map(shellQuote)].join(' ');
  return cwd !== undefined && clean(cwd) === cwd ? `cd ${shellQuote(cwd)} && ${command}` : command;
}
