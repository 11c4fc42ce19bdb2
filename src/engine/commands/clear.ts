import { existsSync } from 'node:fs';
import { candidatesFor } from '../../inventory/profile-folders.js';
import { AGENT_NAMES, type AgentName } from '../../model/agents.js';
import { groupBy, uniqueBy } from '../../model/collections.js';
import type { ListedSession, Removals, Spared } from '../../model/command-results.js';
import { UserError } from '../../model/errors.js';
import type { Inventory } from '../../model/inventory.js';
import type { Notice } from '../../model/plan.js';
import { mainCopy, type Session } from '../../model/session.js';
import {
  clearedProject,
  type ProjectScope,
  leftoversIn,
  sessionFinder,
  sessionsIn,
} from '../../planner/commands/clear.js';
import {
  findNamed,
  isOfScannedAgent,
  profileFilter,
  refuseOtherHosts,
  requireNamed,
  requireProfile,
} from '../../planner/commands/find-session.js';
import { planRemovals } from '../../planner/commands/removal.js';
import { outsideTheTrash } from '../../planner/ids-without-transcript.js';
import { notice } from '../../report/notices/index.js';
import { type Proposal, propose } from '../changing/change.js';
import type { Context } from '../context.js';
import { survey, type Survey, WITHOUT_RULES, withScannedAgents } from '../survey.js';
import { verdictsOf } from '../verdicts.js';

export interface ClearOptions {
  /** The project's folder. Without `argument`, it is only the current one, and named sessions are found anywhere. */
  path: string;
  /** As it was typed: the folder, or else a session's id or name. */
  argument?: string;
  under?: boolean;
  profile?: string;
  /** Ids or names. Without them and `all`, `pick` chooses. */
  session?: string[];
  all?: boolean;
  pick: (listed: Session[]) => Promise<Session[]>;
  /** `folder` is undefined when the rows are the sessions that were named. */
  onListed?: (rows: ListedSession[], folder: string | undefined) => void;
  permanent?: boolean;
  ignorePolicy?: boolean;
  dryRun?: boolean;
}

/** A shorter word is more likely a mistyped folder than the start of an id. */
const SHORTEST_BARE_ID = 8;

export function proposeClear(
  context: Context,
  options: ClearOptions,
): Promise<Proposal<Removals & { listed: number }>> {
  const { path, under = false, profile, all, permanent = false, ignorePolicy = false, dryRun } = options;
  const given = { profile, session: options.session ?? (all || under ? undefined : options.argument) };
  return propose(context, { command: 'clear', dryRun, unchecked: ignorePolicy, few: true, given }, async (scanned) => {
    const surveyed = withScannedAgents(scanned);
    const { inventory } = surveyed;
    const scope = { folder: inventory.probes.resolveProject(path), under };
    const named = namedSessions(options, scope, inventory);
    const listed = named ?? projectSessions(options, scope, inventory);
    const whole = listed.filter(({ leftover }) => !leftover);
    const verdicts = ignorePolicy ? undefined : await verdictsOf(whole, surveyed, context);
    const rows = listed.map((session) => ({ session, verdict: verdicts?.get(session.key) }));
    options.onListed?.(rows, named ? undefined : path);

    const picked = named ?? (all ? listed : await options.pick(listed));
    const isAll = !named && (all === true || (picked.length > 0 && new Set(picked).size === listed.length));
    const only = profile === undefined ? undefined : requireProfile(inventory, profile).name;
    const project = isAll ? clearedProject(scope, picked, only, inventory) : undefined;
    const hasFiles = (session: Session): boolean => mainCopy(outsideTheTrash(session, inventory)).items.length > 0;
    const choices = [...new Set(picked)]
      .filter((session) => permanent || hasFiles(session))
      .map((session) => ({ session, reason: 'picked by hand' }));
    const work = planRemovals({ choices, picked: true, permanent, ignorePolicy, project }, surveyed);
    const untrashable = permanent ? [] : picked.filter((session) => !hasFiles(session)).map(onlyForGoodNotice);
    const ofOthers = permanent && project ? await otherAgentsNotices(scope, surveyed, context) : [];
    const notices = [...sparedNotices(work.spared), ...untrashable, ...work.notices, ...ofOthers];
    return { ...work, notices, listed: listed.length };
  });
}

