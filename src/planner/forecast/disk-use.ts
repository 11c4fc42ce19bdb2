// Twelve months of disk use: with the policy, by running the planner on one date after another, and without it.
import {
  cleanupTime,
  cleanupTimeOf,
  type Periods,
  periodsAlone,
  periodsLeft,
} from '../../actions/builtin-cleanup-dates.js';
import { protectionOf } from '../../actions/safety-copy.js';
import { planTakeover } from '../../agents/upkeep.js';
import { sumBy } from '../../model/collections.js';
import { treeBytes } from '../../model/files.js';
import { type Leftover, profileNamed } from '../../model/inventory.js';
import type { Usage, YearForecast } from '../../model/outputs/report.js';
import type { Projection } from '../../model/overview.js';
import type { Plan } from '../../model/plan.js';
import type { Policy } from '../../model/policy.js';
import { bytesOf, type Session } from '../../model/session.js';
import { pathsIn } from '../../model/step.js';
import { DAY, YEAR } from '../../model/units.js';
import type { Ruling } from '../../rules/ruling.js';
import type { PlanInput } from '../../rules/world.js';
import { simulate } from '../simulation.js';
import { atRest } from './compare-verdicts.js';
import { Pace } from './growth.js';
import { sizeOnDiskLike } from './packed-size.js';

/** Each date costs a run of the planner, so there are fewer of them the more sessions the year may see. */
const CALENDARS = [
  { upTo: 5000, months: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] },
  { upTo: 12_000, months: [1, 3, 6, 9] },
];
const SPARSEST = [1, 6];

export interface Measured {
  /** All that is on disk now. */
  bytes: number;
  /** The part of it that nothing removes. */
  restBytes: number;
}

interface Stretch {
  start: number;
  end: number;
  arrivals: readonly Session[];
}

/** Bytes that went to the trash, evenly between two times. */
interface Trashed {
  start: number;
  end: number;
  bytes: number;
}

interface Lines {
  withPolicy: Usage[] | null;
  builtinAlone: Usage[];
}

const NOTHING: Usage = { bytes: 0, sessions: 0 };

/** The disk use in a year, with as few runs of the planner as the rules allow. `today` is the plan for this input. */
export function forecastYear(input: PlanInput, today: Plan, { restBytes }: Measured): YearForecast {
  const { policy, inventory, now } = input;
  const pace = new Pace(inventory, now);
  const end = now + YEAR;
  const stops = canBeOutgrown(policy) ? monthsOf(input, pace) : trashStart(policy, now, end);
  const { withPolicy, builtinAlone } = linesAt([...stops, end], input, today, pace, restBytes);
  return {
    asOf: new Date(end).toISOString(),
    growth: pace.growth,
    withPolicy: withPolicy?.at(-1) ?? null,
    builtinAlone: builtinAlone.at(-1) ?? NOTHING,
  };
}

/** From today's use, month by month, to the end that `forecastYear` gives. */
export function project(
  input: PlanInput,
  today: Plan,
  measured: Measured,
  year = forecastYear(input, today, measured),
): Projection {
  const { inventory, now } = input;
  const pace = new Pace(inventory, now);
  const months = monthsOf(input, pace);
  const { withPolicy, builtinAlone } = linesAt(months, input, today, pace, measured.restBytes);
  const start: Usage = { bytes: measured.bytes, sessions: inventory.sessions.length };
  const periods = periodsAlone(inventory);
  return {
    growth: year.growth,
    times: [now, ...months, now + YEAR],
    withPolicy: withPolicy && year.withPolicy && [start, ...withPolicy, year.withPolicy],
    builtinAlone: [start, ...builtinAlone, year.builtinAlone],
    periods: inventory.profiles
      .filter(({ name, primary, exists }) => exists && name === primary)
      .map(({ name }) => ({ profile: name, days: periods.get(name) ?? null })),
  };
}

/** The dates between now and the end of the year. */
function monthsOf({ inventory, now }: PlanInput, { growth }: Pace): number[] {
  const load = inventory.sessions.length + (growth.sessions * YEAR) / (growth.days * DAY);
  const months = CALENDARS.find(({ upTo }) => load <= upTo)?.months ?? SPARSEST;
  return months.map((month) => now + (month * YEAR) / 12);
}

/** Whether a rule selects sessions only for a while, as with `newerThan`. One leap of a year would miss what it does. */
function canBeOutgrown({ rules }: Policy): boolean {
  return rules.some(
    (rule) =>
      rule.action !== 'sweep' &&
      rule.action !== 'retain' &&
      (rule.match.some(({ newerThan }) => newerThan !== undefined) ||
        rule.except.some(({ olderThan }) => olderThan !== undefined)),
  );
}

/** What the rules remove after this date is still in the trash at `end`. */
function trashStart({ rules, safety }: Policy, now: number, end: number): number[] {
  const usesTrash = rules.some((rule) =>
    rule.action === 'prune' ? !rule.permanent : rule.action === 'handoff' && rule.mode === 'move',
  );
  return usesTrash && safety.trashFor > 0 && end - safety.trashFor > now ? [end - safety.trashFor] : [];
}

