// Two homes, each of which takes itself for a machine with a name of its own.
import { cpSync, rmSync } from 'node:fs';
import { Machine } from '../../schedule/machine.js';
import { inHome, ROOT } from '../../support/home.js';

class Host extends Machine {
  constructor(dir, name) {
    super(dir);
    this.env.TEST_HOST = name;
  }

  run(args, options) {
    return super.run(args, { ...options, node: ['--import', `${ROOT}/test/support/as-host.js`] });
  }
}

export const onTwoHosts = (body) =>
  inHome((root) => body(new Host(root.mkdir('a/pat'), 'laptop'), new Host(root.mkdir('b/patricia'), 'desktop'), root));

/** As a sync tool or `rsync --delete` does it. */
export function mirror(from, to, path) {
  rmSync(to.path(path), { recursive: true, force: true });
  cpSync(from.path(path), to.path(path), { recursive: true, preserveTimestamps: true });
}

/** Every name and byte below the folder, sessionctl's own signs too. */
export const everythingIn = (home, folder) => home.snapshotOf([folder], () => true);
