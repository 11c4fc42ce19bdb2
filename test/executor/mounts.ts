// File systems of the tests' own, in a mount namespace that nothing else sees.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { takesRoom } from './hooks.js';
import { systemError } from './inject.js';
import { onRig } from './rig.js';

const UNSHARE = process.getuid() === 0 ? ['-m'] : ['-r', '-m'];
const PAGE = 4096;

/** Starts this process again in a namespace of its own. Returns false where the machine allows none. */
export function enterNamespace() {
  if (process.env.MOUNTS !== undefined) return process.env.MOUNTS === 'real';
  if (spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'probe', '/tmp']).status !== 0) return false;
  const args = [...UNSHARE, process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exit(spawnSync('unshare', args, { stdio: 'inherit', env: { ...process.env, MOUNTS: 'real' } }).status ?? 1);
}

class RealDisks {
  points = [];

  constructor(rig) {
    this.rig = rig;
  }

  #mount(args, path) {
    execFileSync('mount', [...args, this.rig.mkdir(path)]);
    this.points.unshift(this.rig.path(path));
    return this.rig.path(path);
  }

  add = (path, kibibytes = 8192) => this.#mount(['-t', 'tmpfs', '-o', `size=${kibibytes}k`, 'disk'], path);
  /** Two mounts of one device. */
  bind = (path) => this.#mount(['--bind', this.rig.mkdir(path)], path);
  /** Shows one folder at another's place. Returns a function that ends it. */
  show(folder, point) {
    this.#mount(['--bind', this.rig.path(folder)], point);
    return () => execFileSync('umount', [this.points.shift()]);
  }

  protect = (path) => execFileSync('mount', ['-o', 'remount,bind,ro', this.rig.path(path)]);
  /** Leaves an empty mount point, and returns a function that plugs the disk in again. */
  unplug(path) {
    this.add(path);
    return () => execFileSync('umount', [this.points.shift()]);
  }

  room(path) {
    const { bavail, bsize } = fs.statfsSync(this.rig.path(path));
    return bavail * bsize;
  }

  close() {
    for (const point of this.points) execFileSync('umount', ['-l', point]);
  }
}

/** The same through the injector. */
class SimulatedDisks {
  sizes = new Map();
  protected = [];

  constructor(rig) {
    this.rig = rig;
    const call = rig.call.bind(rig);
    rig.call = (line) => call(line, this.hook);
  }

  hook = (call) => {
    const isOn = (disk) => `${call.to ?? call.path}/`.startsWith(`${disk}/`);
    const writes = call.changes ? call.name !== 'fsync' : call.name === 'access';
    if (writes && this.protected.some((disk) => isOn(disk) || call.path.startsWith(disk)))
      throw systemError('EROFS', call.name);
    const disk = [...this.sizes.keys()].findLast(isOn);
    if (!disk || !takesRoom(call) || !call.name.endsWith('File')) return;
    const size = fs.statSync(call.path, { throwIfNoEntry: false })?.size ?? 0;
    const room = this.room(disk) + Math.ceil(size / PAGE) * PAGE - size;
    if (call.data.length <= room) return;
    call.tear(room);
    throw systemError('ENOSPC', call.name);
  };

  add(path, kibibytes = 8192) {
    const disk = this.rig.mkdir(path);
    this.rig.disks.push(disk);
    this.sizes.set(disk, kibibytes * 1024);
    return disk;
  }

  bind = (path) => this.add(path);
  protect = (path) => this.protected.push(this.rig.path(path));
  unplug(path) {
    fs.renameSync(this.rig.path(path), this.rig.path('unplugged'));
    this.rig.mkdir(path);
    return () => fs.renameSync(this.rig.path('unplugged'), this.rig.path(path));
  }

  room(path) {
    const disk = this.rig.path(path);
    const inner = [...this.sizes.keys()].filter((other) => other.startsWith(`${disk}/`));
    const paths = fs.readdirSync(disk, { recursive: true }).map((name) => `${disk}/${name}`);
    const files = paths.filter((it) => !inner.some((other) => it.startsWith(other))).map((it) => fs.lstatSync(it));
    const sizes = new Map(files.map((file) => [file.ino, file.isFile() ? Math.ceil(file.size / PAGE) * PAGE : 0]));
    return this.sizes.get(disk) - [...sizes.values()].reduce((a, b) => a + b, 0);
  }

  close = () => undefined;
}

export const withDisks = (areReal, body) =>
  onRig(async (rig) => {
    const disks = new (areReal ? RealDisks : SimulatedDisks)(rig);
    try {
      await body(rig, disks);
    } finally {
      disks.close();
    }
  });
