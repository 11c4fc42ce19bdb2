// Gets between the product and node:fs. Plain JavaScript, so that a real process can load it first.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const READING = 'access close exists fstat lstat open read readdir readFile readlink realpath stat statfs'.split(' ');
const CHANGING =
  'appendFile chmod chown fchmod fchown fsync ftruncate futimes link lutimes mkdir rename rm rmdir symlink truncate unlink utimes writeFile'.split(
    ' ',
  );
const HAS_TWO_PATHS = new Set(['link', 'rename']);

/** Node keeps its own references to these functions, so they are wrapped once and for all. */
const shared = (globalThis[Symbol.for('sessionctl.tests.inject')] ??= install());

function install() {
  const state = { hook: undefined, disks: [], depth: 0, paths: new Map() };
  const diskOf = (path) => state.disks.findLastIndex((disk) => `${path}/`.startsWith(`${disk}/`)) + 1;
  const wrap = (name, real) =>
    Object.assign((...args) => {
      if (!state.hook || state.depth > 0) return real(...args);
      const path = String(typeof args[0] === 'number' ? state.paths.get(args[0]) : args[0]);
      const changes = CHANGING.includes(name) || (name === 'open' && /^[wa]/.test(args[1]));
      const to = HAS_TWO_PATHS.has(name) ? args[1] : undefined;
      const tear = (length = args[1]?.length >> 1) => {
        if (name === 'close') real(...args);
        if (name.endsWith('File') && changes) real(args[0], args[1].slice(0, length), args[2]);
      };
      state.depth++;
      try {
        state.hook({ name, path, to, changes, data: args[1], byDescriptor: typeof args[0] === 'number', tear });
        if (to !== undefined && diskOf(path) !== diskOf(to)) throw systemError('EXDEV', name);
        const result = real(...args);
        if (name === 'open') state.paths.set(result, path);
        if (result instanceof fs.Stats) result.dev += diskOf(path);
        return result;
      } finally {
        state.depth = 0;
      }
    }, real);
  fs.realpathSync.native = wrap('realpath', fs.realpathSync.native);
  for (const name of [...READING, ...CHANGING]) fs[`${name}Sync`] = wrap(name, fs[`${name}Sync`]);
  syncBuiltinESMExports();
  return state;
}

/** A kill before any other call leaves the stores as a kill before the next of these would. */
export const isKillPoint = ({ name, changes, path }, home) =>
  changes && name !== 'fsync' && path.startsWith(home) && !path.includes('/.cache/');

export const systemError = (code, name) => Object.assign(new Error(`${code}: injected, ${name}`), { code });

/**
 * From now on `hook` sees each call before it is made, and may throw in its place; `call.tear()` first does half of a
 * write. The folders in `disks` behave as file systems of their own.
 */
export function intercept(hook, disks = []) {
  Object.assign(shared, { hook, disks, depth: 0 });
}

export async function intercepting(hook, disks, work) {
  intercept(hook, disks);
  try {
    return await work();
  } finally {
    intercept(undefined);
  }
}
