import { discoverProfiles } from '../../inventory/profile-folders.js';
import type { Context } from '../context.js';

/** A shell puts the names on the command line as they are, so only plain words are offered. */
export function profileNames({ places, policy }: Context): string[] {
  const names = discoverProfiles(places, policy).map(({ name }) => name);
  return names.filter((name) => /^[\p{L}\p{N}_.@+-]+$/u.test(name));
}
