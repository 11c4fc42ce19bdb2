import * as fs from 'node:fs';
import { tmpdir } from 'node:os';

/** Gives a test a fresh folder, in memory where the machine has such a place: these tests sync thousands of times. */
export const inMemory = (body) => async () => {
  const dir = fs.realpathSync(fs.mkdtempSync(`${fs.existsSync('/dev/shm') ? '/dev/shm' : tmpdir()}/sessionctl-`));
  try {
    return await body(dir);
  } finally {
    fs.rmSync(dir, { recursive: true });
  }
};
