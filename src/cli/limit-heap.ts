import { createRequire } from 'node:module';

const MANY_SESSIONS = 10_000;

/** V8 lets its heap grow to several times what is in use. For very large input, collect garbage more often. */
export function saveMemory(): void {
  const v8 = createRequire(import.meta.url)('node:v8') as typeof import('node:v8');
  v8.setFlagsFromString('--heap-growing-percent=8');
}

export function saveMemoryFor(sessions: number): void {
  if (sessions === MANY_SESSIONS) saveMemory();
}
