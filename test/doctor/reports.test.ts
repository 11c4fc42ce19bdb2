// Flags, the policy's doctor section, and each format as a third party reads it.
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Ajv } from 'ajv';
import { parse as parseJunit } from 'junit2json';
import parsePrometheus from 'parse-prometheus-text-format';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { stringify } from 'yaml';
import { CHECK_IDS } from '../../src/doctor/examine.js';
import { KINDS } from '../../src/inventory/secrets/kinds.js';
import { DOCTOR_FORMATS } from '../../src/report/doctor/index.js';
import { inHome, ROOT } from '../support/home.js';
import { TOKEN } from './fakes.js';
import { finds, PRUNE, RETAIN } from './support.js';

const require = createRequire(import.meta.url);
const FORMATS = Object.keys(DOCTOR_FORMATS);

const MARKUP = '<b>&"]]> | \\[a\\](x) [b](y) {0} 100%0A,`c`';
const FOLDER = `code/${MARKUP}\n::error::x\x1b[31m\u202E\uFFFF`;
const HOSTILE = `--policy ci/a,b:c#d%.yaml doctor --only settings,unused-rule,orphans,vanished`;

/** An error in a file with a hostile name, a note about a rule with one, and two checks that pass. */
function hostile(home) {
  home.session({ project: FOLDER });
  home.write('ci/a,b:c#d%.yaml', stringify({ rules: [{ ...RETAIN, name: MARKUP, match: { project: '~/typo' } }] }));
  return home.write(`${FOLDER}/.claude/settings.json`, '{"cleanupPeriodDays": 7}');
}

const report = (home, format, options) => home.exits(1, `${HOSTILE} --format ${format}`, options).stdout;

function assertValid(schema, value, options) {
  const ajv = new Ajv({ strict: false, ...options });
  assert.ok(ajv.validate(schema, value), ajv.errorsText());
}

test(
  'json follows its schema, and keeps names exactly',
  inHome((home) => {
    const file = hostile(home);
    const output = JSON.parse(report(home, 'json'));
    assertValid(require('../../schemas/doctor.schema.json'), output);
    assert.equal([output.passed, output.findings[0].file], [false, file]);
    assert.ok(output.findings[1].message.includes(MARKUP));
  }),
);

test(
  'a report says where and when it was made, and a check that had no store to look at is skipped, not passed',
  inHome(async (home) => {
    const skippedInJunit = async () => {
      const [{ testcase, skipped }] = (await parseJunit(home.ok('doctor --only orphans,last-run --format junit')))
        .testsuite;
      return [skipped, testcase.filter((it) => it.skipped).map(({ name }) => name)];
    };
    const { host, version, time, skipped } = home.json('doctor --only orphans,last-run');
    assert.equal([host, version, skipped], [hostname(), require('../../package.json').version, ['orphans']]);
    assert.ok(Date.parse(time) >= home.now);
    assert.equal(await skippedInJunit(), [1, ['orphans']]);
    home.session();
    assert.equal(await skippedInJunit(), [0, []]);
  }),
);

