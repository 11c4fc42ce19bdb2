// Actions in a user's words, for the next run and for past ones.
import type { SessionRow, Tally } from '../model/overview.js';
import { type ActionType, UPKEEP } from '../model/plan.js';
import { count, formatBytes, formatDay } from '../model/units.js';

type Phrase = readonly [future: string, past: string, object: string];

/** With `it`, the phrase is about one session that is known already. */
function phraseOf({ action, effect, to = 'another profile', count: amount }: Tally, it?: string): Phrase {
  const sessions = it ?? count(amount, 'session');
  const safetyCopies = count(amount, 'safety copy', 'safety copies');
  const removal = (what: string): Phrase =>
    effect === 'freed' ? ['Deletes', 'Deleted', `${what} for good`] : ['Moves', 'Moved', `${what} to the trash`];
  const phrases: Record<ActionType, Phrase> = {
    prune: removal(sessions),
    sweep: removal('leftover files'),
    forget: ['Deletes', 'Deleted', 'typed prompts from the prompt history, for good'],
    handoff: ['Copies', 'Copied', `${sessions} to ${to}`],
    retire: ['Moves', 'Moved', `${sessions} to ${to}`],
    memory: ['Merges', 'Merged', `the memory of ${count(amount, 'project')} into ${to}`],
    export: ['Exports', 'Exported', `${sessions} as Markdown`],
    archive: ['Archives', 'Archived', sessions],
    pack: ['Compresses', 'Compressed', `${sessions} in the archive`],
    unpack: ['Unpacks', 'Unpacked', sessions],
    describe: ['Repairs', 'Repaired', `the archive's notes on ${sessions}`],
    configure: ['Turns', 'Turned', `off Claude Code's own cleanup in ${count(amount, 'profile')}`],
    mark: ['Marks', 'Marked', `${count(amount, 'folder')}, to recognise them later`],
    protect: ['Makes', 'Made', it ? 'a safety copy' : safetyCopies],
    release: ['Drops', 'Dropped', it ? 'its safety copy' : safetyCopies],
    expire: ['Deletes', 'Deleted', `${count(amount, 'entry', 'entries')} from the trash`],
    restore: ['Restores', 'Restored', sessions],
    relink: ['Files', 'Filed', `${sessions} under a project's new folder`],
    pin: ['Pins', 'Pinned', sessions],
    unpin: ['Unpins', 'Unpinned', sessions],
    undo: ['Takes', 'Took', `back ${count(amount, 'change')}`],
  };
  return phrases[action];
}

export function describeWork(work: Tally, tense: 'future' | 'past'): string {
  const [future, past, object] = phraseOf(work);
  const hasSize = work.bytes > 0 && (work.effect === 'freed' || !UPKEEP.has(work.action));
  return `${tense === 'past' ? past : future} ${object}${hasSize ? ` (${formatBytes(work.bytes)})` : ''}`;
}

export function isWorthNaming({ action }: Tally): boolean {
  return action !== 'mark';
}

/** What lies ahead of one session, as sentences. */
export function outlookOf({ work = [], isStopped, expiresAt }: SessionRow, now: number): string[] {
  const steps = work.map((it) => phraseOf(it, 'it')).map(([verb, , object]) => `${verb.toLowerCase()} ${object}`);
  const expiry = (time: number): string => (time <= now ? 'at its next start' : `from ${formatDay(time)}`);
  return [
    ...(steps.length > 0 ? [`The next run ${new Intl.ListFormat('en').format(steps)}.`] : []),
    ...(isStopped ? ['The safety limit stops its prune.'] : []),
    ...(expiresAt === undefined ? [] : [`Claude Code deletes it ${expiry(expiresAt)}.`]),
  ];
}
