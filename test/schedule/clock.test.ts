import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { dueTime } from '../../src/engine/unattended/due-times.js';

const TICK = 5 * 60_000;

/** The runs that a timer makes while the machine is awake, from each time to the next, in UTC. */
function runs(cron, timezone, lastRun, ...awake) {
  let due = dueTime({ cron, timezone }, Date.parse(`${lastRun}Z`), Date.parse(`${lastRun}Z`));
  const made = [];
  for (const [from, to] of awake) {
    for (let now = Date.parse(`${from}Z`); now <= Date.parse(`${to}Z`); now += TICK) {
      if (due > now) continue;
      made.push(new Date(now).toISOString().slice(5, 16));
      due = dueTime({ cron, timezone }, now + 2000, now + 2000);
    }
  }
  return made;
}

test('on the night that has no 02:30, the run is at 03:30', () => {
  assert.equal(runs('30 2 * * *', 'Europe/Berlin', '2027-03-26T12:00', ['2027-03-26T12:00', '2027-03-29T12:00']), [
    '03-27T01:30',
    '03-28T01:30',
    '03-29T00:30',
  ]);
});

test('on the night that has 02:30 twice, there is one run', () => {
  assert.equal(runs('30 2 * * *', 'Europe/Berlin', '2027-10-29T12:00', ['2027-10-29T12:00', '2027-11-01T12:00']), [
    '10-30T00:30',
    '10-31T00:30',
    '11-01T01:30',
  ]);
});

test('a run in the hour after the clocks change neither drops the night’s run nor repeats it', () => {
  assert.equal(runs('30 2 * * *', 'Europe/Berlin', '2027-03-28T01:10', ['2027-03-28T01:10', '2027-03-28T12:00']), [
    '03-28T01:30',
  ]);
  assert.equal(runs('30 2 * * *', 'Europe/Berlin', '2027-10-31T01:10', ['2027-10-31T01:10', '2027-10-31T12:00']), []);
});

test('in any zone, whenever the last run was, the next is the first of one and the same series', () => {
  const changes = [
    ['America/New_York', '30 2 * * *', '2027-03-14T07:00'],
    ['America/New_York', '30 1 * * *', '2027-11-07T06:00'],
    ['Australia/Sydney', '15 2 * * *', '2027-10-02T16:00'],
    ['America/Santiago', '0 0 * * *', '2027-09-05T04:00'],
  ];
  for (const [timezone, cron, change] of changes) {
    const next = (time) => dueTime({ cron, timezone }, time, time);
    const moment = Date.parse(`${change}Z`);
    const night = next(moment - 144 * TICK);
    assert.ok(Math.abs(night - moment) <= 12 * TICK, timezone);
    for (let time = moment - 60 * TICK; time < moment + 60 * TICK; time += 2 * TICK)
      assert.is(
        next(time),
        time < night ? night : next(moment + 144 * TICK),
        `${timezone} ${new Date(time).toISOString()}`,
      );
  }
});

test('an hourly schedule runs every real hour through both changes', () => {
  for (const day of ['2027-03-28', '2027-10-31']) {
    const made = runs('0 * * * *', 'Europe/Berlin', `${day}T00:01`, [`${day}T00:05`, `${day}T04:00`]);
    assert.equal(
      made.map((time) => time.slice(6)),
      ['01:00', '02:00', '03:00', '04:00'],
    );
  }
});

test('a week’s sleep is made up for by one run', () => {
  const awake = [
    ['2027-05-01T12:00', '2027-05-01T23:00'],
    ['2027-05-09T08:00', '2027-05-10T08:00'],
  ];
  assert.equal(runs('30 3 * * *', 'UTC', '2027-05-01T03:31', ...awake), ['05-09T08:00', '05-10T03:30']);
});

test('a day of the month and a weekday are alternatives, as in cron', () => {
  assert.equal(runs('0 0 4 * 1', 'UTC', '2027-05-01T12:00', ['2027-05-01T12:00', '2027-05-09T00:00']), [
    '05-03T00:00',
    '05-04T00:00',
  ]);
});

test.run();