test(
  'sarif follows the official schema, with files from the checkout and no link in a message',
  inHome((home) => {
    const file = hostile(home);
    // The schema is of draft 4, which spells "$id" without the sign.
    const { id, $schema, ...schema } = require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
    assert.match(`${id} ${$schema}`, 'sarif');
    const uri = /^(?:[\w.~!$&'()*+,;=:@/-]|%[0-9A-F]{2})*$/;
    const formats = { uri, 'uri-reference': uri, 'date-time': true } as const;
    const log = JSON.parse(report(home, 'sarif'));
    assertValid(schema, log, { formats, unicodeRegExp: false });
    const [{ results, tool }] = log.runs;
    assert.equal(
      results.map(({ ruleId, ruleIndex, level }) => [ruleId, tool.driver.rules[ruleIndex].id, level]),
      [
        ['settings', 'settings', 'error'],
        ['unused-rule', 'unused-rule', 'note'],
      ],
    );
    assert.equal(results[1].locations[0].physicalLocation, {
      artifactLocation: { uri: 'ci/a%2Cb%3Ac%23d%25.yaml' },
      region: { startLine: 2 },
    });
    assert.not.match(results[1].message.text.replace(/\\.|\{\{|\}\}/g, ''), /[[\]{}]/);

    const outside = JSON.parse(home.exits(1, 'doctor --only settings --format sarif', { cwd: 'ci' }).stdout);
    assertValid(schema, outside, { formats, unicodeRegExp: false });
    assert.is(fileURLToPath(outside.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri), file);
  }),
);

test(
  'sarif gives every result a location, also without a policy',
  inHome((home) => {
    home.session({ orphan: true });
    const [{ results }] = JSON.parse(home.ok('doctor --only orphans --format sarif')).runs;
    assert.equal(
      results.map(({ locations }) => locations.map(({ physicalLocation }) => physicalLocation.artifactLocation.uri)),
      [['.config/sessionctl/policies.yaml']],
    );
  }),
);

test(
  'junit has a case for each check, which fails from failOn up',
  inHome(async (home) => {
    hostile(home);
    const { tests, failures, testsuite } = await parseJunit(report(home, 'junit'));
    assert.equal([tests, failures], [4, 1]);
    const cases = Object.fromEntries(testsuite[0].testcase.map((it) => [it.name, it]));
    assert.ok(cases.settings.failure[0].message.includes(MARKUP));
    assert.ok(cases['unused-rule']['system-out'][0].includes(MARKUP));
    assert.not(cases.vanished.failure);
    assert.is((await parseJunit(report(home, 'junit --fail-on info'))).failures, 2);
  }),
);

test(
  'prometheus has a series for each check and level, zeros too',
  inHome((home) => {
    hostile(home);
    const [counts, passed, time] = parsePrometheus(report(home, 'prometheus'));
    assert.equal([counts.name, counts.type, counts.metrics.length], ['sessionctl_doctor_findings', 'GAUGE', 12]);
    assert.equal(
      counts.metrics.filter(({ value }) => value !== '0'),
      [
        { value: '1', labels: { check: 'settings', level: 'error' } },
        { value: '1', labels: { check: 'unused-rule', level: 'info' } },
      ],
    );
    assert.is(passed.metrics[0].value, '0');
    assert.ok(Number(time.metrics[0].value) >= Math.floor(home.now / 1000));
  }),
);

test(
  'a name starts no workflow command, table cell, link or escape sequence',
  inHome((home) => {
    hostile(home);
    const commands = report(home, 'github').trimEnd().split('\n');
    assert.equal(
      commands.map((line) => /^::(\w+) file=[^,:]+,line=\d+,title=[\w-]+::/.exec(line)?.[1]),
      ['error', 'notice', undefined],
    );
    assert.match(commands[1], 'file=ci/a%2Cb%3Ac#d%25.yaml,');
    assert.match(commands[1], '100%250A');

    const rows = report(home, 'markdown')
      .split('\n')
      .filter((line) => line.startsWith('|'));
    assert.equal(
      rows.map((row) => row.split('|').length),
      [7, 7, 7, 7],
    );
    assert.not.match(rows.join(), /[<>[\]`\\]/);
    for (const format of FORMATS)
      assert.not.match(report(home, format).replaceAll('\n', ''), /[\p{Cc}\u202E]/u, format);
  }),
);

test(
  'no format holds conversation text, whatever is wrong',
  inHome((home) => {
    const talk = { prompts: ['hush prompt', TOKEN], name: 'hush name', branch: 'hush-branch', age: 60 };
    const [gone, parted, torn] = [
      home.session(talk),
      home.session(talk),
      home.session({ ...talk, project: 'code/old', orphan: true }),
    ];
    home.policy([
      { ...RETAIN, match: { title: 'h*' } },
      { ...PRUNE, permanent: true },
    ]);
    home.ok('apply');
    home.remove(gone.path);
    home.session({ ...talk, id: parted.id, profile: 'work', prompts: ['hush other'] });
    home.write(torn.path, `${home.read(torn.path)}hush torn`, 60);
    home.session({ turns: 0, records: [{ type: 'hush-a' }, { type: 'hush-b' }] });
    const all = `doctor --only ${CHECK_IDS.join(',')}`;
    const checks = home.json(all, { code: 1 }).findings.map(({ check }) => check);
    for (const check of [
      'vanished',
      'diverged-copies',
      'damaged-transcripts',
      'unknown-layout',
      'orphans',
      'secrets',
      'blocked-deletion',
    ])
      assert.ok(checks.includes(check), check);
    for (const format of FORMATS)
      assert.not.match(home.exits(1, `${all} --format ${format}`).output, new RegExp(`hush|${TOKEN.slice(4)}`), format);
  }),
);

test(
  '--only and --fail-on',
  inHome((home) => {
    home.session({ orphan: true });
    for (const [level, code] of [
      ['info', 1],
      ['warn', 0],
      ['never', 0],
    ])
      home.exits(code, `doctor --only orphans --fail-on ${level}`);
    home.exits(0, 'doctor');
    home.exits(1, 'doctor --fail-on warn');
    assert.equal(home.json('doctor --only traces,orphans --only offline').checks, ['offline', 'orphans', 'traces']);
    assert.match(home.exits(2, 'doctor --only orphan').stderr, '"orphans"');
    for (const flags of ['--fail-on loud', '--format xml', '--json --format sarif', '--output='])
      home.exits(2, `doctor ${flags}`);
  }),
);

test(
  "the policy's doctor section sets levels and failOn, and flags outrank it",
  inHome((home) => {
    home.session({ orphan: true });
    const doctor = (section) => home.policy({ rules: [], doctor: section });
    doctor({ checks: { orphans: 'error' } });
    home.exits(1, 'doctor');
    home.exits(0, 'doctor --fail-on never');
    doctor({ failOn: 'info' });
    home.exits(1, 'doctor');
    doctor({ checks: { orphans: 'off' } });
    assert.not(home.json('doctor').checks.includes('orphans'));
    finds(home, 'orphans', 'info', 'is gone');
    doctor({ checks: { orphan: 'off' } });
    assert.match(home.exits(2, 'doctor').stderr, 'orphans');
  }),
);

test(
  '--output makes a private file, keeps the mode and the link of an old one, and says why it cannot write',
  inHome((home) => {
    home.session({ orphan: true });
    const { stdout, stderr } = home.exits(1, 'doctor --only orphans --fail-on info -o out/report.txt', {
      env: { FORCE_COLOR: '1' },
    });
    assert.equal([stdout, stderr], ['', '1 check: 0 errors, 0 warnings, 1 note.\n']);
    assert.match(home.read('out/report.txt'), /^info orphans\n/);
    const mode = () => statSync(home.path('out/report.txt')).mode & 0o777;
    assert.is(mode(), 0o600);

    chmodSync(home.path('out/report.txt'), 0o666);
    home.symlink('out/report.txt', 'link');
    home.ok('doctor --json -o link');
    assert.equal(
      [JSON.parse(home.read('out/report.txt')).passed, mode(), readdirSync(home.path('out'))],
      [true, 0o666, ['report.txt']],
    );
    assert.match(home.exits(2, 'doctor -o out').stderr, 'cannot be written: it is a folder');
    assert.match(home.exits(2, 'doctor -o link/below').stderr, 'cannot be written');
  }),
);

test('the manual has an entry for each check, format and kind of credential', () => {
  const manual = readFileSync(`${ROOT}/docs/doctor.md`, 'utf8');
  assert.equal(
    [...manual.matchAll(/^### `(.+)`$/gm)].map(([, id]) => id),
    CHECK_IDS,
  );
  for (const format of FORMATS) assert.match(manual, `| \`${format}\``);
  for (const { name } of KINDS) assert.ok(manual.replace(/\s+/g, ' ').includes(name), name);
});

test.run();
