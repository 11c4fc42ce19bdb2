// Every agent names its sessions by a UUID.
import { lastSegment } from './paths.js';

export const UUID = '[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}';
export const ID_LENGTH = 36;

const ANY_ID = new RegExp(UUID);
const ID_NAME = new RegExp(`^${UUID}(?:$|\\.)`);

export function isSessionId(text: string): boolean {
  return idNamedBy(text) === text;
}

/** The first 8 characters, which some of the client's files are named after. */
export const idStart = (id: string): string => id.slice(0, 8);

/** The id in a name of the form `ID` or `ID.*`. */
export function idNamedBy(name: string): string | undefined {
  return ID_NAME.test(name) ? name.slice(0, ID_LENGTH) : undefined;
}

/** The first id anywhere in the last part of a path. */
export function idInName(path: string): string | undefined {
  return ANY_ID.exec(lastSegment(path))?.[0];
}
