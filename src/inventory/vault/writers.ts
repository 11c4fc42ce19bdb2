// A vault has one writer. Each real run leaves a file there that is named after a fresh token, and notes the token in its
// data folder. Since the token is the name, two machines' files both survive any sync, and then both machines stop.
import { listableNamesIn } from '../../system/trees.js';
import { readRecord } from '../markers.js';

const WRITER_FILE = /^\.sessionctl\.writer-([0-9a-f]+)\.json$/;

export const writerFileIn = (vault: string, token: string): string => `${vault}/.sessionctl.writer-${token}.json`;

export function tokensIn(vault: string): string[] {
  return listableNamesIn(vault).flatMap((name) => WRITER_FILE.exec(name)?.[1] ?? []);
}

/** The host name of another machine that has written to the vault. */
export function otherWriterOf(vault: string, ownTokens: readonly string[]): string | undefined {
  const token = tokensIn(vault).find((it) => !ownTokens.includes(it));
  return token === undefined ? undefined : (readRecord('writer', writerFileIn(vault, token))?.host ?? 'unknown');
}
