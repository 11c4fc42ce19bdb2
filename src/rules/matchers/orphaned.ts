import type { DirectoryState } from '../../model/session.js';
import type { Matcher } from './matcher.js';

const STATES: Record<DirectoryState, string> = {
  present: 'its folder exists',
  deleted: 'its folder was deleted',
  unreachable: 'its folder cannot be reached',
  foreign: 'its folder is on another machine',
  unknown: 'its folder is gone, but it may live on in another',
};

export const orphaned: Matcher<boolean> = {
  readsTranscript: true,
  test: (wanted, { directory }) =>
    directory === 'present' || directory === 'deleted' ? wanted === (directory === 'deleted') : undefined,
  describe: (wanted) => (wanted ? 'orphaned' : 'not orphaned'),
  actual: ({ directory, project }) => (project === undefined ? 'no folder recorded' : STATES[directory]),
};
