import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { memoize } from '../model/collections.js';
import { attempt } from '../model/errors.js';
import { isWithin } from '../model/paths.js';

const REMOTE_TYPE = /^(?:nfs|cifs|smb|afpfs|webdav|davfs|9p|ceph|glusterfs|afs|autofs|fuse(?:\.|$)|macfuse|osxfuse)/;
const ANSWER_TIME = 3000;

export interface Mount {
  point: string;
  type: string;
}

/** Loaded only when needed: it is a tenth of the start-up time. */
const childProcess = (): typeof import('node:child_process') =>
  createRequire(import.meta.url)('node:child_process') as typeof import('node:child_process');

function readTable(file: string): Mount[] {
  const unescaped = (field: string): string =>
    field.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
  return (attempt(() => readFileSync(file, 'utf8')) ?? '').split('\n').flatMap((line) => {
    const [device = '#', point = '', type = ''] = line.trim().split(/\s+/);
    return device.startsWith('#') || !point.startsWith('/')
      ? []
      : [{ point: unescaped(point).replace(/(?<=.)\/$/, ''), type }];
  });
}

export function readMounted(): Mount[] {
  if (process.platform !== 'darwin') return readTable('/proc/self/mounts');
  const { stdout } = childProcess().spawnSync('/sbin/mount', { encoding: 'utf8', timeout: ANSWER_TIME });
  return [...stdout.matchAll(/ on (\/.*) \((\w+)/g)].map(([, point = '', type = '']) => ({ point, type }));
}

/** The machine's mounts at the time of one scan. */
export class Mounts {
  private readonly mounted = readMounted();
  private readonly absent = readTable('/etc/fstab').filter(({ point }) => point !== '/' && !this.isMountPoint(point));
  private readonly remote = this.mounted.filter(({ type }) => REMOTE_TYPE.test(type));

  /** A call on a dead network mount never returns, so a process that can be killed tries it first. */
  private readonly answers = memoize((point: string): boolean => {
    const options = { stdio: 'ignore', timeout: ANSWER_TIME, killSignal: 'SIGKILL' } as const;
    return childProcess().spawnSync('/bin/ls', ['-f', `${point}/.`], options).signal === null;
  });

  isMountPoint(path: string): boolean {
    return this.mounted.some(({ point }) => point === path);
  }

  /** Whether a path is on a disk that should be mounted and is not, or that does not answer. */
  isAway(path: string): boolean {
    if (this.absent.some(({ point }) => isWithin(path, point))) return true;
    return this.remote.some(({ point }) => isWithin(path, point) && !this.answers(point));
  }
}
