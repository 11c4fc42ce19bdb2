// A fork cannot be resumed without its bases, so they come back with it.
import { changesOf } from '../../actions/new-action.js';
import { unique } from '../../model/collections.js';
import type { SessionRef, Work } from '../../model/plan.js';
import { destinationOf } from '../../model/step.js';
import { profileOfPath } from '../../model/store-of-path.js';
import { notice } from '../../report/notices/index.js';
import type { PlanInput } from '../../rules/world.js';
import { buildActions } from '../builder/index.js';
import { successorOf } from '../commands/restore.js';
import { bringBack } from './bring-back.js';
import { chosenCopy } from './find-copies.js';

type Fork = Pick<SessionRef, 'id' | 'profile' | 'bases'>;

/** Adds the bases of the forks that the work puts into a profile, and of those that are there `already`. */
export function withBases<W extends Work>(work: W, input: PlanInput, already: readonly Fork[] = []): W {
  const { inventory } = input;
  const arriving = work.actions.flatMap(({ session, steps }) =>
    session?.parts && steps.some((step) => profileOfPath(destinationOf(step) ?? '', inventory)) ? session : [],
  );
  const forks: Fork[] = [...arriving, ...already].filter(({ bases }) => bases);
  if (forks.length === 0) return work;
  const known = [...inventory.sessions, ...inventory.trash.entries().flatMap(({ session }) => session ?? [])];
  const owners = new Map(known.flatMap((session) => session.parts?.map((part) => [part, session] as const) ?? []));
  const seen = new Set(arriving.map(({ id, profile }) => `${profile}/${id}`));
  const works: Work[] = [work];
  // The loop also visits the bases that it adds, which may be forks too.
  for (const { id, profile, bases = [] } of forks) {
    for (const base of unique(bases.map((part) => owners.get(part)))) {
      if (!base) works.push({ actions: [], notices: [notice('base-lost', { session: id })] });
      if (!base || seen.has(`${profile}/${base.id}`)) continue;
      seen.add(`${profile}/${base.id}`);
      forks.push({ id: base.id, profile, bases: base.bases });
      if (successorOf({ id: base.id, profile }, inventory)) continue;
      const copy = chosenCopy(base.id, { profile }, input) ?? chosenCopy(base.id, {}, input);
      if (copy) works.unshift(bringBack(copy, profile, false, input));
    }
  }
  // A fork stays away if a base cannot come back, so that the same command can be tried again.
  const ofBases = changesOf(works.slice(0, works.indexOf(work)).flatMap(({ actions }) => actions));
  const drafts = works
    .flatMap(({ actions }) => actions)
    .map((draft) => (draft.session?.bases ? { ...draft, awaits: [...(draft.awaits ?? []), ...ofBases] } : draft));
  return { ...work, actions: buildActions(drafts, inventory), notices: works.flatMap(({ notices }) => notices) };
}
