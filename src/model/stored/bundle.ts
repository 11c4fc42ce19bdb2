// The first entry of a bundle. docs/formats.md has the whole format.
import type { AgentName } from '../agents.js';

export const BUNDLE_FORMAT = 1;
export const BUNDLE_MANIFEST = 'manifest.json';
/** The last entry. Without it, a bundle was cut short. */
export const BUNDLE_END = 'end.json';
/** Each has a folder for each profile: one in a profile's layout, and one in that of its part of the vault. */
export const BUNDLE_AREAS = { profiles: 'profiles', archive: 'archive' } as const;

export interface BundledProfile {
  /** @pattern ^\w[\w.-]{0,99}$ */
  name: string;
  agent: AgentName;
  backup: boolean;
}

export interface BundledSession {
  /** @pattern ^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$ */
  id: string;
  profile: string;
  /**
   * What its entries take.
   * @minimum 0
   */
  bytes: number;
  /** The same for two copies whose newest message, file names, file sizes and bytes outside transcripts are. */
  fingerprint: string;
  pinned?: boolean;
  /** It has a name that is in none of its files. */
  named?: boolean;
  /** What `relink` recorded. */
  alias?: { project: string; former: readonly string[] };
}

export interface BundleManifest {
  /** The home that it was made in, and then those that the installation had before. */
  homes: string[];
  profiles: BundledProfile[];
  /** One for each copy. */
  sessions: BundledSession[];
  /** @minimum 0 */
  memoryBytes: number;
}
