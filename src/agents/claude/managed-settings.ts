// The `cleanupPeriodDays` that an organisation has set, which beats every other file.
import { execFileSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { isRecord } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';
import type { PeriodOverride } from '../../model/inventory.js';
import type { OperatingSystem, Places } from '../../model/places.js';
import { listableNamesIn, readSmallFile, statusOf } from '../../system/trees.js';
import { periodIn } from './settings.js';

const FOLDERS: Record<OperatingSystem, string> = {
  linux: '/etc/claude-code',
  macos: '/Library/Application Support/ClaudeCode',
};
const PLUTIL_TIME = 5000;

interface SettingsFile {
  file: string;
  json: string;
}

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

/** The client uses the first source that sets anything at all: the server's, the device management's, the files. */
export function managedPeriodOf(profileRoot: string, places: Places): PeriodOverride | undefined {
  const sources = [[`${profileRoot}/remote-settings.json`], managedPreferences(places), managedFiles(places)];
  const inForce = sources.map((files) => files.flatMap(readIfUsable)).find((files) => files.length > 0) ?? [];
  const periods = inForce.map(({ file, json }) => ({ file, ...periodIn(json) }));
  const { file, days } = periods.findLast(({ written }) => written !== null) ?? {};
  return file === undefined || days === undefined ? undefined : { file, days, managed: true };
}

function readIfUsable(file: string): SettingsFile | [] {
  const json = attempt(() => (file.endsWith('.plist') ? plistAsJson(file) : readSmallFile(file))?.toString('latin1'));
  const settings = attempt((): unknown => JSON.parse(json?.replace(/^\xEF\xBB\xBF/, '') ?? ''));
  return json !== undefined && isRecord(settings) && Object.keys(settings).length > 0 ? { file, json } : [];
}

/** A managed property list is usually binary. */
function plistAsJson(file: string): Buffer | undefined {
  if (!statusOf(file)) return undefined;
  return execFileSync('plutil', ['-convert', 'json', '-o', '-', file], { stdio: 'pipe', timeout: PLUTIL_TIME });
}
