import { spawn } from 'node:child_process';
import { attempt } from '../model/errors.js';
import { exists, isFolder } from './trees.js';

/** The exclusion is an attribute of the folder. This file is lost with it, when the folder is deleted and made anew. */
const DONE_FILE = '.not-in-time-machine';

/** Asks once for each folder, and does not wait, since `tmutil` can take many seconds. A failure is tried again. */
export function excludeFromTimeMachine(folders: readonly string[]): void {
  for (const folder of folders) {
    const done = `${folder}/${DONE_FILE}`;
    if (!isFolder(folder) || attempt(() => exists(done)) !== false) continue;
    const script = 'umask 077; tmutil addexclusion "$1" && : > "$2"';
    spawn('/bin/sh', ['-c', script, 'sh', folder, done], { stdio: 'ignore', detached: true })
      .on('error', () => undefined)
      .unref();
  }
}
