import { unique } from '../../model/collections.js';
import { UUID } from '../../model/ids.js';
import type { Naming } from '../naming.js';
import { parseRolloutName } from './file-names.js';
import { IMAGES, ROLLOUT_FOLDERS, SESSIONS } from './layout.js';

/** Anywhere in a name, since the trash and the vault put something in front. */
const ROLLOUT = /rollout-(\d{4})-(\d\d)-(\d\d)T[\d-]{8}(?=.*\.jsonl)/;

/** A subagent's files have its own id, not its session's. */
const PORTABLE = new RegExp(
  `^(?:(?:${ROLLOUT_FOLDERS.join('|')})/(?:\\d+/){0,3}rollout-[\\w-]+\\.jsonl(?:\\.zst)?|${IMAGES}/${UUID}(?:/.+)?)$`,
  's',
);

export const codexNaming: Naming = {
  defaultProfileIn: (home) => `${home}/.codex`,
  transcriptFolders: ROLLOUT_FOLDERS,
  isTranscript: (name) => ROLLOUT.test(name),
  isTranscriptOf: (name, id) => parseRolloutName(name)?.thread === id,
  transcriptSlot(id, formerName = '') {
    const [start, ...day] = ROLLOUT.exec(formerName) ?? ['rollout-1970-01-01T00-00-00', '1970', '01', '01'];
    return `${SESSIONS}/${day.join('/')}/${start}-${id}.jsonl${formerName.endsWith('.zst') ? '.zst' : ''}`;
  },
  isPortable: (slot) => PORTABLE.test(slot),
  partsIn(name) {
    const parsed = parseRolloutName(name);
    return parsed ? unique([parsed.thread, parsed.rollout]) : [];
  },
};