function linesAt(times: readonly number[], input: PlanInput, today: Plan, pace: Pace, restBytes: number): Lines {
  const { policy, inventory, now } = input;
  const stretches = times.map((end, at): Stretch => {
    const start = times[at - 1] ?? now;
    return { start, end, arrivals: pace.between(start, end) };
  });
  const withRest = (usage: Usage): Usage => ({ ...usage, bytes: Math.round(usage.bytes + restBytes) });
  const resting = { ...input, inventory: { ...atRest(inventory), probes: pace.probes } };
  return {
    withPolicy: policy.file === undefined ? null : withPolicy(resting, today, stretches, pace).map(withRest),
    builtinAlone: builtinAlone(input, periodsAlone(inventory), stretches, pace).map(withRest),
  };
}

function builtinAlone(input: PlanInput, periods: Periods, stretches: readonly Stretch[], { weightOf }: Pace): Usage[] {
  const leftovers = leftoverBytes(input.inventory.leftovers, periods, input.now);
  let sessions = input.inventory.sessions.filter(({ standing }) => standing === 'present');
  return stretches.map(({ end, arrivals }) => {
    sessions = [...sessions, ...arrivals].filter((session) => !isCleanedUp(session, periods, end, input));
    return { bytes: leftovers + sumBy(sessions, bytesOf), sessions: sumBy(sessions, weightOf) };
  });
}

function withPolicy(start: PlanInput, today: Plan, stretches: readonly Stretch[], { weightOf }: Pace): Usage[] {
  const { inventory, policy, now } = start;
  const sizeOnDisk = sizeOnDiskLike(inventory.sessions);
  const sweeps = [...today.actions, ...today.blocked].filter(({ type }) => type === 'sweep');
  const swept = new Set(sweeps.flatMap(({ steps }) => pathsIn(steps)));
  const unswept = inventory.leftovers.filter(({ item }) => !swept.has(item.path));
  const leftovers = leftoverBytes(unswept, periodsLeft(today.cleanup, inventory), now);
  const trash: Trashed[] = [
    ...inventory.trash.entries().map(({ time, bytes }) => ({ start: Date.parse(time), end: Date.parse(time), bytes })),
    { start: now, end: now, bytes: sumBy(sweeps, ({ effect, bytes }) => (effect === 'trashed' ? bytes : 0)) },
  ];

  const dueToday = new Set(
    today.decisions
      .filter(({ verdict }) => verdict === 'prune' || verdict === 'handoff')
      .map(({ session }) => session.key),
  );

  let sessions = inventory.sessions;
  return stretches.map(({ start: since, end, arrivals }) => {
    const input = { ...start, now: end, inventory: { ...inventory, sessions: [...sessions, ...arrivals] } };
    const outcome = simulate(input, {});
    const { removed, remaining } = outcome;
    for (const ruling of removed.filter(goesToTrash))
      trash.push({ start: since, end: dueToday.has(ruling.session.key) ? since : end, bytes: sizeOnDisk(ruling) });
    const periods = periodsLeft(planTakeover(input, outcome).outlooks, inventory);
    const left = remaining.filter((it) => !isCleanedUp(it.session, periods, end, input) || protectionOf(it, input));
    sessions = left.map(({ session }) => session);
    const inTrash = sumBy(trash, (it) => it.bytes * shareAfter(it, end - policy.safety.trashFor));
    return {
      bytes: leftovers + inTrash + sumBy(left, (it) => sizeOnDisk(it) * copiesOnDisk(it, input)),
      sessions: sumBy(sessions, weightOf),
    };
  });
}

/** A move trashes its source, and an archived session is still among those that remain. */
function goesToTrash({ verdict, selections }: Ruling): boolean {
  if (verdict !== 'prune') return verdict === 'handoff';
  return !selections.some(({ rule }) => rule.action === 'prune' && rule.permanent);
}

function shareAfter({ start, end }: Trashed, time: number): number {
  return time >= end ? 0 : time <= start ? 1 : (end - time) / (end - start);
}

/** A safety copy takes room only on another file system. */
function copiesOnDisk(ruling: Ruling, input: PlanInput): number {
  const { session } = ruling;
  const { store, vault } = profileNamed(input.inventory, session.profile);
  const isCopied = store.device !== vault.device && session.standing === 'present' && protectionOf(ruling, input);
  return isCopied ? 2 : 1;
}

/** Assumes that caches and traces are made as fast as they expire, so what is not due today keeps its size. */
function leftoverBytes(leftovers: readonly Leftover[], periods: Periods, now: number): number {
  const isDue = ({ profile, item }: Leftover): boolean =>
    item.role !== 'retired' && cleanupTime(item.changedAt, periods.get(profile)) < now;
  return sumBy(leftovers, (leftover) => (isDue(leftover) ? 0 : treeBytes(leftover.item)));
}

function isCleanedUp(session: Session, periods: Periods, time: number, { inventory }: PlanInput): boolean {
  return session.standing === 'present' && cleanupTimeOf(session, periods.get(session.profile), inventory) < time;
}
