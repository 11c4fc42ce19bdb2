// The `cleanupPeriodDays` that an organisation has set, which beats every other file.
import { execFileSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { isAbsolute } from 'node:path';
import { isRecord, maxBy } from '../../../model/collections.js';
import { attempt } from '../../../model/errors.js';
import type { PeriodOverride } from '../../../model/inventory.js';
import type { OperatingSystem, Places } from '../../../model/places.js';
import { listableNamesIn, readSmallFile, statusOf } from '../../../system/trees.js';
import { PERIOD_KEY, validDays } from './settings.js';

const FOLDERS: Record<OperatingSystem, string> = {
  linux: '/etc/claude-code',
  macos: '/Library/Application Support/ClaudeCode',
};
const PLUTIL_TIME = 5000;
const HELPER_TIME = 10_000;

interface SettingsFile {
  file: string;
  settings: Record<string, unknown>;
}

/** One place that an organisation's settings come from: its files, of which a later one overrides an earlier one. */
export type ManagedSource = readonly SettingsFile[];

/** `managed-settings.json` and its drop-ins. A later one overrides an earlier one. */
export function managedFiles({ systemRoot, os }: Places): string[] {
  const base = `${systemRoot}${FOLDERS[os]}/managed-settings`;
  const dropIns = listableNamesIn(`${base}.d`).filter((name) => /^[^.].*\.json$/.test(name));
  return [`${base}.json`, ...dropIns.map((name) => `${base}.d/${name}`)];
}

/** Where macOS puts what device management sets: for the machine, and then for the user. */
function managedPreferences({ systemRoot, os }: Places): string[] {
  if (os !== 'macos') return [];
  const folder = `${systemRoot}/Library/Managed Preferences`;
  const folders = [folder, ...(attempt(() => [`${folder}/${userInfo().username}`]) ?? [])];
  return folders.map((it) => `${it}/com.anthropic.claudecode.plist`);
}

/** The sources that all profiles share: device management or else the files, and the `policyHelper` that they name. */
export function machineSourcesOf(places: Places): ManagedSource[] {
  const [device, files] = [
    managedPreferences(places).flatMap(readIfUsable),
    managedFiles(places).flatMap(readIfUsable),
  ];
  const hidesFiles = device.length > 0 && device.every(({ settings }) => settings.managedSourcesBehavior !== 'merge');
  const source = hidesFiles ? device : [...files, ...device];
  return [source, helperOutputOf(source)];
}

/**
 * Which source a client obeys depends on how it is started: with another provider, it skips the server's settings.
 * So any source that sets anything may be the one, and the shortest period among them counts.
 */
export function managedPeriodOf(profileRoot: string, ofMachine: readonly ManagedSource[]): PeriodOverride | undefined {
  const sources = [readIfUsable(`${profileRoot}/remote-settings.json`), ...ofMachine].filter((it) => it.length > 0);
  const periods = sources.flatMap((files) => files.flatMap(periodSetBy).slice(-1));
  const [shortest] = periods.toSorted((a, b) => a.days - b.days);
  const longestDays = maxBy(periods, ({ days }) => days);
  return shortest && { ...shortest, managed: true, longestDays, mayNotApply: periods.length < sources.length };
}

/** The client passes over an invalid value, and keeps that of an earlier file. */
function periodSetBy({ file, settings }: SettingsFile): { file: string; days: number }[] {
  const days = validDays(settings[PERIOD_KEY]);
  return days === undefined ? [] : [{ file, days }];
}

/** The client runs the helper at each start, and only what it prints tells the period. */
function helperOutputOf(source: ManagedSource): ManagedSource {
  const helper = source.map(({ settings }) => settings.policyHelper).findLast(isRecord);
  const file = helper?.path;
  if (typeof file !== 'string' || !isAbsolute(file)) return [];
  const printed = objectIn(() => execFileSync(file, { stdio: ['ignore', 'pipe', 'ignore'], timeout: HELPER_TIME }));
  return isRecord(printed.managedSettings) ? [{ file, settings: printed.managedSettings }] : [];
}

function readIfUsable(file: string): SettingsFile[] {
  const settings = objectIn(() => (file.endsWith('.plist') ? plistAsJson(file) : readSmallFile(file)));
  return Object.keys(settings).length > 0 ? [{ file, settings }] : [];
}

/** Empty when the bytes cannot be had, or are no JSON object. */
function objectIn(read: () => Buffer | undefined): Record<string, unknown> {
  const value = attempt((): unknown => JSON.parse(new TextDecoder().decode(read())));
  return isRecord(value) ? value : {};
}

/** A managed property list is usually binary. */
function plistAsJson(file: string): Buffer | undefined {
  if (!statusOf(file)) return undefined;
  return execFileSync('plutil', ['-convert', 'json', '-o', '-', file], { stdio: 'pipe', timeout: PLUTIL_TIME });
}
