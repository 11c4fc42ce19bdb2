// The sessions that have yet to be written: the recent past, repeated.
import { groupBy, maxBy, sumBy } from '../../model/collections.js';
import { type FileInfo, fileTree } from '../../model/files.js';
import type { Probes, Profile } from '../../model/inventory.js';
import type { Growth } from '../../model/overview.js';
import { bytesOf, mainCopy, type Session, sessionKey, transcriptSlot } from '../../model/session.js';
import { DAY } from '../../model/units.js';
import type { Setting } from '../world.js';

const PERIOD_DAYS = { longest: 30, shortest: 7 };

export class Pace {
  readonly growth: Growth;
  private readonly period: number;
  private readonly recent: readonly Session[];
  /** The real session that each made-up id repeats. */
  private readonly models = new Map<string, Session>();

  constructor(private readonly setting: Setting) {
    const { inventory, backups, now } = setting;
    const originals = inventory.sessions.filter(
      ({ profile, unreadable, standing }) =>
        !backups.has(profile) && unreadable === undefined && standing !== 'waiting',
    );
    const days = periodDays(originals, setting);
    this.period = days * DAY;
    const recent = originals.filter(({ lastActive }) => lastActive <= now && now - lastActive < this.period);
    this.recent = [...groupBy(recent, ({ id }) => id).values()].map(([first]) => first);
    this.growth = { days, sessions: this.recent.length, bytes: sumBy(this.recent, bytesOf) };
  }

  /** The sessions that start after one time and up to another. */
  between(after: number, until: number): Session[] {
    return this.recent.flatMap((model) => {
      const cycleAt = (time: number): number => Math.floor((time - model.lastActive) / this.period);
      const first = cycleAt(after) + 1;
      return Array.from({ length: cycleAt(until) - first + 1 }, (_, at) => this.repeat(model, first + at));
    });
  }

  /** The disk knows nothing of a session to come, and is not asked. */
  get probes(): Probes {
    const { probes } = this.setting.inventory;
    return {
      ...probes,
      treeAt: () => undefined,
      secretsIn: (session) => probes.secretsIn(this.models.get(session.id) ?? session),
    };
  }

  /** One file stands in for all that the session owns. */
  private repeat(model: Session, cycle: number): Session {
    const shift = cycle * this.period;
    const lastActive = model.lastActive + shift;
    // No id that a rule names starts like this.
    const id = `projected-${this.models.size}`;
    this.models.set(id, model);
    const { folder, transcript: real } = mainCopy(model);
    const transcript: FileInfo = {
      ...real,
      path: `/${id}.jsonl`,
      size: bytesOf(model),
      mtimeMs: lastActive,
      ino: -1 - this.models.size,
    };
    return {
      ...model,
      id,
      key: sessionKey(model.profile, folder, id),
      standing: 'present',
      inProfile: {
        folder,
        transcript,
        items: [{ ...fileTree(transcript), slot: transcriptSlot(id), role: 'transcript' }],
      },
      inVault: undefined,
      lastActive,
      borrows: [],
      missingSince: model.missingSince === undefined ? undefined : model.missingSince + shift,
      running: false,
      restoredAt: undefined,
      purged: false,
      behindLink: false,
    };
  }
}

/** Days from before the store began, or whose sessions may have been removed, would pass for idle ones. */
function periodDays(sessions: readonly Session[], { policy, inventory, now }: Setting): number {
  const isInUse = ({ name }: Profile): boolean => sessions.some(({ profile }) => profile === name);
  const cleanups = inventory.profiles.filter(isInUse).map(({ cleanup }) => cleanup.days ?? Infinity);
  const prunes = policy.rules
    .flatMap((rule) => (rule.action === 'prune' ? rule.match : []))
    .map(({ olderThan = Infinity }) => Math.floor(olderThan / DAY))
    .filter((days) => days >= PERIOD_DAYS.shortest);
  const history = Math.floor(maxBy(sessions, ({ lastActive }) => now - lastActive) / DAY) + 1;
  return Math.max(PERIOD_DAYS.shortest, Math.min(PERIOD_DAYS.longest, history, ...cleanups, ...prunes));
}
