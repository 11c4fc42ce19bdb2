import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { answerTo, conditionsOf, describeMatch } from '../../src/rules/selectors.js';
import { worldOf } from '../../src/rules/world.js';
import { LOCKED } from '../support/planning/disk.js';
import { ago, DAY, idOf, planInputFor } from '../support/planning/scene.js';

/** The one condition of `match`, and the first session in its world. `scene.unsafe` are positions among the sessions. */
function ask(match, session, { others = [], unsafe = [], ...scene } = {}) {
  const input = planInputFor({ rules: { r: { action: 'retain', match } }, sessions: [session, ...others], ...scene });
  const { sessions } = input.inventory;
  const world = worldOf(input, sessions, new Set(unsafe.map((at) => sessions[at].key)));
  const [selector] = input.policy.rules[0].match;
  return { selector, condition: conditionsOf(selector)[0], session: sessions[0], world };
}

const UNKNOWN = undefined;
const gone = (days) => ({ directory: 'deleted', missingSince: ago(days) });
const copy = (more) => ({ others: [{ profile: 'backup', ...more }] });
const side = { files: { 'file-history/ID/v1': 'xy' } };
const inBackup = { backedUpIn: 'backup' };

const ANSWERS = [
  [{ olderThan: '30d' }, { age: 30.01 }, true],
  [{ olderThan: '30d' }, { age: 30, mtime: 90 }, false],
  [{ newerThan: '30d' }, { age: 30 }, true],
  [{ newerThan: '30d' }, { age: 30.01, mtime: 1 }, false],

  [{ id: ['b', 'aaaa'] }, {}, true],
  [{ id: '00' }, {}, false],
  [{ profile: ['work', 'default'] }, {}, true],
  [{ profile: 'work' }, {}, false],
  [{ profile: 'alias' }, {}, true, { profiles: { alias: { primary: 'default' } } }],

  [{ project: '/app' }, {}, true],
  [{ project: ['/other', '/app'] }, { project: '/app/sub' }, true],
  [{ project: '/app' }, { project: '/apple' }, false],
  [{ project: '/app' }, { project: undefined }, UNKNOWN],
  [{ project: '/App' }, {}, UNKNOWN],
  [{ project: ['/App', '/other'] }, {}, UNKNOWN],
  [{ project: '/app' }, { project: '/APP', cwd: '/link' }, UNKNOWN],
  [{ project: '/a*' }, {}, true],
  [{ project: '/a*' }, { project: '/app/.hidden/deep' }, true],
  [{ project: '/a*' }, { project: '/bin' }, false],
  [{ project: '/A*' }, {}, UNKNOWN],
  [{ project: '/A*/*' }, { project: '/app/x' }, UNKNOWN],
  [{ project: '**/sub' }, { project: '/app/sub' }, true],
  [{ project: '/app (old)/*' }, { project: '/app (old)/x' }, true],
  [{ project: '/[ab]' }, { project: '/[ab]/x' }, true],
  [{ project: '/link' }, {}, true, { links: { '/link': '/app' } }],
  [{ project: '/link/s*' }, { project: '/app/sub' }, true, { links: { '/link': '/app' } }],
  [{ project: '/link/s*' }, { project: '/a{b,c}/sub' }, true, { links: { '/link': '/a{b,c}' } }],
  [{ project: '/link/s*' }, { project: '/ab/sub' }, false, { links: { '/link': '/a{b,c}' } }],
  [{ project: '/old' }, { formerProjects: ['/old'] }, UNKNOWN],
  [{ project: '/app' }, { formerProjects: ['/old'] }, UNKNOWN],
  [{ project: ['/app', '/old'] }, { formerProjects: ['/old'] }, true],
  [{ project: '/other' }, { formerProjects: ['/old'] }, false],
  [{ project: '/app/.claude/worktrees/x' }, { otherPaths: ['/app/.claude/worktrees/x'] }, UNKNOWN],

  [{ orphaned: true }, gone(1), true],
  [{ orphaned: true }, {}, false],
  [{ orphaned: false }, {}, true],
  [{ orphaned: false }, gone(1), false],
  ...['unreachable', 'foreign', 'unknown'].flatMap((directory) =>
    [{ orphaned: true }, { orphaned: false }, { missingFor: '1d' }].map((match) => [match, { directory }, UNKNOWN]),
  ),
  [{ missingFor: '7d' }, gone(7.01), true],
  [{ missingFor: '7d' }, gone(7), false],
  [{ missingFor: '7d' }, { directory: 'deleted' }, false],
  [{ missingFor: '7d' }, { missingSince: ago(9) }, false],

  [{ named: true }, { named: true }, true],
  [{ named: true }, {}, false],
  [{ named: false }, {}, true],
  [{ title: ['x', 'a TI*'] }, {}, true],
  [{ title: 'title' }, {}, false],
  [{ title: '*' }, { title: undefined }, UNKNOWN],
  [{ title: 'fix*' }, { title: 'fix src/../.env' }, true],
  [{ title: '*' }, { title: '..' }, true],
  [{ title: 'ab' }, { title: 'a/b' }, false],
  [{ title: 'caf\u00e9*' }, { title: 'cafe\u0301 notes' }, true],
  [{ title: '(a|b)*' }, { title: '(a|b) c' }, true],
  [{ title: '(a|b)*' }, { title: 'a c' }, false],
  [{ title: 'x{a,b}' }, { title: 'x{a,b}' }, true],
  [{ title: '(x){a,b}' }, { title: '(x){a,b}' }, true],
  [{ title: '[tmp]*' }, { title: 'testing' }, false],
  [{ title: '[tmp]*' }, { title: '[TMP] x' }, true],
  [{ title: '\\[tmp\\]*' }, { title: '[tmp] x' }, true],
  [{ branch: '[lm]ain' }, {}, true],
  [{ project: '/app/**' }, {}, true],
  [{ project: '/**' }, {}, true],
  [{ project: '/app/**/lib' }, { project: '/app/x/lib' }, true],
  [{ project: '/app/**/lib' }, { project: '/app/x' }, false],
  [{ project: '/app/*' }, {}, UNKNOWN],
  [{ project: '/APP/*' }, {}, UNKNOWN],
  [{ project: '/app/*' }, { project: '/other' }, false],
  [{ project: '/app?x' }, {}, false],
  [{ project: '/*/x/*y' }, { project: '/app/x' }, false],
  [{ project: '/link' }, { otherPaths: ['/link'] }, UNKNOWN],
  [{ title: 'a?c' }, { title: 'a\\c' }, true],
  [{ branch: 'fix/*' }, { branch: 'fix/a/b' }, true],
  [{ branch: 'MAIN' }, {}, false],
  [{ branch: '*' }, { branch: undefined }, UNKNOWN],
  [{ origin: ['ide', 'cli'] }, {}, true],
  [{ origin: 'headless' }, {}, false],
  [{ origin: 'cli' }, { origin: undefined }, UNKNOWN],

  ...[1, 2, 3, 4].map((turns) => [{ turns: { min: 2, max: 3 } }, { turns }, turns === 2 || turns === 3]),
  [{ turns: { max: 0 } }, { turns: 0 }, true],
  [{ size: { min: '1KB' } }, { text: 'a'.repeat(998), ...side }, true],
  [{ size: { min: '1KB' } }, { text: 'a'.repeat(997), ...side }, false],
  [{ size: { max: '1KB' } }, { files: { 'SIDE/x': LOCKED } }, UNKNOWN],
  [{ archived: true }, { standing: 'archived' }, true],
  [{ archived: true }, { standing: 'vanished' }, false],
  [{ archived: false }, {}, true],
  [{ containsSecret: true }, {}, true, { secrets: { a: ['aws'] } }],
  [{ containsSecret: true }, {}, false, { secrets: { a: [] } }],
  [{ containsSecret: false }, {}, true, { secrets: { a: [] } }],
  [{ containsSecret: false }, {}, UNKNOWN],

  [{ backedUpIn: ['other', 'backup'] }, side, true, copy(side)],
  [inBackup, {}, true, copy({ text: 'abc' })],
  [inBackup, {}, false, copy({ text: 'a' })],
  [inBackup, {}, false, copy({ text: 'axyz' })],
  [inBackup, {}, false, copy({ id: 'b' })],
  [inBackup, {}, false, copy({ profile: 'work' })],
  [inBackup, side, false, copy({})],
  [inBackup, side, false, copy({ files: { 'file-history/ID/v1': 'x' } })],
  [inBackup, { safe: side }, false, copy({})],
  [inBackup, { standing: 'archived', files: { 'versions/ID.1.jsonl': 'x', 'borrowed/ID.x': 'x' } }, true, copy({})],
  [inBackup, { standing: 'vanished', stub: 'x' }, false, copy({})],
  [inBackup, {}, false, copy({ standing: 'vanished' })],
  [inBackup, {}, false, copy({ behindLink: true })],
  [{ backedUpIn: 'default' }, {}, false],
  [inBackup, {}, UNKNOWN, { ...copy({}), unsafe: [1] }],
  [inBackup, {}, true, { others: [{ profile: 'backup' }, { profile: 'backup', folder: 'x' }], unsafe: [1] }],
  [inBackup, { files: { 'SIDE/x': LOCKED } }, UNKNOWN, copy({})],
  [inBackup, { standing: 'archived', files: { 'borrowed/ID.x': LOCKED } }, UNKNOWN, copy({})],
  [inBackup, {}, UNKNOWN, { profiles: { backup: { availability: 'offline' } } }],
  [inBackup, {}, UNKNOWN, { profiles: { backup: { blindSpots: ['/backup/projects/x'] } } }],
  [inBackup, {}, false, { profiles: { work: { availability: 'offline' } } }],

  ...[
    { olderThan: '1d' },
    { newerThan: '1y' },
    { project: '/app' },
    { orphaned: false },
    { missingFor: '1d' },
    { named: false },
    { title: '*' },
    { branch: '*' },
    { origin: 'cli' },
    { turns: { min: 1 } },
  ].map((match) => [match, { unreadable: 'EIO' }, UNKNOWN]),
  [{ profile: 'default' }, { unreadable: 'EIO' }, true],
];

