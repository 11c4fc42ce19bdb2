import { emptyingOf, withoutNeededBases } from '../../actions/expire-trash.js';
import { UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import type { TrashListEntry } from '../../model/outputs/trash.js';
import type { Work } from '../../model/plan.js';
import type { Safety } from '../../model/policy.js';
import { tellApartFrom } from '../../model/short-ids.js';
import { expiryOf, type TrashEntry } from '../../model/stored/trash.js';
import { buildActions } from '../../planner/builder/index.js';
import { findNamed } from '../../planner/commands/find-session.js';
import { everyCopy } from '../../planner/copies/every-copy.js';
import { nameable } from '../../planner/copies/find-copies.js';
import { retainedInTrash, retainsById } from '../../planner/retained-in-trash.js';
import { withRecordsForgotten } from '../../planner/thread-records.js';
import { notice } from '../../report/notices/index.js';
import { loadSavedState } from '../../state/saved-state.js';
import { type Proposal, propose } from '../changing/change.js';
import { type Context, hasPins } from '../context.js';
import { olderTextDropWork } from '../choosing/older-text.js';
import { survey, WITHOUT_RULES } from '../survey.js';

export interface TrashOptions {
  rule?: string;
  session?: string;
  /** For emptying: delete instead the text that the vault kept from before an edit of the session. */
  olderText?: boolean;
  dryRun?: boolean;
}

export async function listTrash(context: Context, options: TrashOptions = {}): Promise<TrashListEntry[]> {
  const { places, policy } = context;
  const needsScan = options.session !== undefined || policy.rules.some(retainsById) || hasPins(places);
  const surveyed = needsScan ? await survey(context, WITHOUT_RULES) : undefined;
  const entries = surveyed
    ? ofSession(surveyed.inventory, options)
    : loadSavedState(places, Date.now()).trash.entries();
  if (!surveyed) tellApartFrom(() => entries.flatMap(({ session }) => session?.id ?? []));
  const keepers = new Map(surveyed && retainedInTrash(surveyed).map(({ entry, rule }) => [entry.folder, rule]));
  return ofRule(entries, options).map((entry) => ({
    ...trashListEntry(entry, policy.safety),
    keptBy: keepers.get(entry.folder),
  }));
}

export function proposeEmptyTrash(context: Context, options: TrashOptions = {}): Promise<Proposal> {
  return propose(
    context,
    { ...WITHOUT_RULES, command: 'trash empty', given: options, dryRun: options.dryRun },
    (surveyed): Work => {
      if (!options.olderText) {
        const entries = ofRule(ofSession(surveyed.inventory, options), options);
        const free = new Set(withoutNeededBases(entries, surveyed.inventory));
        const emptyings = [...free].map((entry) => emptyingOf(entry, 'emptied by hand'));
        const { drafts, notices } = withRecordsForgotten(emptyings, surveyed.inventory, surveyed.inventory);
        const needed = entries.flatMap((entry) => (free.has(entry) ? [] : (entry.session?.id ?? [])));
        if (needed.length > 0) notices.push(notice('bases-stay-in-trash', { ids: needed }));
        return { actions: buildActions(drafts, surveyed.inventory), notices };
      }
      if (options.session === undefined) throw new UserError('--older-text works only with --session');
      return olderTextDropWork(options.session, surveyed);
    },
  );
}

function ofRule(entries: readonly TrashEntry[], { rule }: TrashOptions): TrashEntry[] {
  return entries.filter((entry) => entry.rule === (rule ?? entry.rule));
}

function ofSession(inventory: Inventory, { session: word }: TrashOptions): readonly TrashEntry[] {
  const entries = inventory.trash.entries();
  if (word === undefined) return entries;
  const refs = entries.flatMap(({ session }) => session ?? []);
  const ids = new Set(refs.map(({ id }) => id));
  // An entry has no name, and may have only the side files of a session that lives on.
  const named = nameable(
    everyCopy(inventory, (id) => ids.has(id)),
    word,
  );
  const [found] = findNamed([...named, ...refs], word);
  return found ? entries.filter(({ session }) => session?.id === found.id) : [];
}

function trashListEntry(entry: TrashEntry, safety: Safety): TrashListEntry {
  const { run, time, action, rule, session, bytes, paths, folder } = entry;
  return {
    run,
    time,
    expires: new Date(expiryOf(entry, safety)).toISOString(),
    action,
    rule,
    session: session?.id ?? null,
    profile: session?.profile ?? null,
    project: session?.project ?? null,
    bytes,
    paths: paths.map(({ from }) => from),
    folder,
  };
}
