import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { UserError } from '../../src/model/errors.js';
import { nextRun } from '../../src/policy/cron.js';
import { loadPolicy } from '../../src/policy/load.js';
import { parseMoment } from '../../src/policy/moments.js';
import { parseDuration, parsePruneLimit, parseSize } from '../../src/policy/quantities.js';
import { inHome, ROOT } from '../support/home.js';
import { DAY } from '../support/transcripts.js';

const EXAMPLE = readFileSync(`${ROOT}/policies.example.yaml`, 'utf8');

/** The policy without what depends on the layout of its text. */
const meaningOf = (home, text) =>
  JSON.stringify(loadPolicy(home.policy(text), { home: home.dir }), (key, value) =>
    key === 'at' || key === 'hash' ? undefined : value,
  );

for (const [how, respell] of [
  ['a byte order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['lone CRs', (text) => text.replaceAll('\n', '\r')],
  ['blank lines and trailing spaces', (text) => `\n\n${text.replaceAll('\n', '  \n\n')}`],
  ['a document marker and no last newline', (text) => `---\n${text.trimEnd()}`],
  [
    'units spelled out',
    (text) => text.replaceAll('30d', '30 Days').replace('1y', '1 YEAR').replace('5GB', '5 gb').replace('50%', '50 %'),
  ],
  [
    'keywords in capitals',
    (text) =>
      text
        .replaceAll(': retain', ': Retain')
        .replace(': copy', ': COPY')
        .replace(': project', ': Project')
        .replace('"off"', 'Off'),
  ],
  ['a trailing slash', (text) => text.replace('~/work/acme }', '~/work/acme/ }')],
  [
    'anchors and merge keys',
    (text) =>
      text
        .replace('- name: client-work\n', '- &keep\n    name: client-work\n')
        .replace('named-for-a-year\n    action: retain', 'named-for-a-year\n    <<: *keep'),
  ],
]) {
  test(
    `a policy with ${how} means the same`,
    inHome((home) => {
      assert.is.not(respell(EXAMPLE), EXAMPLE);
      assert.is(meaningOf(home, respell(EXAMPLE)), meaningOf(home, EXAMPLE));
    }),
  );
}

test('durations, sizes and limits have their stated values', () => {
  assert.equal(['90min', '1.5 h', '2w', '6mo', '1y'].map(parseDuration), [
    5_400_000,
    5_400_000,
    14 * DAY,
    180 * DAY,
    365 * DAY,
  ]);
  assert.equal(['1KB', '1kib', '2.5 MB', '1GiB'].map(parseSize), [1000, 1024, 2_500_000, 2 ** 30]);
  assert.equal(['12.5%', 200, 0].map(parsePruneLimit), [{ share: 0.125 }, { count: 200 }, { count: 0 }]);
});

test('a date means a whole local day, and an impossible one is refused', () => {
  assert.is(parseMoment('2027-03-31', 0, 'start', 1), new Date(2027, 2, 31).getTime());
  assert.is(parseMoment('2027-03-31', 0, 'end', 1), new Date(2027, 3, 1).getTime() - 1);
  assert.equal([parseMoment('+90d', 5, 'end', -1), parseMoment('7d', 5, 'end', -1)], [5 + 90 * DAY, 5 - 7 * DAY]);
  for (const text of ['2027-02-30', '31/03/2027', 'tomorrow', '2027-3-1'])
    assert.throws(() => parseMoment(text, 0, 'end', 1), /is not a time/);
});

test('any text gives a positive whole number or a message', () => {
  const pieces = fc.constantFrom(
    ...'0 1 9 . , - + e d m mo min y kb GiB b % ∞ constructor 99999999999999999999'.split(' '),
    ' ',
    '\n',
  );
  fc.assert(
    fc.property(
      fc.oneof(fc.string(), fc.string({ unit: pieces, maxLength: 5 })),
      fc.constantFrom(parseDuration, parseSize),
      (text, parse) => {
        try {
          return Number.isSafeInteger(parse(text)) && parse(text) > 0;
        } catch (error) {
          return error instanceof UserError;
        }
      },
    ),
    { seed: 7, numRuns: 20_000 },
  );
});

test(
  'includes join their rules, and `when` picks those for this machine',
  inHome((home) => {
    const [kept, pruned] = [home.session({ age: 50, name: 'Mine' }), home.session({ age: 50 })];
    home.write(
      'dotfiles/main.yaml',
      'include: [shared/rules.yaml, { path: local.yaml, optional: true }, { path: none.yaml, optional: true }]\n',
    );
    home.write(
      'dotfiles/shared/rules.yaml',
      'rules:\n- { name: old, action: prune, match: { olderThan: 30d } }\n- { name: elsewhere, action: retain, when: { host: no-such-host } }\n',
    );
    home.write(
      '.config/sessionctl/local.yaml',
      'rules: [{ name: named, action: retain, match: { named: true }, when: { host: "*", os: [linux, macos] } }]\n',
    );
    home.symlink('dotfiles/main.yaml', '.config/sessionctl/policies.yaml');
    assert.equal(home.verdicts([kept, pruned]), ['retain', 'prune']);
  }),
);

test(
  'square brackets in a title are plain text',
  inHome((home) => {
    const names = ['[TMP] try', 'Plan the migration', '[do-not-keep] notes'];
    const sessions = names.map((name) => home.session({ name }));
    for (const [title, verdicts] of [
      ['[tmp]*', ['prune', 'keep', 'keep']],
      ['\\[tmp\\]*', ['prune', 'keep', 'keep']],
      ['[do-not-keep]*', ['keep', 'keep', 'prune']],
    ]) {
      home.policy([{ name: 'tagged', action: 'prune', match: { title } }]);
      assert.equal(home.verdicts(sessions), verdicts, title);
    }
  }),
);

test(
  'a retain rule for a host with its domain holds on another network too',
  inHome((home) => {
    const session = { age: '50d' };
    home.policy({
      rules: [
        { name: 'keep', action: 'retain', when: { host: ['laptop.local', '*.corp'] } },
        { name: 'old', action: 'prune', match: { olderThan: '30d' }, when: { host: 'desk.local' } },
      ],
      tests: [
        { name: 'elsewhere', host: 'laptop.lan', session, expect: 'retain' },
        { name: 'no domain', host: 'laptop', session, expect: 'retain' },
        { name: 'no removal', host: 'desk.lan', session, expect: 'keep' },
      ],
    });
    home.ok('test');
  }),
);

test(
  'a schedule may name the last day of a month, and a report a file beside the policy',
  inHome((home) => {
    const text = 'schedule: 0 3 L JUL *\ndoctor: { schedule: H 3 * * thu, output: out/doctor.txt }\n';
    const { schedule, doctor } = loadPolicy(home.policy(text), { home: home.dir });
    assert.is(nextRun({ ...schedule, timezone: 'UTC' }, Date.UTC(2031, 0)), Date.UTC(2031, 6, 31, 3));
    assert.is(doctor.report.output, home.path('.config/sessionctl/out/doctor.txt'));
  }),
);

test(
  'a wrong keyword is one error, with all that it could be',
  inHome((home) => {
    home.policy('doctor: { failOn: loud }\n');
    assert.equal(
      home.json('validate', { code: 2 }).errors.map(({ message }) => message),
      ['"failOn" cannot be loud: use one of: info, warn, error, never'],
    );
  }),
);

test.run();
