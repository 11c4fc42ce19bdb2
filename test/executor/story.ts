// Rows that tell what is on the disk, what runs and what gets in between, and expect how it all ends.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { onBench } from './bench.js';
import { systemError } from './inject.js';

export const copy = (from, to, more) => ({ op: 'copy', from, to, ...more });
export const move = (from, to, more) => ({ op: 'move', from, to, ...more });
export const trash = (path, more) => ({ op: 'trash', path, ...more });
export const drop = (path, twin, more) => ({ op: 'drop', path, twin, ...more });
export const erase = (path, more) => ({ op: 'erase', path, ...more });
export const write = (path, text) => ({ op: 'write', path, text });
export const touch = (path) => ({ op: 'touch', path });
export const period = (from, to, more) => ({ op: 'period', path: 'p/settings.json', from, to, ...more });

export const DEATH = Symbol('this call and all after it fail');
export const always = (code) => ({ always: code });

/** A call as `NAME PATH [TO]`, or as `log RECORD`. */
function lineOf(bench, { name, path, to, data }) {
  const record = path.includes('/audit/') && /"record":"(\w+)"/.exec(data)?.[1];
  return record ? `log ${record}` : bench.shorten([name, path, to].join(' ').trim());
}

/**
 * `on` has patterns for calls, which are waited for in turn, and what happens just before each: files change, a
 * function runs, the call fails with a code, or a list of these.
 */
function meddler(bench, on) {
  const waiting = Object.entries(on);
  const lasting = [];
  let isDead = false;
  const meddle = (call) => {
    const fits = ([pattern]) => new RegExp(`^${pattern}$`).test(lineOf(bench, call));
    const [pattern, events = []] = lasting.find(fits) ?? (waiting[0] && fits(waiting[0]) ? waiting.shift() : []);
    for (const event of [events].flat()) {
      if (event === DEATH) isDead = true;
      else if (typeof event === 'string') return event;
      else if (typeof event === 'function') event(bench, call);
      else if (event.always) {
        lasting.push([pattern, event.always]);
        return event.always;
      } else bench.put(event);
    }
    return undefined;
  };
  const hook = (call) => {
    const code = isDead ? undefined : meddle(call);
    if (!isDead && code === undefined) return;
    if (call.name === 'close') call.tear();
    throw systemError(code ?? 'EIO', call.name);
  };
  return { hook, waiting, hasDied: () => isDead };
}

async function linesOfRun(bench, { before = {}, steps, actions, on = {}, ...action }) {
  if (typeof before === 'function') before(bench);
  else bench.put(before);
  const { hook, waiting, hasDied } = meddler(bench, on);
  const execution = await bench
    .run(bench.plan(actions ?? (steps ? [{ steps, ...action }] : [])), hook)
    .catch((error) => {
      if (!hasDied()) throw error;
    });
  const results = execution?.results.map(({ outcome, detail }) => (detail ? `${outcome}: ${detail}` : outcome));
  return [
    ...(hasDied() ? [] : [...execution.notices.map(({ kind, message }) => `! ${kind} | ${message}`), ...results]),
    ...waiting.map(([pattern]) => `no call to ${pattern}`),
  ];
}

/**
 * A run has `steps` or `actions`, `on`, and files that change `before` it. The story is itself the first run, on old
 * `files`. `then` is the next run or a list of them; by default one that only recovers.
 */
export function story(name, { files = {}, disks = [], then = {}, ...first }, expected) {
  const tidy = (text) => text.trim().replace(/^ +| +$/gm, '');
  test(
    name,
    onBench(async (bench) => {
      bench.disks = disks.map(bench.mkdir, bench);
      bench.put(files, 10);
      const lines = [];
      for (const run of [first, then].flat()) lines.push(...(await linesOfRun(bench, run)));
      assert.fixture(tidy(bench.shorten([...lines, ...bench.listing()].join('\n'))), tidy(expected));
    }),
  );
}