/** Undefined when the command is about a whole project. */
function namedSessions(options: ClearOptions, scope: ProjectScope, inventory: Inventory): Session[] | undefined {
  const { argument, session: words, profile } = options;
  const isWanted = profileFilter(inventory, profile);
  if (!words) return sessionAsArgument(options, scope, inventory)?.filter(isWanted);
  const here = sessionsIn(scope, inventory).filter(isWanted);
  const findAnywhere = sessionFinder(inventory);
  const find = (word: string): Session[] => {
    if (argument !== undefined) {
      const leftovers = leftoversIn(scope, ['conversation', 'trash'], inventory).filter(isWanted);
      return requireNamed([...here, ...leftovers], word, ' of this project');
    }
    // A name or a short start of an id that several projects have means the current project's session.
    const id = findNamed(here, word)[0]?.id ?? word;
    const where = profile === undefined ? '' : ` in ${profile}`;
    const found = findAnywhere(id).filter(isWanted);
    if (found.length === 0) refuseOtherHosts(id, inventory);
    return requireNamed(found, id, where);
  };
  return uniqueBy(words.flatMap(find), ({ key }) => key);
}

/** A folder wins over a session of the same name, and `--all` or `--under` says that a folder is meant. */
function sessionAsArgument(options: ClearOptions, scope: ProjectScope, inventory: Inventory): Session[] | undefined {
  const { argument, path, all, under } = options;
  if (!argument || all || under || argument.includes('/')) return undefined;
  if (existsSync(path) || sessionsIn(scope, inventory).length > 0) return undefined;
  const isTooShort = /^[0-9a-f]*$/i.test(argument) && argument.length < SHORTEST_BARE_ID;
  const found = isTooShort ? [] : sessionFinder(inventory)(argument);
  if (found.length === 0 && !isTooShort) refuseOtherHosts(argument, inventory);
  return found.length > 0 ? found : undefined;
}

function projectSessions(options: ClearOptions, scope: ProjectScope, inventory: Inventory): Session[] {
  const { path, argument = '/', profile, permanent } = options;
  const found = [
    ...sessionsIn(scope, inventory),
    ...leftoversIn(scope, permanent ? ['conversation', 'trash'] : ['conversation'], inventory),
  ];
  const { has } = clearedProject(scope, [], undefined, inventory);
  const wasTypedIn = (): boolean =>
    inventory.texts?.histories().some(({ lines }) => lines.some(({ project }) => has(project))) === true;
  if (found.length === 0 && !existsSync(path) && !wasTypedIn()) {
    const asName = argument.includes('/') || options.all || scope.under ? '' : ` or has the id or name "${argument}"`;
    throw new UserError(`${path} does not exist, and no session was started there${asName}`);
  }
  return found.filter(isOfScannedAgent(inventory)).filter(profileFilter(inventory, profile));
}

/** The project's sessions of the agents that the policy does not list. A scan of their own keeps them out of the plan. */
async function otherAgentsNotices(scope: ProjectScope, { policy }: Survey, context: Context): Promise<Notice[]> {
  const isOther = ({ agent }: { agent: AgentName }): boolean => !policy.agents.includes(agent);
  if (!candidatesFor(context.places, policy, AGENT_NAMES).some(isOther)) return [];
  const { inventory } = await survey(context, { ...WITHOUT_RULES, everyAgent: true, within: scope.folder });
  return [...groupBy(sessionsIn(scope, inventory).filter(isOther), ({ profile }) => profile)].map(([profile, group]) =>
    notice('other-agent-stays', {
      agent: group[0].agent,
      profile,
      ids: group.map(({ id }) => id),
      folder: scope.folder,
    }),
  );
}

function onlyForGoodNotice({ id, leftover }: Session): Notice {
  return notice('only-for-good', { session: id, isTrashed: leftover === 'trash' });
}

function sparedNotices(spared: readonly Spared[]): Notice[] {
  return [...groupBy(spared, ({ session, reason }) => `${session.profile} ${reason}`).values()].map((group) => {
    const [{ session, cause, reason }] = group;
    const { id, profile } = session;
    const ids = group.map((it) => it.session.id);
    return notice('spared', {
      session: ids.length === 1 ? id : undefined,
      profile,
      ids,
      reason,
      isRetained: cause === 'retained',
    });
  });
}
