// The sessions that have yet to be written: the recent past, repeated.
import { daysInForce } from '../../actions/builtin-cleanup.js';
import { transcriptName, transcriptSlot } from '../../inventory/claude/slots.js';
import { groupBy, maxBy, sumBy } from '../../model/collections.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import type { Probes, Profile } from '../../model/inventory.js';
import type { Growth } from '../../model/overview.js';
import { bytesOf, mainCopy, type Session, sessionKey } from '../../model/session.js';
import { DAY, YEAR } from '../../model/units.js';
import type { PlanInput } from '../../rules/world.js';
import { bundle } from './bundles.js';

const PERIOD_DAYS = { longest: 30, shortest: 7 };
const MOST_IN_A_YEAR = 20_000;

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

  constructor(private readonly input: PlanInput) {
    const { inventory, backups, now } = input;
    const originals = inventory.sessions.filter(
      ({ profile, unreadable, standing }) =>
        !backups.has(profile) && unreadable === undefined && standing !== 'waiting',
    );
    const days = periodDays(originals, input);
    this.period = days * DAY;
    const recent = originals.filter(({ lastActive }) => lastActive <= now && now - lastActive < this.period);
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
    const { probes } = this.input.inventory;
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
    const { folder, transcript: real } = mainCopy(session);
    const transcript: FileInfo = {
      ...real,
      path: `/${transcriptName(id)}`,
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
        items: [{ ...fileTree(transcript), slot: transcriptSlot(id), role: 'transcript' }],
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

/** How far to look back. Days before the first session, or whose sessions may have been removed, would seem idle. */
function periodDays(sessions: readonly Session[], { policy, inventory, now }: PlanInput): number {
  const isInUse = ({ name }: Profile): boolean => sessions.some(({ profile }) => profile === name);
  const cleanups = inventory.profiles.filter(isInUse).map(({ cleanup }) => daysInForce(cleanup) ?? Infinity);
  const prunes = policy.rules
    .flatMap((rule) => (rule.action === 'prune' ? rule.match : []))
    .map(({ olderThan = Infinity }) => Math.floor(olderThan / DAY))
    .filter((days) => days >= PERIOD_DAYS.shortest);
  const history = Math.floor(maxBy(sessions, ({ lastActive }) => now - lastActive) / DAY) + 1;
  return Math.max(PERIOD_DAYS.shortest, Math.min(PERIOD_DAYS.longest, history, ...cleanups, ...prunes));
}
