// What a run does, in the same words in the terminal and on the page.
import type { ActionType } from '../plan.js';
import type { Tally } from '../tallies.js';
import { count, formatBytes } from '../units.js';

type Phrase = readonly [verb: string, past: string, object: string];

/** With `it`, the phrase is about one session that is known already. */
function phraseOf({ action, effect, to = 'another profile', packs, count: amount, bytes }: Tally, it?: string): Phrase {
  const sized = (noun: string, rest: string, plural?: string): string =>
    it === undefined ? `${count(amount, noun, plural)}, ${formatBytes(bytes)}, ${rest}` : `${it} ${rest}`;
  const removal = (noun: string): Phrase =>
    effect === 'freed'
      ? ['delete', 'deleted', sized(noun, 'for good')]
      : ['prune', 'pruned', sized(noun, 'to the trash')];
  const sessions = it ?? count(amount, 'session');
  const safetyCopies = count(amount, 'safety copy', 'safety copies');
  const room = effect === 'copied' ? `which takes ${formatBytes(bytes)}` : 'as hard links, which take no space';
  const phrases: Record<ActionType, Phrase> = {
    prune: removal('session'),
    sweep: removal('leftover file'),
    forget: ['delete', 'deleted', `typed prompts and their pastes, ${formatBytes(bytes)}, for good`],
    expire: ['delete', 'deleted', sized('entry of the trash', 'for good', 'entries of the trash')],
    handoff: ['copy', 'copied', sized('session', `to ${to}`)],
    retire: ['move', 'moved', sized('session', `to ${to}`)],
    memory: ['merge', 'merged', `the memory of ${count(amount, 'project')} into ${to}`],
    export: ['export', 'exported', sized('session', `to ${to}`)],
    archive: packs
      ? ['pack', 'packed', sized('session', 'into the archive')]
      : ['move', 'moved', sized('session', 'to the archive')],
    pack: ['pack', 'packed', sized('session', 'in the archive')],
    configure: ['turn', 'turned', "off Claude Code's own cleanup, which would get ahead of the policy"],
    restore: ['restore', 'restored', sessions],
    relink: ['file', 'filed', `${sessions} under a project's new folder`],
    import: ['import', 'imported', sessions],
    pin: ['pin', 'pinned', sessions],
    unpin: ['unpin', 'unpinned', sessions],
    undo: ['take', 'took', `back ${count(amount, 'change')}`],
    unpack: ['unpack', 'unpacked', sessions],
    describe: ['write', 'wrote', `the lost note of ${count(amount, 'pack')} again`],
    mark: ['mark', 'marked', `${count(amount, 'folder')}, to recognise them later`],
    protect: ['make', 'made', `${safetyCopies}, ${room}`],
    release: ['let', 'let', `go of ${safetyCopies} that no rule asks for`],
  };
  return phrases[action];
}

/** As in "pack 27 sessions, 12.1 MB, into the archive". */
export function describeWork(work: Tally, { isDone = false, it }: { isDone?: boolean; it?: string } = {}): string {
  const [verb, past, object] = phraseOf(work, it);
  return `${isDone ? past : verb} ${object}`;
}

/** What asked for it: its rule, if it has one. */
export function causeOf({ action, rule }: Tally): string | undefined {
  if (rule !== null) return rule;
  if (action === 'sweep') return "in Claude Code's place";
  return action === 'prune' ? 'deleted with "claude purge"' : undefined;
}

/** One action in a word or three, for a column. Upkeep keeps its own names. */
export function nameOfWork({ action, effect, packs }: Pick<Tally, 'action' | 'effect' | 'packs'>): string {
  if (effect === 'freed' && action !== 'release') return `delete ${action === 'sweep' ? 'leftovers ' : ''}for good`;
  const names: Partial<Record<ActionType, string>> = { sweep: 'prune leftovers', handoff: 'copy', retire: 'move' };
  return packs ? 'pack' : (names[action] ?? action);
}
