import { spawnSync } from 'node:child_process';
import type { Environment, OperatingSystem } from '../model/places.js';

const TITLE = 'sessionctl needs your attention';
const LONGEST = 300;
const ANSWER_TIME = 5000;

/** The text is an argument of the script, never a part of it. */
const APPLESCRIPT = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];

/** notify-send reads backslash escapes in a body, and the desktop reads markup. */
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\\': '\\\\' };

/** macOS shows a script's notification only once Script Editor may notify, and asks about that at the first one. */
export function tryNotification(os: OperatingSystem, env: Environment): string[] {
  if (os !== 'macos') return [];
  notify('A failed run will be reported like this.', os, env, 'sessionctl');
  return [
    'A trial notification was sent. If none appeared, allow Script Editor under System Settings > Notifications.',
  ];
}

/** Does nothing on a machine without a desktop. */
export function notify(text: string, os: OperatingSystem, env: Environment, title = TITLE): void {
  const body = Array.from(text.replace(/\p{Cc}/gu, ' '))
    .slice(0, LONGEST)
    .join('');
  const options = { env, stdio: 'ignore', timeout: ANSWER_TIME, killSignal: 'SIGKILL' } as const;
  if (os === 'macos') spawnSync('osascript', [...APPLESCRIPT.flatMap((line) => ['-e', line]), title, body], options);
  else {
    const plain = body.replace(/[&<>\\]/g, (character) => ESCAPES[character] ?? character);
    spawnSync('notify-send', ['--app-name=sessionctl', '--', title, plain], options);
  }
}
