import type { Conditions } from '../../model/policy.js';
import { agent } from './agent.js';
import { archived } from './archived.js';
import { backedUpIn } from './backed-up-in.js';
import { branch } from './branch.js';
import { containsSecret } from './contains-secret.js';
import { id } from './id.js';
import type { Matcher } from './matcher.js';
import { missingFor } from './missing-for.js';
import { named } from './named.js';
import { newerThan } from './newer-than.js';
import { olderThan } from './older-than.js';
import { origin } from './origin.js';
import { orphaned } from './orphaned.js';
import { profile } from './profile.js';
import { project } from './project.js';
import { size } from './size.js';
import { title } from './title.js';
import { turns } from './turns.js';

/** In the order in which they are asked: those that touch the disk come last. */
export const MATCHERS: { [K in keyof Conditions]: Matcher<Conditions[K]> } = {
  agent,
  profile,
  id,
  project,
  archived,
  orphaned,
  missingFor,
  olderThan,
  newerThan,
  named,
  title,
  branch,
  origin,
  turns,
  size,
  backedUpIn,
  containsSecret,
};
