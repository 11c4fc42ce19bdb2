import type { TranscriptReader } from '../../agent.js';
import { nameOfRollout } from '../thread-names.js';
import { contentsOf, findDamage, isMostlyUnknown } from './contents.js';
import { conversationIn, readToolTexts, toolFilesIn } from './conversation.js';
import { entriesIn, findEntries } from './entries.js';
import { readEnds, readWhole } from './reader.js';

export const rollouts: TranscriptReader = {
  read: readEnds,
  readWhole,
  nameOf: nameOfRollout,
  contentsOf,
  findDamage,
  isMostlyUnknown,
  conversationIn,
  toolFilesIn,
  findEntries,
  entriesIn,
  readToolTexts,
};
