// Notices about a run itself.
import { count } from '../../model/units.js';
import { someIds } from '../../model/wording/lists.js';
import { quoted, text } from '../../model/wording/text.js';
import { type InProfile, says } from './wording.js';

export const RUNS = {
  'clock-leapt': () =>
    says(
      'clock',
      'The clock has leapt ahead since the last run. Until the trash time has passed, nothing is deleted for good.',
    ),

  'archive-damaged': ({ damaged, lost }: { damaged: string[]; lost: string[] }) => {
    const some = (ids: string[], fault: string): string | [] =>
      ids.length === 0
        ? []
        : `${count(ids.length, 'session')} ${ids.length === 1 ? 'is' : 'are'} ${fault} (${someIds(ids)})`;
    return says(
      'damaged',
      `In the archive, ${[some(damaged, 'damaged'), some(lost, 'gone')].flat().join(', and ')}.`,
      text`${quoted('doctor')} says what can be saved.`,
    );
  },

  'disk-full': () =>
    says(
      'disk-full',
      'The disk is full, and the trash frees nothing until it expires.',
      text`To free space now, run ${quoted('trash', 'empty')} or ${quoted('prune', '--permanent')}.`,
    ),

  'index-stays': ({ cause }: Pick<InProfile, 'profile'> & { cause: string }) =>
    says(
      'remains',
      `The archive's search index could not be updated, and may still have words of sessions that have gone: ${cause}.`,
    ),

  'run-unfinished': ({ run }: { run: string }) =>
    says('interrupted', `Run ${run} was cut short. The next real run first takes back what it left unfinished.`),

  'run-taken-back': ({ run, actions }: { run: string; actions: number }) =>
    says('interrupted', `Run ${run} was cut short. ${count(actions, 'unfinished action')} taken back.`),

  'not-taken-back': ({ cause, isRetried }: { cause: string; isRetried: boolean }) =>
    says('interrupted', `${isRetried ? 'Left for a later run' : 'Left as it is'}: ${cause}.`),

  'stale-plan': ({ actions }: { actions: number }) =>
    says(
      'stale',
      `${count(actions, 'action')} of the saved plan no longer ${actions === 1 ? 'fits the files, and is' : 'fit the files, and are'} skipped.`,
    ),
};
