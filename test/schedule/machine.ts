// A home whose PATH holds only stand-ins for the system's programs, so that no test can reach a real scheduler or desktop.
import { chmodSync } from 'node:fs';
import { Home, inHome, STATE } from '../support/home.js';
import { DAY } from '../support/transcripts.js';

const BEHAVIOUR = {
  'notify-send': '',
  osascript: '',
  systemctl: `case "$2" in
  enable) : > "$here/enabled" ;;
  disable) /bin/rm -f "$here/enabled" ;;
  is-active | is-enabled) [ -e "$here/enabled" ] ;;
esac`,
  launchctl: `case "$1" in
  bootstrap) [ ! -e "$here/loaded" ] && : > "$here/loaded" ;;
  bootout) /bin/rm "$here/loaded" ;;
  print) [ -e "$here/loaded" ] ;;
esac`,
  crontab: `if [ "$1" = - ]; then /bin/cat > "$here/table"
elif [ -e "$here/table" ]; then /bin/cat "$here/table"
else echo "no crontab for you" >&2; exit 1; fi`,
};

export const NIGHTLY = '30 3 * * *';
export const PRUNE_OLD = { name: 'old', action: 'prune', match: { olderThan: '30d' } };

export class Machine extends Home {
  constructor(dir) {
    super(dir);
    this.env.PATH = this.mkdir('bin');
    this.fake('notify-send');
  }

  /** Each call is recorded, and then does what `script` says. */
  fake(name, script = BEHAVIOUR[name]) {
    const record = `printf '%s\\0' "$@" >> "$0.calls"; printf '\\1' >> "$0.calls"`;
    chmodSync(this.write(`bin/${name}`, `#!/bin/sh\nhere="\${0%/*}"\n${record}\n${script}\n`), 0o700);
  }

  /** The arguments of each call. */
  calls(name) {
    const calls = this.exists(`bin/${name}.calls`) ? this.read(`bin/${name}.calls`).split('\x01') : [];
    return calls.slice(0, -1).map((call) => call.split('\0').slice(0, -1));
  }

  notifications = () => this.calls('notify-send').map((args) => args.at(-1));

  runLog() {
    const lines = this.exists(`${STATE}/run.log`) ? this.read(`${STATE}/run.log`).split('\n') : [];
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }

  /** Sets the clock that sessions are dated by. */
  startAt(time) {
    this.now = Date.parse(time);
  }

  /** A timer's call at that time. `logged` is what it added to the run log. */
  tick(time, code = 0, options = {}) {
    const before = this.runLog().length;
    const result = this.exits(code, 'apply --if-due', { ...at(time), ...options });
    return {
      ...result,
      logged: this.runLog()
        .slice(before)
        .map(({ message }) => message),
    };
  }

  /** Those of the times at which a tick starts a run. */
  runsAmong = (times) => times.filter((time) => this.tick(time).logged.includes('apply'));
}

/** Options that run the CLI at that time. */
export const at = (time) => ({ days: Math.round(Date.parse(time) - Date.now()) / DAY });

export const onMachine = (body, folder = '.') => inHome((home) => body(new Machine(home.mkdir(folder))));
