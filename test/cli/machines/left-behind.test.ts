// A profile that is copied to another machine without its archive.
import { readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { POLICY, VAULT } from '../../support/home.js';
import { mirror, onTwoHosts } from './hosts.js';

const markersIn = (home) => readdirSync(home.path('.claude')).filter((name) => name.startsWith('.sessionctl.archive'));
const unwrapped = (text) => text.replace(/\s+/g, ' ');

function withSevenOfTenPacked(home) {
  const sessions = Array.from({ length: 10 }, () => home.session({ age: 50 }));
  home.ok('init');
  home.ok('apply');
  return sessions;
}

test(
  'init, apply and doctor say what stayed behind and where, until it has been imported',
  onTwoHosts((old, fresh) => {
    withSevenOfTenPacked(old);
    mirror(old, fresh, '.claude');
    const told = `7 of 10 sessions of default stayed behind, in the archive of the machine laptop (${old.path(VAULT)}).`;
    assert.match(unwrapped(fresh.ok('init')), told);
    mirror(old, fresh, POLICY);
    assert.match(unwrapped(fresh.exits(1, 'doctor').stdout), told);
    // This machine's own archive gets a marker beside the other's.
    for (const days of [0, 50]) assert.match(unwrapped(fresh.ok('apply', { days })), told);
    assert.is(markersIn(fresh).length, 2);

    fresh.ok(['import', old.path(VAULT)], { days: 50 });
    fresh.ok('doctor --only left-behind');
    assert.is(markersIn(fresh).length, 1);
    old.ok('doctor --only left-behind');
  }),
);

test(
  'the marker follows the archive, and a home that is copied whole lacks nothing',
  onTwoHosts((old, fresh) => {
    const sessions = withSevenOfTenPacked(old);
    const [marker] = markersIn(old);
    old.ok('apply');
    assert.equal(markersIn(old), [marker]);
    for (const folder of ['.claude', '.config', '.local', 'code']) mirror(old, fresh, folder);
    assert.not.match(fresh.ok('apply'), 'behind');

    const { id } = sessions.find(({ path }) => !old.exists(path));
    old.ok(`clear ${id} --permanent --yes`);
    assert.not.match(old.read(`.claude/${markersIn(old)[0]}`), id);
    old.ok('restore --archived');
    assert.equal(markersIn(old), []);
  }),
);

test.run();
