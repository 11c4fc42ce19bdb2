// Says which files of a leaving session are still needed by the sessions that stay.
import { isPlanSlot, pointerTo } from '../../agents/names.js';
import { groupBy, once } from '../../model/collections.js';
import { type FileInfo, fileTree, type Tree } from '../../model/files.js';
import { idStart } from '../../model/ids.js';
import { type Item, type Session } from '../../model/session.js';

export class StayingSessions {
  private readonly byIdStart = once(() => groupBy(this.sessions, (session) => idStart(session.id)));
  private readonly pointers = once(() => new Set(this.sessions.flatMap((session) => session.borrows)));

  private readonly bySlug = once(() =>
    groupBy(
      this.sessions.flatMap((session) => session.slugs?.map((slug) => ({ slug, session })) ?? []),
      ({ slug }) => slug,
    ),
  );

  constructor(private readonly sessions: readonly Session[]) {}

  /** Takes a whole id or its first 8 characters. */
  has(id: string): boolean {
    return this.copiesOf(id).length > 0;
  }

  copiesOf(id: string): Session[] {
    return this.withShortId(id).filter((session) => session.id.startsWith(id));
  }

  private withShortId(id: string): Session[] {
    return this.byIdStart().get(idStart(id)) ?? [];
  }

  /** The sessions that record the slug, and so own the plan of that name. */
  planning(slug: string): Session[] {
    return (this.bySlug().get(slug) ?? []).map(({ session }) => session);
  }

  /** Whether a fork points to the file. */
  borrows(file: FileInfo): boolean {
    const pointer = this.pointers().size > 0 ? pointerTo(file.path) : undefined;
    return pointer !== undefined && this.pointers().has(pointer);
  }

  /** The whole item, or its files one by one if a fork points to some of them. */
  unborrowedPartsOf(item: Item): Tree[] {
    const free = item.files.filter((file) => !this.borrows(file));
    return free.length === item.files.length ? [item] : free.map(fileTree);
  }

  /** Whether a staying session owns the item too: by the same id, the same plan, or (for a job) the same short id. */
  share(item: Item, owner: Session): boolean {
    if (isPlanSlot(item.slot)) {
      const planners = owner.slugs?.flatMap((slug) => this.planning(slug)) ?? [];
      return planners.some((other) => other.key !== owner.key && listsItem(other, item));
    }
    const others = this.withShortId(owner.id).filter(({ key }) => key !== owner.key);
    return others.some((other) =>
      other.id === owner.id
        ? listsItem(other, item)
        : !item.slot.includes(owner.id) && item.slot.endsWith(idStart(owner.id)),
    );
  }
}

export function listsItem({ inProfile, inVault }: Session, item: Item): boolean {
  return [inProfile, inVault].some((copy) => copy?.items.some(({ path }) => path === item.path));
}
