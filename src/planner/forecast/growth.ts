// The sessions that have yet to be written: the recent past, repeated. The policy plays no part in it.
import { periodsAlone } from '../../actions/builtin-cleanup-dates.js';
import { NAMINGS } from '../../agents/names.js';
import { groupBy, maxBy, sumBy } from '../../model/collections.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import type { Inventory, Probes } from '../../model/inventory.js';
import type { Growth } from '../../model/outputs/report.js';
import { lastSegment } from '../../model/paths.js';
import { bytesOf, itemOf, mainCopy, type Session, sessionKey } from '../../model/session.js';
import { DAY, YEAR } from '../../model/units.js';
import { bundle } from './bundles.js';

const PERIOD_DAYS = { longest: 30, shortest: 7 };
/** The planner has to judge a year's sessions in about the time of a dry run. */
const MOST_IN_A_YEAR = 2000;

/** A recent session that the forecast repeats in each period. It stands for `sessions` similar ones. */
interface Model {
  session: Session;
  sessions: number;
  bytes: number;
}

export class Pace {
  readonly growth: Growth;
  private readonly period: number;
  private readonly recent: readonly Model[];
  /** By made-up id. */
  private readonly models = new Map<string, Model>();

  constructor(
    private readonly inventory: Inventory,
    now: number,
  ) {
    const backups = new Set(inventory.profiles.flatMap(({ marker, primary }) => (marker.backup ? primary : [])));
    const originals = inventory.sessions.filter(
      ({ profile, unreadable, standing }) =>
        !backups.has(profile) && unreadable === undefined && standing !== 'waiting',
    );
    const days = periodDays(originals, inventory, now);
    this.period = days * DAY;
    const recent = originals.filter((session) => session.lastActive <= now && now - startOf(session) < this.period);
    const distinct = [...groupBy(recent, ({ id }) => id).values()].map(([first]) => first);
    this.recent = bundle(distinct, (MOST_IN_A_YEAR * this.period) / YEAR).flatMap((like) =>
      like.slice(0, 1).map((session) => ({ session, sessions: like.length, bytes: sumBy(like, bytesOf) })),
    );
    this.growth = {
      days,
      sessions: distinct.length,
      bytes: sumBy(distinct, bytesOf),
      bundled: this.recent.length < distinct.length,
    };
  }

  /** How many sessions one stands for. */
  readonly weightOf = ({ id }: Session): number => this.models.get(id)?.sessions ?? 1;

  /** The sessions that start after one time and up to another. */
  between(after: number, until: number): Session[] {
    return this.recent.flatMap((model) => {
      const cycleAt = (time: number): number => Math.floor((time - model.session.lastActive) / this.period);
      const first = cycleAt(after) + 1;
      return Array.from({ length: cycleAt(until) - first + 1 }, (_, at) => this.repeat(model, first + at));
    });
  }

  /** Probes that never ask the disk about a made-up session. */
  get probes(): Probes {
    const { probes } = this.inventory;
    return {
      ...probes,
      treeAt: () => undefined,
      secretsIn: (session) => probes.secretsIn(this.models.get(session.id)?.session ?? session),
    };
  }

  /** One file stands in for all that the session owns. */
  private repeat(model: Model, cycle: number): Session {
    const { session } = model;
    const shift = cycle * this.period;
    const lastActive = session.lastActive + shift;
    // No id that a rule names starts like this.
    const id = `projected-${this.models.size}`;
    this.models.set(id, model);
    const slot = NAMINGS[session.agent].transcriptSlot(id);
    const { folder, transcript: real } = mainCopy(session);
    const transcript: FileInfo = {
      ...real,
      path: `/${lastSegment(slot)}`,
      size: model.bytes,
      mtimeMs: lastActive,
      ino: -1 - this.models.size,
    };
    return {
      ...session,
      id,
      key: sessionKey(session.profile, folder, id),
      standing: 'present',
      inProfile: {
        folder,
        transcript,
        items: [itemOf(fileTree(transcript), slot, 'transcript')],
      },
      inVault: undefined,
      lastActive,
      borrows: [],
      missingSince: session.missingSince === undefined ? undefined : session.missingSince + shift,
      running: false,
      restoredAt: undefined,
      purged: false,
      behindLink: false,
    };
  }
}

function startOf({ startedAt = Infinity, lastActive }: Session): number {
  return Math.min(startedAt, lastActive);
}

/**
 * How many days of the past to repeat. It leaves out those before the first session and those that the built-in cleanup
 * has emptied, which would pass for days without work.
 */
function periodDays(sessions: readonly Session[], inventory: Inventory, now: number): number {
  const inUse = new Set(sessions.map(({ profile }) => profile));
  const cleanups = [...periodsAlone(inventory)].flatMap(([profile, days]) => (inUse.has(profile) ? days : []));
  const history = Math.floor(maxBy(sessions, (session) => now - startOf(session)) / DAY) + 1;
  return Math.max(PERIOD_DAYS.shortest, Math.min(PERIOD_DAYS.longest, history, ...cleanups));
}
