// What an earlier release stored is opened, and what a later one stored is left alone.
import { appendFileSync, readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Home, ROOT, STATE, TRASH, VAULT } from '../support/home.js';
import { DAY, uuidOf } from '../support/transcripts.js';
import { fixtureOf, MADE_AT, NEUTRAL_HOME, relocated } from './fixture.js';
import { assertInvariant } from './oracle.js';
import { onRig } from './rig.js';
import { atClock, furnish, PACK, PRUNE } from './scenarios.js';

const [pruned, archived, vanished, copied, restored, halfPruned] = [0, 1, 2, 3, 4, 5].map(uuidOf);

/** The fixture's home, on the day after it was made. */
const inFixture = (body, format = 1) =>
  onRig((rig) => {
    rig.now = MADE_AT;
    const files = relocated(
      new Home(`${ROOT}/${fixtureOf(format)}`.replace('//', '/')).snapshot('.'),
      NEUTRAL_HOME,
      rig.dir,
    );
    for (const [path, text] of Object.entries(files)) rig.write(path, Buffer.from(text, 'latin1'), 12);
    for (const text of Object.values(files).filter((it) => it.startsWith('{"parentUuid"')))
      rig.ledger.enter(text, 'transcript');
    rig.ledger.enter('a large output\n', 'side file');
    return atClock((MADE_AT - Date.now()) / DAY + 1, () => body(rig));
  });

const idsIn = (rig, root) =>
  Object.keys(rig.snapshot(`${root}/projects`))
    .flatMap((path) => /([^/]+)\.jsonl$/.exec(path)?.[1] ?? [])
    .sort();

test(
  'format 1: the trash, the archive and a safety copy are restored',
  inFixture(async (rig) => {
    const trashed = JSON.parse((await rig.must('trash list --json')).output).map(({ session }) => session);
    assert.equal(trashed, [pruned, halfPruned]);
    const before = rig.observe();
    assert.match((await rig.must(`restore ${pruned} ${archived} --vanished`)).output, 'Run 3 was cut short');
    assertInvariant(before, rig.observe());
    assert.equal(idsIn(rig, '.claude'), [pruned, archived, vanished, copied, restored, halfPruned].sort());
  }),
);

test(
  'format 1: an old run is undone',
  inFixture(async (rig) => {
    await rig.must('undo 2');
    await rig.call('undo 1');
    assert.equal(idsIn(rig, '.claude'), [pruned, archived, copied, halfPruned].sort());
    assert.equal(idsIn(rig, '.claude-profiles/backup'), []);
    assert.is(rig.read('.claude/settings.json'), '{ "cleanupPeriodDays": 60 }\n');
  }),
);

test(
  'format 1: holds, markers and the time in the trash still count',
  inFixture(async (rig) => {
    rig.policy([{ ...PRUNE, match: { olderThan: '1d' } }]);
    await rig.must('apply');
    assert.equal([idsIn(rig, '.claude'), idsIn(rig, '.claude-profiles/backup')], [[restored], [copied]]);
    assert.match(Object.keys(rig.snapshot(TRASH)).join(), pruned);
    await atClock(13.5, () => rig.must('apply'));
    assert.not.match(Object.keys(rig.snapshot(TRASH)).join(), pruned);
  }),
);

test(
  'each record of a newer format is refused, and no store changes',
  inFixture(async (rig) => {
    await rig.recover();
    rig.session({ cwd: '/srv/prune', age: 12 });
    const stores = ['.claude', '.claude-profiles', '.local/share', `${STATE}/audit`];
    const records = Object.entries(rig.snapshot('.claude-profiles', '.local')).filter(
      ([path, text]) => text.startsWith('{"format":') && !/last-run|\/audit\/00000[12]/.test(path),
    );
    assert.ok(records.length >= 10);
    const reset = rig.checkpoint();
    for (const [path, text] of records) {
      reset();
      const newer = rig.read(rig.write(path, text.replace(/"format":\d/, '"format":4')));
      const before = rig.snapshot(...stores);
      const line = path.endsWith('entry.json')
        ? 'trash empty --yes'
        : path.includes('/archived/')
          ? `restore ${archived}`
          : 'apply';
      const { code, output } = await rig.call(line);
      assert.is(code, 3, `${path} is not refused`);
      assert.match(output, 'newer sessionctl');
      assert.equal([rig.read(path), rig.snapshot(...stores)], [newer, before]);
    }
  }),
);

