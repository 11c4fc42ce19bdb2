import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file that ships with sessionctl. All built code lies directly in dist/. */
export function packagedPath(name: string): string {
  return fileURLToPath(new URL(`../${name}`, import.meta.url));
}

export function packagedText(name: string): string {
  return readFileSync(packagedPath(name), 'utf8');
}

export const PROGRAM = 'dist/sessionctl.js';
export const PRESETS = ['cautious', 'tidy', 'private', 'keep-everything'];
export const presetFile = (name: string): string => `presets/${name}.yaml`;
/** The preset for someone who has not chosen one. */
export const STARTER = 'cautious';
