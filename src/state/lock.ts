// Each contender leaves an empty file that names its process, then looks for others. Nobody ever takes over a file,
// so clearing away a dead one cannot race; and an empty file can be made on a full disk.
import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, isMissing, Refusal, unlessMissing } from '../model/errors.js';
import { HOUR } from '../model/units.js';
import { makeFolder, PRIVATE_FILE } from '../system/durable-files.js';
import { localHostName } from '../system/host-name.js';
import { namesIn } from '../system/trees.js';
import { drawingOnReserve } from './full-disk-reserve.js';

const TRIES = 4;

/** Another process holds the lock. */
export class LockBusy extends Refusal {}

export interface Processes {
  startOf(pid: number): string | undefined;
  isRunning(pid: number, start: string | undefined): boolean;
}

export interface Lock {
  /** Shows other machines, which cannot see the process, that it is still at work. Throws if one has given up on it. */
  confirm(): void;
  release(): void;
}

/** The files of this very process, which may run the library twice at once. */
const held = new Set<string>();

const short = (text: string | undefined): string =>
  text === undefined ? '' : createHash('sha256').update(text).digest('hex').slice(0, 8);

function thisMachine(): { host: string; boot: string; namespace: string } {
  return {
    host: short(localHostName() ?? hostname()),
    boot: short(attempt(() => readFileSync('/proc/sys/kernel/random/boot_id', 'latin1'))),
    namespace: short(attempt(() => readlinkSync('/proc/self/ns/pid'))),
  };
}

export async function acquireLock(stateDir: string, processes: Processes): Promise<Lock> {
  const { host, boot, namespace } = thisMachine();
  const folder = `${stateDir}/lock`;
  const start = processes.startOf(process.pid) ?? '';
  const own = [process.pid, start, host, boot, namespace, randomBytes(4).toString('hex')].join('-');
  const release = (): void => {
    held.delete(own);
    attempt(() => rmSync(`${folder}/${own}`));
  };
  for (let tries = 1; ; tries++) {
    drawingOnReserve(stateDir, () => {
      makeFolder(folder);
      writeFileSync(`${folder}/${own}`, '', { mode: PRIVATE_FILE });
    });
    const others = namesIn(folder).filter((name) => name !== own);
    const holder = others.find((name) => isAlive(folder, name, processes));
    if (holder === undefined) {
      held.add(own);
      for (const name of others) attempt(() => rmSync(`${folder}/${name}`));
      return { release, confirm: () => confirm(`${folder}/${own}`) };
    }
    release();
    if (tries === TRIES) {
      throw new LockBusy(
        `another sessionctl (process ${parseInt(holder, 10)}) is at work. Try again when it has finished.`,
      );
    }
    // Two that start together both step back, and one of them comes again first.
    await sleep(10 + Math.random() * 60);
  }
}

function confirm(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch (error) {
    if (isMissing(error)) throw new Refusal(`the lock (${path}) was taken away, so the run stops here.`);
  }
}

export function isLocked(stateDir: string, processes: Processes): boolean {
  return namesIn(`${stateDir}/lock`).some((name) => isAlive(`${stateDir}/lock`, name, processes));
}

function isAlive(folder: string, name: string, processes: Processes): boolean {
  const [pid = '', start, host, boot, namespace] = name.split('-');
  const touchedAt = unlessMissing(() => statSync(`${folder}/${name}`).mtimeMs);
  if (!/^\d+$/.test(pid) || touchedAt === undefined) return false;
  const here = thisMachine();
  const age = Date.now() - touchedAt;
  if (boot === here.boot && namespace === here.namespace && (boot !== '' || host === here.host)) {
    if (Number(pid) === process.pid) return held.has(name);
    // Without a boot id or a start time, only the clock can tell that a reboot has given the pid to another.
    return (boot !== '' || age < uptime() * 1000) && processes.isRunning(Number(pid), start || undefined);
  }
  const hasRebooted = host === here.host && boot !== here.boot && boot !== '' && here.boot !== '';
  return !hasRebooted && Math.abs(age) < HOUR;
}
