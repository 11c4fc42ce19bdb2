import { readFileSync, rmSync } from 'node:fs';
import { isRecord, listOf } from '../model/collections.js';
import { attempt, unlessMissing } from '../model/errors.js';
import { commandOf, type Job, TICK_MINUTES } from './job.js';
import { ask, demand, type Host, type Scheduler, writeTimerFile } from './scheduler.js';

const LABEL = 'local.sessionctl';
const DOMAIN = `gui/${String(process.getuid?.())}`;
const TARGET = `${DOMAIN}/${LABEL}`;
/** Together a little over the 20 seconds that launchd gives a running job to end. */
const BOOTSTRAP_RETRIES = 50;
const BOOTSTRAP_PAUSE = 500;

const pathIn = ({ places }: Host): string => `${places.home}/Library/LaunchAgents/${LABEL}.plist`;
const installedText = (host: Host): string | undefined => unlessMissing(() => readFileSync(pathIn(host), 'utf8'));
const isLoaded = (host: Host): boolean => ask(['launchctl', 'print', TARGET], host).ok;

function agentText(job: Job, { plist }: Host): string {
  const agent = {
    Label: LABEL,
    ProgramArguments: commandOf(job),
    EnvironmentVariables: job.env,
    StartInterval: TICK_MINUTES * 60,
    ProcessType: 'Background',
    // Otherwise a background job cannot read a file that iCloud has taken off the disk.
    MaterializeDatalessFiles: true,
  };
  return `${plist.build(agent)}\n`;
}

/** `bootout` returns before launchd has let go of the agent, and until then `bootstrap` fails. */
function bootstrap(host: Host, retries: number): void {
  const command = ['launchctl', 'bootstrap', DOMAIN, pathIn(host)] as const;
  for (let left = retries; left > 0; left--) {
    if (ask(command, host).ok) return;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BOOTSTRAP_PAUSE);
  }
  demand(command, host);
}

export const launchd: Scheduler = {
  name: 'launchd',
  isAvailable: (host) => host.places.os === 'macos' && ask(['launchctl', 'print', DOMAIN], host).ok,
  render: (job, host) => [{ path: pathIn(host), text: agentText(job, host) }],
  install(job, host) {
    const text = agentText(job, host);
    // Loading it anew would stop a run that is at work.
    if (installedText(host) === text && isLoaded(host)) return;
    demand(['launchctl', 'enable', TARGET], host);
    const wasLoaded = ask(['launchctl', 'bootout', TARGET], host).ok || isLoaded(host);
    writeTimerFile(pathIn(host), text);
    bootstrap(host, wasLoaded ? BOOTSTRAP_RETRIES : 0);
  },
  find(host) {
    const text = installedText(host);
    if (text === undefined) return undefined;
    const agent: unknown = attempt(() => host.plist.parse(text));
    return { words: isRecord(agent) ? listOf(agent.ProgramArguments).map(String) : [], active: isLoaded(host) };
  },
  uninstall(host) {
    if (isLoaded(host)) demand(['launchctl', 'bootout', TARGET], host);
    rmSync(pathIn(host), { force: true });
  },
};
