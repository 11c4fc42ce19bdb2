import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { unlessMissing } from '../model/errors.js';
import { commandOf, type Job, TICK_MINUTES } from './job.js';
import { ask, demand, type Host, type Scheduler, writeTimerFile } from './scheduler.js';

const SERVICE = 'sessionctl.service';
const TIMER = 'sessionctl.timer';
const HEADER = '# Written by "sessionctl schedule install". The schedule itself is in the policy.';

const pathOf = (unit: string, { places }: Host): string => `${dirname(places.configDir)}/systemd/user/${unit}`;
const systemctl = (...args: string[]): [string, ...string[]] => ['systemctl', '--user', ...args];

const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('%', '%%')}"`;

function execStart(job: Job): string {
  // systemd refuses a program, though not an argument, with a quote or a backslash in it.
  const launcher = /["'\\$]/.test(job.node) ? ['/usr/bin/env'] : [];
  return [...launcher, ...commandOf(job)].map((word) => quote(word).replaceAll('$', () => '$$')).join(' ');
}

function wordsIn(service: string): string[] {
  const words = /^ExecStart=(.*)/m.exec(service)?.[1]?.match(/"(?:\\.|[^"\\])*"|\S+/g) ?? [];
  return words.map((word) => word.replace(/^"|"$/g, '').replace(/\\.|%%|\$\$/g, (escape) => escape.charAt(1)));
}

const serviceText = (job: Job): string => `${HEADER}
[Unit]
Description=Apply the sessionctl policy if it is due

[Service]
Type=oneshot
${Object.entries(job.env)
  .map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`)
  .join('\n')}
ExecStart=${execStart(job)}
Nice=10
# Keeps what a run prints, and drops systemd's own two lines for every tick.
SyslogLevel=notice
LogLevelMax=notice
`;

const TIMER_TEXT = `${HEADER}
[Unit]
Description=Ask sessionctl whether its policy is due

[Timer]
OnCalendar=*:0/${TICK_MINUTES}
Persistent=true

[Install]
WantedBy=timers.target
`;

const filesOf = (job: Job, host: Host): { path: string; text: string }[] => [
  { path: pathOf(SERVICE, host), text: serviceText(job) },
  { path: pathOf(TIMER, host), text: TIMER_TEXT },
];

export const systemd: Scheduler = {
  name: 'systemd',
  // The program alone proves nothing: containers and WSL often have it, and no user manager.
  isAvailable: (host) => ask(systemctl('show-environment'), host).ok,
  render: filesOf,
  install(job, host) {
    demand(systemctl('show-environment'), host);
    for (const { path, text } of filesOf(job, host)) writeTimerFile(path, text);
    demand(systemctl('daemon-reload'), host);
    demand(systemctl('enable', '--now', TIMER), host);
  },
  find(host) {
    const service = unlessMissing(() => readFileSync(pathOf(SERVICE, host), 'utf8'));
    if (service === undefined && !existsSync(pathOf(TIMER, host))) return undefined;
    const active = ['is-active', 'is-enabled'].every((question) => ask(systemctl(question, TIMER), host).ok);
    return { words: wordsIn(service ?? ''), active };
  },
  uninstall(host) {
    // Without a manager to talk to, removing the files is all there is to do.
    ask(systemctl('disable', '--now', TIMER), host);
    for (const unit of [`timers.target.wants/${TIMER}`, TIMER, SERVICE]) rmSync(pathOf(unit, host), { force: true });
    ask(systemctl('daemon-reload'), host);
    ask(systemctl('reset-failed', SERVICE), host);
  },
};
