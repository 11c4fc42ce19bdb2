// V8's defaults suit a server that runs for days. These flags suit one pass over a large store.
import { createRequire } from 'node:module';
import { once } from '../model/collections.js';

const MANY_SESSIONS = 1000;
const VERY_MANY_SESSIONS = 10_000;
/** That of Node 24. A later one may have dropped a flag, and would then print a complaint. */
const NEWEST_KNOWN_V8 = 13;

/** The defaults come back at exit, since V8 would reject bytecode that is saved under other flags. */
function setFlag(flag: string, byDefault: string): void {
  if (parseInt(process.versions.v8, 10) > NEWEST_KNOWN_V8) return;
  const v8 = createRequire(import.meta.url)('node:v8') as typeof import('node:v8');
  v8.setFlagsFromString(flag);
  process.prependOnceListener('exit', () => v8.setFlagsFromString(byDefault));
}

/** V8 lets its heap grow to several times what is in use. For very large input, collect garbage more often. */
export const saveMemory = once(() => setFlag('--heap-growing-percent=8', '--heap-growing-percent=0'));

/** For a command that is about to plan for thousands of sessions, real or projected. */
export function tuneForPlanning(): void {
  // What a scan allocates lives to the end, so a larger young generation would cost 30 MB and save no time.
  setFlag('--semi-space-growth-factor=1', '--semi-space-growth-factor=2');
  // Inlining doubles the optimising compiler's work, which a run is too short to earn back.
  setFlag('--no-turbo-inlining', '--turbo-inlining');
}

export function saveMemoryFor(sessions: number): void {
  if (sessions === MANY_SESSIONS) tuneForPlanning();
  if (sessions === VERY_MANY_SESSIONS) saveMemory();
}
