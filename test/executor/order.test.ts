// No test can cut the power. So the calls of each scenario are checked against the order that a power cut needs.
import { dirname } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RECORDS, STATE } from '../support/home.js';
import { dieWhen, isDeletion, isOutcome } from './hooks.js';
import { assertInvariant } from './oracle.js';
import { onRig } from './rig.js';
import { furnish, PRUNE, SCENARIOS } from './scenarios.js';

const isDraft = (path) => /\/\.sessionctl-[^/]+\.new/.test(path);
const isDoomed = (path) => /\/\.sessionctl-[^/]+\.old/.test(path);

/** A hook that lists the calls. Whether an `rmdir` worked is seen at the next call, since the folder may be made again. */
const listingIn = (calls, rig) => (call) => {
  const last = calls.at(-1);
  if (last?.name === 'rmdir') last.hasRemoved = !rig.exists(last.path);
  calls.push(call);
};

/** Each objection to the order of the calls. */
function disorderIn(calls, rig, { hasIntents = false } = {}) {
  const objections = [];
  const [unsyncedFiles, unsyncedFolders] = [new Set(), new Set()];
  let [written, durable] = ['', hasIntents ? '"intent"' : ''];
  const object = (isWrong, what) => isWrong && objections.push(what);
  for (const { name, path, to, data, changes, hasRemoved } of calls) {
    // The cache and the search index have checksums, and are made again.
    if (!changes || path.includes('/.cache/sessionctl') || /\/\.index(?:\/|$)/.test(path)) continue;
    if (path.includes('/audit/')) {
      const isVerdict = name === 'writeFile' && /"record":"(?:outcome|end)"/.test(data);
      object(isVerdict && unsyncedFolders.size > 0, `${data} before ${[...unsyncedFolders]} is synced`);
      if (name === 'writeFile') written += data;
      if (name === 'fsync') durable += written;
      continue;
    }
    if (name === 'fsync') for (const unsynced of [unsyncedFiles, unsyncedFolders]) unsynced.delete(path);
    if (name === 'fsync' || [STATE, RECORDS].some((own) => path.startsWith(rig.path(own)))) continue;
    object(!durable.includes('"intent"'), `${name} ${path} before the intent is synced`);
    if (name === 'writeFile') unsyncedFiles.add(path);
    if (to !== undefined && !isDraft(to)) {
      object(
        [...unsyncedFiles].some((file) => file.startsWith(path)),
        `${path} is placed before it is synced`,
      );
      for (const each of name === 'link' ? [to] : [path, to]) unsyncedFolders.add(dirname(each));
    }
    if (hasRemoved && unsyncedFolders.delete(path)) unsyncedFolders.add(dirname(path));
    if (isDeletion(name) && isDoomed(path)) {
      object(!durable.includes('"done"'), `${path} is deleted before its outcome is synced`);
      if (!isDoomed(dirname(path))) unsyncedFolders.add(dirname(path));
    }
    object(name === 'writeFile' && !isDraft(path), `${path} is written under its real name`);
  }
  return objections;
}

for (const [name, build] of Object.entries(SCENARIOS)) {
  test(
    `${name} writes in order, and leaves nothing behind`,
    onRig(async (rig) => {
      const { line, session, permanent, code: expected = 0 } = await build(rig);
      const [before, calls] = [rig.observe(), []];
      const { code, output } = await rig.call(line, listingIn(calls, rig));
      assert.is(code, expected, output);
      assert.equal(disorderIn(calls, rig), []);
      assertInvariant(before, rig.observe(), { permanent: (path) => permanent && path.includes(session.id) });
      const records = rig.records();
      assert.equal(records.at(-1), { record: 'end' });
      assert.equal([...new Set(records.flatMap(({ outcome }) => outcome ?? []))], ['done']);
      assert.not.match(JSON.stringify(records), /a note|prompt 1/);
    }),
  );
}

for (const [moment, isIt] of [
  ['before its outcome is written', isOutcome],
  ['before it deletes', ({ name, path }) => isDeletion(name) && isDoomed(path)],
]) {
  test(
    `so does the recovery of a run that died ${moment}`,
    onRig(async (rig) => {
      furnish(rig, [{ ...PRUNE, permanent: true }]);
      await rig.call('apply', dieWhen(isIt));
      const calls = [];
      await rig.recover(listingIn(calls, rig));
      const order = calls.filter(({ changes, path }) => changes && /\/audit\/|\/\.claude\//.test(path));
      const objections = disorderIn(order, rig, { hasIntents: true }).filter((it) => !it.includes('its outcome'));
      assert.equal(objections, []);
      const firstSync = order.findIndex(({ name, path }) => name === 'fsync' && path.includes('/audit/'));
      // An unlink that follows a link is the second half of a rename.
      assert.not(order.slice(0, firstSync).some(({ name }, at) => isDeletion(name) && order[at - 1]?.name !== 'link'));
      assert.ok(order.some(({ path }) => isDoomed(path)));
    }),
  );
}

test.run();
