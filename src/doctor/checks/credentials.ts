import { byAgent } from '../../agents/index.js';
import { uniqueBy } from '../../model/collections.js';
import { shellQuote } from '../../model/paths.js';
import { isReadableByOthers } from '../../system/file-modes.js';
import { type Check, toRun } from '../check.js';

export const credentials: Check = {
  summary: "The mode of one of Claude Code's sign-in files lets other users read it",
  level: 'error',
  run({ inventory, places }) {
    const online = inventory.profiles.filter(({ availability }) => availability === 'online');
    const files = byAgent(online).flatMap(([{ profiles }, own]) =>
      profiles.signInFiles(
        own.map(({ store }) => store.root),
        places.home,
      ),
    );
    return uniqueBy(files, ({ file }) => file)
      .filter(({ file }) => isReadableByOthers(file))
      .map(({ file, surelySecret }) => ({
        level: surelySecret ? undefined : 'warn',
        message: `Other users can read ${file}.`,
        fix: toRun(`chmod 600 ${shellQuote(file)}`),
        file,
      }));
  },
};
