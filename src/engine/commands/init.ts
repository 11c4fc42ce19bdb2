import { StayingSessions } from '../../actions/copies/staying-sessions.js';
import { findTraces } from '../../actions/sweep.js';
import { describeUnlisted, type UnlistedAgent, unlistedAgents } from '../../inventory/named-agents.js';
import { findUndeclared, undeclaredProfiles } from '../../inventory/profile-folders.js';
import type { Amount, Census } from '../../model/census.js';
import { sumBy, unique } from '../../model/collections.js';
import type { InitFacts } from '../../model/command-results.js';
import { Refusal } from '../../model/errors.js';
import { treeBytes } from '../../model/files.js';
import type { Plan } from '../../model/plan.js';
import { NO_POLICY } from '../../model/policy.js';
import { bytesOf, isScriptedRun, type Session } from '../../model/session.js';
import { parsePolicy } from '../../policy/load.js';
import { defaultPolicyFile, findPolicyFile } from '../../policy/locate.js';
import { type Answers, proposedPolicy, withAgents, withProfiles } from '../../policy/proposal.js';
import { isAbsent } from '../../policy/source.js';
import { apply } from './apply.js';
import type { Change } from '../changing/change.js';
import { type Context, programAt } from '../context.js';
import { writeOutputFile } from '../reporting/output-file.js';
import { packagedText, presetFile, STARTER } from '../shipped-files.js';
import { type Survey, survey } from '../survey.js';

export interface InitOptions {
  file?: string;
  preset?: string;
  /** Asks a person, in place of writing a preset. */
  ask?: (census: Census) => Promise<Answers>;
  /** Asks whether a folder that looks like a profile is to be declared. */
  offer?: (folder: { name: string; path: string; sessions: number }) => Promise<boolean>;
  /** Asks whether another agent's sessions are to be under the policy too. */
  offerAgent?: (found: UnlistedAgent) => Promise<boolean>;
}

/** Writes a first policy, and previews it. */
export async function init(context: Omit<Context, 'policy'>, options: InitOptions): Promise<Change<Plan> & InitFacts> {
  const { places } = context;
  const {
    file = findPolicyFile(places) ?? defaultPolicyFile(places),
    preset = STARTER,
    ask,
    offer,
    offerAgent,
  } = options;
  if (!isAbsent(file))
    throw new Refusal(`${file} exists, and init never overwrites a policy. Edit it, or name a new file with --policy.`);
  const profiles = new Map<string, string>();
  for (const { name, path, ids } of findUndeclared(NO_POLICY, places))
    if (await offer?.({ name, path, sessions: ids.length })) profiles.set(name, path);
  const agents = [...NO_POLICY.agents];
  for (const found of unlistedAgents(NO_POLICY, places)) if (await offerAgent?.(found)) agents.push(found.agent);
  const census = censusOf(await survey({ ...context, policy: { ...NO_POLICY, agents, profiles } }));
  const rules = ask ? proposedPolicy(await ask(census), agents) : packagedText(presetFile(preset));
  const text = withProfiles(withAgents(rules, agents), profiles, places.home);
  const policy = parsePolicy(text, file, places);
  writeOutputFile(file, text);
  const preview = await apply(
    { ...context, policy: { ...policy, program: programAt(file, places) } },
    { dryRun: true },
  );
  const unlisted = unlistedAgents(policy, places).map((found) => describeUnlisted(found, policy, places));
  return { ...preview, census, undeclared: [...undeclaredProfiles(policy, places), ...unlisted] };
}

/** The numbers that a person needs to choose a first policy. */
function censusOf(surveyed: Survey): Census {
  const { inventory, backups, now } = surveyed;
  const sessions = inventory.sessions.filter(({ profile }) => !backups.has(profile));
  const amount = (test: (session: Session) => boolean): Amount => {
    const some = sessions.filter(test);
    return { count: some.length, bytes: sumBy(some, bytesOf) };
  };
  const traces = findTraces(surveyed, new StayingSessions(inventory.sessions));
  return {
    all: amount(() => true),
    projects: unique(sessions.flatMap(({ project }) => project ?? [])).length,
    named: amount(({ named }) => named === true),
    orphaned: amount(({ directory }) => directory === 'deleted'),
    headless: amount((session) => session.origin === 'headless' && isScriptedRun(session)),
    traces: { count: traces.length, bytes: sumBy(traces, ({ item }) => treeBytes(item)) },
    olderThan: (age) => amount(({ lastActive }) => now - lastActive > age),
  };
}
