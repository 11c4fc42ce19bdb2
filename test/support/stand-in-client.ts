// A `claude` that only notes how it was started. It is the only program on the home's PATH.
import { chmodSync } from 'node:fs';

/** `then` is shell code for it to go on with. Returns a function that gives its last start, if there was one. */
export function standInClient(home, then = '') {
  const note = `printf '%s\\n' "$(pwd -P)" "\${CLAUDE_CONFIG_DIR-unset}" "$@" > "$HOME/started"`;
  chmodSync(home.write('client/claude', `#!/bin/sh\n${note}\n${then}\n`), 0o700);
  home.env.PATH = home.path('client');
  return () => {
    if (!home.exists('started')) return undefined;
    const [cwd, configDir, ...args] = home.read('started').slice(0, -1).split('\n');
    return { cwd, configDir, args };
  };
}
