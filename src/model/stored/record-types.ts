// The shape of each record that sessionctl reads back. `npm run schemas` makes stored.schema.json of them.
// A record that does not fit counts as damaged, so a key that an earlier release did not write must be optional.
import type { AgentName } from '../agents.js';
import type { Facts } from '../session.js';
import type { EndRecord, IntentRecord, OutcomeRecord, RunRecord } from './audit.js';
import type { BundleManifest } from './bundle.js';
import type { Chore, LastRun } from './last-run.js';
import type { Ledger, Witness } from './ledger.js';
import type { Alias, Clock, Observations, SeenNames } from './saved-state.js';
import type { TrashManifest } from './trash.js';

/** Later releases add kinds of actions and steps, so only what every reader relies on is checked. */
interface AnyIntent extends Pick<IntentRecord, 'record' | 'number' | 'time' | 'makes' | 'vacates'> {
  action: string;
  steps: { op: string }[];
}

export interface IdleNote {
  /** All else that the answer depends on, such as the choice of policy. */
  key: string;
  from: number;
  until: number;
  /** By path. */
  stamps: Record<string, string>;
  waitingFor: string[];
}

export interface StoredRecords {
  // In the state folder.
  auditLine: RunRecord | AnyIntent | OutcomeRecord | EndRecord;
  clock: Clock;
  observations: Partial<Omit<Observations, 'names' | 'clockJumpedAt'>> & {
    names?: Partial<SeenNames>;
    /** Up to format 2. The ledger has it now. */
    lastSeen?: Record<string, number>;
  };
  sessions: Ledger;
  lastRun: Pick<LastRun, 'time' | 'exitCode'> & Partial<LastRun>;
  chore: Chore;

  // In the data folder.
  /** When each session id, or path that no session owns, was last restored. */
  holds: {
    restored: Record<string, number>;
    /** The ids whose hold does not stop packing. */
    packable?: string[];
  };
  homes: { homes: string[] };
  /** Those of this machine's last runs, newest first. */
  tokens: { tokens: string[] };
  aliases: Pick<Alias, 'project'> & Partial<Alias>;
  /** The period that a settings file had before the takeover. */
  cleanup: { days?: number };
  /** A folder in which a marker was left. */
  marked: { folder?: string; exports?: boolean };
  trashEntry: Pick<TrashManifest, 'time' | 'paths' | 'folders'>;

  // In a profile, the vault or the cache.
  writer: { host: string };
  archiveMarker: { host: string; vault: string; ids: string[] };
  marker: { backup?: boolean; home?: string };
  label: { path: string; agent?: AgentName };
  idleNote: IdleNote;

  // From another machine.
  bundle: BundleManifest;
  facts: Facts;

  // Up to format 2. Only the migration reads them.
  spare: { records: Record<string, object> };
  onlyInVault: { sessions: Record<string, { profile: string }> };
  vaultPart: { witnesses: Record<string, Witness>; linksFail?: boolean };
}

export type RecordKind = keyof StoredRecords;
