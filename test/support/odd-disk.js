// Loaded before the CLI with --import: makes the folder $ODD_DISK behave as the kind of disk that $ODDITY names.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { ODD_DISK: disk, ODDITY: oddity } = process.env;
const isOnDisk = (path) => typeof path === 'string' && `${path}/`.startsWith(`${disk}/`);
const real = { ...fs };

function changeStats(change) {
  for (const name of ['lstatSync', 'statSync', 'fstatSync'])
    fs[name] = (file, options) => {
      const stats = real[name](file, options);
      if (stats && isOnDisk(typeof file === 'number' ? real.readlinkSync(`/proc/self/fd/${file}`) : file))
        change(stats);
      return stats;
    };
}

function asSpeltOnDisk(path) {
  if (!isOnDisk(path) || path === disk) return path;
  const cut = path.lastIndexOf('/');
  const [folder, name] = [asSpeltOnDisk(path.slice(0, cut)), path.slice(cut + 1)];
  const names = real.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? real.readdirSync(folder) : [];
  return `${folder}/${names.find((it) => it.toLowerCase() === name.toLowerCase()) ?? name}`;
}

const ODDITIES = {
  // As overlayfs with xino=on gives them. Node rounds them as a number, and takes the top bit for a sign otherwise.
  'huge inodes': () =>
    changeStats((stats) => {
      const ino = (1n << 63n) + (BigInt(stats.ino) % 1024n);
      stats.ino = typeof stats.ino === 'bigint' ? BigInt.asIntN(64, ino) : Number(ino);
    }),

  // As on macOS, where a real path has the disk's own spelling.
  'ignores case'() {
    const spelling =
      (call) =>
      (...args) =>
        call(...args.map(asSpeltOnDisk));
    const native = spelling(fs.realpathSync.native);
    for (const name of Object.keys(fs)) if (name.endsWith('Sync')) fs[name] = spelling(real[name]);
    fs.realpathSync.native = native;
  },

  exfat() {
    changeStats((stats) => {
      if (typeof stats.mode === 'number') Object.assign(stats, { dev: stats.dev + 1, mode: stats.mode | 0o777 });
    });
    fs.linkSync = (from, to) => {
      if (isOnDisk(from) || isOnDisk(to)) throw Object.assign(new Error('EPERM: link'), { code: 'EPERM' });
      real.linkSync(from, to);
    };
    fs.readFileSync = (path, options) =>
      path === '/proc/self/mounts'
        ? `${real.readFileSync(path, options)}/dev/sdb1 ${disk} exfat rw 0 0\n`
        : real.readFileSync(path, options);
  },
};

ODDITIES[oddity]();
syncBuiltinESMExports();
