import type { TranscriptReader } from '../../agent.js';
import { contentsOf, findDamage, isMostlyUnknown } from './contents.js';
import { conversationIn, readToolTexts, toolFilesIn } from './conversation.js';
import { entriesIn, findEntries } from './entries.js';
import { readEnds, readWhole } from './reader.js';

export const rollouts: TranscriptReader = {
  read: readEnds,
  readWhole,
  contentsOf,
  findDamage,
  isMostlyUnknown,
  conversationIn,
  toolFilesIn,
  findEntries,
  entriesIn,
  readToolTexts,
};
