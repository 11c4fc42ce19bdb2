// Each contender leaves an empty file that names its process, then looks for others. Nobody ever takes over a file,
// so clearing away a dead one cannot race; and an empty file can be made on a full disk.
import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, Refusal } from '../model/errors.js';
import { HOUR } from '../model/units.js';
import { makeFolder, namesIn, PRIVATE_FILE } from './disk.js';
import { drawingOnReserve } from './reserve.js';

const TRIES = 4;

export interface Processes {
  startOf(pid: number): string | undefined;
  isRunning(pid: number, start: string | undefined): boolean;
}

export interface Lock {
  /** Shows other machines, which cannot see the process, that it is still at work. */
  refresh(): void;
  release(): void;
}

const short = (text: string | undefined): string =>
  text === undefined ? '' : createHash('sha256').update(text).digest('hex').slice(0, 8);

function thisMachine(): { host: string; boot: string; namespace: string } {
  return {
    host: short(hostname()),
    boot: short(attempt(() => readFileSync('/proc/sys/kernel/random/boot_id', 'latin1'))),
    namespace: short(attempt(() => readlinkSync('/proc/self/ns/pid'))),
  };
}

export async function acquireLock(stateDir: string, processes: Processes): Promise<Lock> {
  const { host, boot, namespace } = thisMachine();
  const folder = `${stateDir}/lock`;
  const own = `${folder}/${[process.pid, processes.startOf(process.pid) ?? '', host, boot, namespace].join('-')}`;
  const release = (): void => attempt(() => rmSync(own));
  for (let tries = 1; ; tries++) {
    drawingOnReserve(stateDir, () => {
      makeFolder(folder);
      writeFileSync(own, '', { mode: PRIVATE_FILE });
    });
    const others = namesIn(folder).filter((name) => `${folder}/${name}` !== own);
    const holder = others.find((name) => isAlive(folder, name, processes));
    if (holder === undefined) {
      for (const name of others) attempt(() => rmSync(`${folder}/${name}`));
      return { release, refresh: () => attempt(() => utimesSync(own, new Date(), new Date())) };
    }
    release();
    if (tries === TRIES) {
      throw new Refusal(
        `another sessionctl (process ${parseInt(holder, 10)}) is at work. Try again when it has finished.`,
      );
    }
    // Two that start together both step back, and one of them comes again first.
    await sleep(10 + Math.random() * 60);
  }
}

export function isLocked(stateDir: string, processes: Processes): boolean {
  return namesIn(`${stateDir}/lock`).some((name) => isAlive(`${stateDir}/lock`, name, processes));
}

function isAlive(folder: string, name: string, processes: Processes): boolean {
  const [pid = '', start, host, boot, namespace] = name.split('-');
  const touchedAt = attempt(() => statSync(`${folder}/${name}`).mtimeMs);
  if (!/^\d+$/.test(pid) || touchedAt === undefined) return false;
  const here = thisMachine();
  const age = Date.now() - touchedAt;
  if (boot === here.boot && namespace === here.namespace) {
    // Without a boot id or a start time, only the clock can tell that a reboot has given the pid to another.
    return (boot !== '' || age < uptime() * 1000) && processes.isRunning(Number(pid), start || undefined);
  }
  return host === here.host && boot !== here.boot ? false : Math.abs(age) < HOUR;
}
