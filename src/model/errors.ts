import { spell, type Text } from './wording/text.js';

export const EXIT = { done: 0, failed: 1, usage: 2, refused: 3, pending: 4 } as const;

/** An error whose message is written for the user, and that knows its exit code. */
export class UserError extends Error {
  constructor(
    readonly text: Text,
    readonly exitCode: number = EXIT.usage,
  ) {
    super(spell(text));
  }
}

/** Going on could lose data, so nothing was done. */
export class Refusal extends UserError {
  constructor(text: Text) {
    super(text, EXIT.refused);
  }
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

/** macOS's privacy layer answers `EPERM` where a mode gives `EACCES`. */
export function isDenied(error: unknown): boolean {
  return errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM';
}

export function isDiskFull(error: unknown): boolean {
  return errorCode(error) === 'ENOSPC' || errorCode(error) === 'EDQUOT';
}

/** The value of `read`, or undefined when its path does not exist. Any other failure is thrown. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** For work whose failure only means "don't know". */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
