// Makes the client run its own cleanup.
import { until } from '../support/tmux.js';

/** Makes every file of the default profile look that many days old, so that the client's cleanup is due too. */
export function letTimePass(home, days) {
  for (const path of Object.keys(home.snapshot('.claude'))) home.age(path, days);
}

/** Keeps a client waiting for its reply until its cleanup has deleted the paths. */
export async function cleanUp(client, home, doomed, cwd) {
  const release = client.api.hold();
  const running = client.ask('@@wait', { cwd });
  try {
    const isDone = () => !doomed.some(home.exists) && home.exists('.claude/.last-cleanup');
    await until(isDone, () => `the cleanup to delete ${doomed}`);
  } finally {
    release();
    await running;
  }
}
