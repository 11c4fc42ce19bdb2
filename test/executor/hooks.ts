// What a test can do between two of the product's file-system calls.
import { systemError } from './inject.js';

/** A hook that acts from the Nth call on. */
export const from = (at, act) => {
  let calls = 0;
  return (call) => void (calls++ >= at && act(call, calls - 1 === at));
};

export const failAt = (at, code) =>
  from(at, (call, isFirst) => {
    if (!isFirst) return;
    call.tear();
    throw systemError(code, call.name);
  });

/** For the disk, a process that is dead is one whose every call fails. */
export const dieAt = (at) =>
  from(at, (call, isFirst) => {
    if (isFirst || call.name === 'close') call.tear();
    throw systemError('EIO', call.name);
  });

/** Dies just before the first call of which `isIt` is true. */
export function dieWhen(isIt) {
  let isDead = false;
  return (call) => {
    if (!(isDead ||= isIt(call))) return;
    if (call.name === 'close') call.tear();
    throw systemError('EIO', call.name);
  };
}

/** Acts once, just before the first call of which `isIt` is true. */
export function when(isIt, act) {
  let hasActed = false;
  return (call) => {
    if (hasActed || !isIt(call)) return;
    hasActed = true;
    act(call);
  };
}

export const isDeletion = (name) => name === 'unlink' || name === 'rmdir';
export const isLogged = ({ changes, path }) => changes && path.includes('/audit');
const isEnd = ({ name, data }) => name === 'writeFile' && String(data).includes('"record":"end"');

/** Whether a call comes before a run is planned. A command may make several, each from a scan of its own. */
export function isPlanning(calls, at) {
  const written = calls.slice(0, at + 1).findLast((call) => isLogged(call) && call.name !== 'fsync');
  return !written || (isEnd(written) && calls.slice(at).some(isOutcome));
}

export const isOutcome = ({ name, data }) => name === 'writeFile' && String(data).includes('"record":"outcome"');

export const takesRoom = ({ name, changes }) =>
  changes && /open|File|mkdir|link|rename|fsync/.test(name) && name !== 'unlink';

export const fillAt = (at) =>
  from(at, (call) => {
    if (!takesRoom(call)) return;
    call.tear();
    throw systemError('ENOSPC', call.name);
  });
