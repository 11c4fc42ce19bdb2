import { unique } from '../../model/collections.js';
import { shellQuote } from '../../model/paths.js';
import { isReadableByOthers } from '../../system/file-modes.js';
import type { Check } from '../check.js';

const SIGN_IN_FILES = ['.credentials.json', '.claude.json'];

export const credentials: Check = {
  summary: "The mode of one of Claude Code's sign-in files lets other users read it",
  level: 'error',
  run({ inventory, places }) {
    const roots = inventory.profiles.flatMap(({ availability, store }) =>
      availability === 'online' ? store.root : [],
    );
    const files = unique([
      ...roots.flatMap((root) => SIGN_IN_FILES.map((name) => `${root}/${name}`)),
      `${places.home}/.claude.json`,
    ]);
    return files.filter(isReadableByOthers).map((file) => ({
      // That file holds keys only in some set-ups.
      level: file.endsWith('/.claude.json') ? 'warn' : undefined,
      message: `Other users can read ${file}.`,
      fix: `Run: chmod 600 ${shellQuote(file)}`,
      file,
    }));
  },
};