test(
  'a log that is torn at any point of its last lines costs nothing',
  onRig(async (rig) => {
    const session = furnish(rig, [PRUNE]);
    const before = rig.snapshot('.claude');
    await rig.must('apply');
    const path = `${STATE}/audit/000001.jsonl`;
    const [log, reset] = [rig.read(path), rig.checkpoint()];
    for (let length = log.indexOf('{"record":"outcome"'); length < log.length; length += 3) {
      reset();
      rig.write(path, log.slice(0, length));
      appendFileSync(rig.path(path), Buffer.alloc(length % 2 ? 300 : 0));
      await rig.must('apply');
      assert.not(rig.exists(session.path));
      await rig.must('undo');
      assert.equal(rig.snapshot('.claude'), before);
    }
  }),
);

test(
  'after ten years of nightly runs, apply and undo open only the newest files of the log',
  onRig(async (rig) => {
    furnish(rig, [PRUNE]);
    await rig.must('apply');
    const log = rig.read(`${STATE}/audit/000001.jsonl`);
    for (let run = 2; run <= 3650; run++)
      rig.write(`${STATE}/audit/${String(run).padStart(6, '0')}.jsonl`, log.replace('"run":"1"', `"run":"${run}"`));
    rig.session({ age: 20 });
    const opened = new Set();
    const note = ({ name, path }) => void (name === 'open' && path.includes('/audit/') && opened.add(path.slice(-12)));
    for (const line of ['apply', 'undo']) assert.is((await rig.call(line, note)).code, 0);
    assert.equal([...opened].sort(), ['003650.jsonl', '003651.jsonl', '003652.jsonl']);
    assert.is(readdirSync(rig.path(STATE, 'audit')).length, 3652);
  }),
);

const [packed, packedAndPruned, halfPacked] = [1, 4, 6].map(uuidOf);

test(
  'format 2: a pack, a pack in the trash and one that a killed run made all come back',
  inFixture(async (rig) => {
    assert.match((await rig.must(`restore ${packed} ${packedAndPruned}`)).output, 'Run 4 was cut short');
    await rig.must(`restore ${packedAndPruned}`);
    const texts = Object.values(rig.snapshot('.claude/projects/-srv-archive'));
    assert.equal(
      texts.flatMap((text) => /"sessionId":"([^"]+)"/.exec(text)?.[1] ?? []).sort(),
      [packed, packedAndPruned, halfPacked].sort(),
    );
    assert.is(texts.filter((text) => text === 'a large output\n').length, 3);
  }, 2),
);

test(
  'format 2: the run that packed is undone',
  inFixture(async (rig) => {
    await rig.must('undo 3');
    await rig.call('undo 1');
    assert.equal(
      [packed, packedAndPruned].filter((id) => !idsIn(rig, '.claude').includes(id)),
      [],
    );
  }, 2),
);

test(
  "a format 1 archive is packed, and only then does its part's label get format 2",
  inFixture(async (rig) => {
    const formatOfLabel = () => JSON.parse(rig.read(`${VAULT}/default/profile.json`)).format;
    await rig.must('apply');
    assert.is(formatOfLabel(), 1);
    rig.policy({ builtinCleanup: 'leave', rules: [{ ...PACK, match: { id: archived } }] });
    await rig.must('apply');
    assert.is(formatOfLabel(), 2);
  }),
);

test.run();