ANSWERS.forEach(([match, description, expected, scene], row) => {
  test(`row ${row + 1}: ${JSON.stringify(match)} is ${expected ?? 'unknown'}`, () => {
    const { condition, session, world } = ask(match, description, scene);
    assert.is(answerTo(condition, session, world), expected);
  });
});

/** What a reason, which is logged, says; and the session's own value, which only `explain` shows. */
const WORDS = [
  [{ olderThan: '30d' }, {}, 'older than 30d (40d)', '40d'],
  [{ newerThan: '1y' }, {}, 'newer than 1y (40d)', '40d'],
  [{ id: ['a', 'b', 'c'] }, {}, 'id a or b or c', idOf('a')],
  [{ id: ['a', 'b', 'c', 'd'] }, {}, 'one of 4 ids', idOf('a')],
  [{ profile: ['default', 'work'] }, {}, 'in the profile default or work', 'default'],
  [{ project: '/a*' }, {}, 'in /a*', '/app'],
  [{ project: '/app' }, { project: undefined }, 'in /app (unknown, which protects)', 'no folder recorded'],
  [{ orphaned: true }, gone(1), 'orphaned', 'its folder was deleted'],
  [{ orphaned: false }, {}, 'not orphaned', 'its folder exists'],
  [
    { orphaned: true },
    { directory: 'unreachable' },
    'orphaned (unknown, which protects)',
    'its folder cannot be reached',
  ],
  [
    { orphaned: true },
    { directory: 'foreign' },
    'orphaned (unknown, which protects)',
    'its folder is on another machine',
  ],
  [{ missingFor: '7d' }, gone(9), 'folder missing for 7d (9d)', '9d'],
  [
    { missingFor: '7d' },
    { directory: 'unknown', project: undefined },
    'folder missing for 7d (unknown, which protects)',
    'no folder recorded',
  ],
  [{ named: true }, { named: true }, 'named', 'it has a name'],
  [{ named: false }, {}, 'not named', 'it has no name'],
  [{ title: 'A title' }, {}, 'its title matches', 'A title'],
  [{ title: '*' }, { title: undefined }, 'its title matches (unknown, which protects)', 'no title'],
  [{ branch: 'm*' }, {}, 'on the branch m*', 'main'],
  [{ branch: 'm*' }, { branch: undefined }, 'on the branch m* (unknown, which protects)', 'no branch recorded'],
  [{ origin: ['cli', 'ide'] }, {}, 'origin cli or ide', 'cli'],
  [{ origin: 'cli' }, { origin: undefined }, 'origin cli (unknown, which protects)', 'no origin recorded'],
  [{ turns: { min: 1, max: 3 } }, {}, 'at least 1 turn and at most 3 turns (1)', '1'],
  [{ turns: { min: 1 } }, {}, 'at least 1 turn (1)', '1'],
  [{ size: { max: '2MB' } }, {}, 'at most 2 MB (2 B)', '2 B'],
  [{ archived: true }, { standing: 'archived' }, 'archived', 'it is in the archive'],
  [{ archived: false }, {}, 'not archived', 'it is not in the archive'],
  [{ containsSecret: true }, {}, 'holds a secret', 'aws, npm', { secrets: { a: ['aws', 'npm'] } }],
  [{ containsSecret: false }, {}, 'holds no secret', 'none found', { secrets: { a: [] } }],
  [{ containsSecret: true }, {}, 'holds a secret (unknown, which protects)', 'not all of it could be searched'],
  [inBackup, {}, 'backed up in backup', 'whole in backup and b', { others: [{ profile: 'backup' }, { profile: 'b' }] }],
  [inBackup, {}, 'backed up in backup', 'no other profile keeps all of it', { ...copy({}), unsafe: [1] }],
];

for (const [match, description, reason, actual, scene] of WORDS) {
  test(`in words: ${reason}; ${actual}`, () => {
    const { selector, condition, session, world } = ask(match, description, scene);
    assert.equal(describeMatch(selector, session, world), [reason]);
    assert.is(condition.matcher.actual(session, world), actual);
  });
}

test('a matcher that waits knows when its answer turns', () => {
  const turnOf = (match, description) => {
    const { condition, session } = ask(match, description);
    return condition.matcher.turnsAt(condition.wanted, session);
  };
  assert.is(turnOf({ olderThan: '50d' }, {}), ago(40) + 50 * DAY);
  assert.is(turnOf({ missingFor: '7d' }, gone(2)), ago(2) + 7 * DAY);
  assert.is(turnOf({ missingFor: '7d' }, {}), undefined);
});

test.run();
