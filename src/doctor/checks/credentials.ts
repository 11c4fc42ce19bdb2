import { ACCOUNT_FILE, CREDENTIALS_FILE } from '../../agents/claude/slots.js';
import { unique } from '../../model/collections.js';
import { shellQuote } from '../../model/paths.js';
import { isReadableByOthers } from '../../system/file-modes.js';
import type { Check } from '../check.js';

export const credentials: Check = {
  summary: "The mode of one of Claude Code's sign-in files lets other users read it",
  level: 'error',
  run({ inventory, places }) {
    const roots = inventory.profiles.flatMap(({ availability, store }) =>
      availability === 'online' ? store.root : [],
    );
    const files = unique([
      ...roots.flatMap((root) => [CREDENTIALS_FILE, ACCOUNT_FILE].map((name) => `${root}/${name}`)),
      `${places.home}/${ACCOUNT_FILE}`,
    ]);
    return files.filter(isReadableByOthers).map((file) => ({
      // The account file has keys only in some set-ups.
      level: file.endsWith(`/${ACCOUNT_FILE}`) ? 'warn' : undefined,
      message: `Other users can read ${file}.`,
      fix: `Run: chmod 600 ${shellQuote(file)}`,
      file,
    }));
  },
};
