import { isRecord } from '../model/collections.js';
import {
  type CheckOptions,
  type DoctorSettings,
  NO_POLICY,
  type Policy,
  type Safety,
  type Schedule,
} from '../model/policy.js';
import type { CheckFile, CheckId, CheckSetting, DoctorFile, PolicyFile, SafetyFile } from '../model/policy-file.js';
import { parseCron, parseTimezone } from './cron.js';
import { asIs, type Field } from './field.js';
import { parseDuration, parsePruneLimit, parseSize } from './quantities.js';

export const SETTING_KEYS = ['schedule', 'timezone', 'agents', 'vault', 'builtinCleanup', 'safety', 'doctor'] as const;

type SettingKey = (typeof SETTING_KEYS)[number];
type SettingOf = <K extends SettingKey>(key: K) => Field<PolicyFile[K] | undefined>;
type Settings = Pick<Policy, 'schedule' | 'agents' | 'vault' | 'builtinCleanup' | 'safety' | 'doctor'>;

/** Reads the top-level keys that a policy may set only once, in whichever of its files sets each. */
export function readSettings(setting: SettingOf): Settings {
  const timezone = setting('timezone').read(parseTimezone);
  return {
    schedule: readSchedule(setting('schedule'), timezone),
    agents: setting('agents').readList(asIs) ?? NO_POLICY.agents,
    vault: setting('vault').read(setting('vault').absolute),
    builtinCleanup: setting('builtinCleanup').value ?? NO_POLICY.builtinCleanup,
    safety: readSafety(setting('safety')),
    doctor: readDoctor(setting('doctor'), timezone),
  };
}

function readSchedule(schedule: Field<string | undefined>, timezone: string | undefined): Schedule | undefined {
  return schedule.read((text) => ({ cron: parseCron(text), timezone, at: schedule.location }));
}

function readSafety(safety: Field<SafetyFile | undefined>): Safety {
  const trashFor = safety.get('trashFor').read(parseDuration);
  const maxPrune = safety.get('maxPrune').read(parsePruneLimit);
  const pruneEvery = safety.get('pruneEvery').read(parseDuration);
  // The trash is what tells when rules last pruned.
  if (pruneEvery !== undefined && pruneEvery > (trashFor ?? NO_POLICY.safety.trashFor))
    safety.get('pruneEvery').report('this cannot be longer than "trashFor"');
  return {
    minIdle: safety.get('minIdle').read(parseDuration) ?? NO_POLICY.safety.minIdle,
    trashFor: trashFor ?? NO_POLICY.safety.trashFor,
    statesTrashFor: trashFor !== undefined,
    maxPrune: maxPrune ?? NO_POLICY.safety.maxPrune,
    statesMaxPrune: maxPrune !== undefined,
    pruneEvery,
  };
}

function readDoctor(doctor: Field<DoctorFile | undefined>, timezone: string | undefined): DoctorSettings {
  const checks = doctor.get('checks');
  const ids = (isRecord(checks.raw) ? Object.keys(checks.raw) : []) as CheckId[];
  const [when, where, format] = [doctor.get('schedule'), doctor.get('output'), doctor.get('format')];
  if (when.raw !== undefined && where.raw === undefined)
    when.report('a regular report needs "output", the file to write');
  for (const field of when.raw === undefined ? [where, format] : []) {
    if (field.raw !== undefined) field.report('this is for the regular report, which needs "schedule" beside it');
  }
  const schedule = readSchedule(when, timezone);
  const output = where.read(where.fromPolicy);
  return {
    failOn: doctor.get('failOn').value ?? NO_POLICY.doctor.failOn,
    checks: Object.fromEntries(ids.map((id) => [id, readCheck(id, checks.get(id))])),
    report: schedule && output !== undefined ? { schedule, output, format: format.value ?? 'text' } : undefined,
  };
}

function readCheck(id: CheckId, setting: Field<CheckSetting | undefined>): CheckOptions {
  if (typeof setting.value === 'string') return { level: setting.value };
  const check = setting as Field<CheckFile | undefined>;
  const [max, min] = [check.get('max'), check.get('min')];
  if (max.raw !== undefined && id !== 'disk-usage') max.report('only disk-usage takes "max"');
  if (min.raw !== undefined && id !== 'free-space') min.report('only free-space takes "min"');
  return { level: check.get('level').value, max: max.read(parseSize), min: min.read(parseSize) };
}
