import { createHash } from 'node:crypto';
import { DEFAULT_AGENT } from '../model/agents.js';
import { groupBy, isRecord } from '../model/collections.js';
import { UserError } from '../model/errors.js';
import type { Places } from '../model/places.js';
import type { ProfileFile } from '../model/policy-file.js';
import { handoffTargets, type Policy, type PolicyTest, type ProfileOptions, type Rule } from '../model/policy.js';
import type { Field } from './field.js';
import { PolicyError, type PolicyProblem } from './problems.js';
import { readRule } from './rules.js';
import { readSettings, SETTING_KEYS } from './settings.js';
import { findBeatenRules } from './shadowing.js';
import { parseNameGlob } from './selectors.js';
import { type PolicySource, readPolicyText, readSources } from './source.js';
import { suggest } from './suggest.js';
import { readTest } from './tests.js';

type Home = Pick<Places, 'home'>;

export function loadPolicy(file: string, places: Home): Policy {
  return parsePolicy(readPolicyText(file), file, places);
}

/** Throws a `PolicyError` with every problem found. `file` names the text in messages, and anchors its includes. */
export function parsePolicy(text: string, file: string, { home }: Home): Policy {
  const sources = readSources(file, text, home);
  reportRepeatedSettings(sources);
  const holderOf = (key: (typeof SETTING_KEYS)[number]): PolicySource =>
    sources.find(({ root }) => root.get(key).raw !== undefined) ?? sources[0];
  const policy: Policy = {
    file,
    hash: createHash('sha256')
      .update(sources.map(({ document }) => document.text).join('\0'))
      .digest('hex'),
    ...readSettings((key) => holderOf(key).root.get(key)),
    ...readProfiles(sources),
    rules: sources.flatMap(({ root }) => root.get('rules').entries()).flatMap((rule) => readRule(rule) ?? []),
    tests: sources.flatMap(({ root }) => root.get('tests').entries().map(readTest)),
  };

  const local = sources.flatMap(({ document }) => document.problems);
  // Without a look at the machine, any profile but the default one may be a former backup.
  const mayBeBackup = (name: string): boolean => name !== 'default' || handoffTargets(policy).includes(name);
  // A rule with a fault has lost a condition, so comparing it with others would mislead.
  const sound = policy.rules.filter((rule, at) => !local.some((it) => isInside(it, rule, policy.rules[at + 1])));
  const across = [
    ...findRepeatedNames(policy.rules),
    ...findBeatenRules(sound, mayBeBackup),
    ...(local.length === 0 ? findUnknownRules(policy.tests, policy.rules) : []),
  ];
  if (local.length + across.length === 0) return policy;
  const lineAt = ({ file, line }: PolicyProblem): string | undefined =>
    sources.find(({ document }) => document.file === file)?.document.lineText(line);
  throw new PolicyError([...local, ...across.map((problem) => ({ ...problem, source: lineAt(problem) }))]);
}

function isInside(problem: PolicyProblem, rule: Rule, next: Rule | undefined): boolean {
  const end = next?.at.file === rule.at.file ? next.at.line : Infinity;
  return problem.file === rule.at.file && problem.line >= rule.at.line && problem.line <= end;
}

function reportRepeatedSettings(sources: readonly PolicySource[]): void {
  for (const key of SETTING_KEYS) {
    const [first, ...others] = sources.filter(({ root }) => root.get(key).raw !== undefined);
    for (const { document } of others) {
      document.report([key], `"${key}" is already set in ${first?.document.file ?? ''}: keep one of them`, 'key');
    }
  }
}

function readProfiles(sources: readonly PolicySource[]): Pick<Policy, 'profiles' | 'profileOptions'> {
  const profiles = new Map<string, string>();
  const profileOptions = new Map<string, ProfileOptions>();
  for (const declared of sources.map(({ root }) => root.get('profiles'))) {
    for (const name of isRecord(declared.raw) ? Object.keys(declared.raw) : []) {
      const entry = declared.get(name);
      const long = entry as Field<ProfileFile | undefined>;
      const agent = long.get('agent').value ?? DEFAULT_AGENT;
      const host = long.get('host').read(parseNameGlob);
      (isRecord(entry.raw) ? long.get('path') : (entry as Field<string | undefined>)).read((text) => {
        // The name becomes a folder in the vault.
        if (!/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@+ -]{0,63}$/u.test(name)) {
          throw new UserError(`"${name}" cannot name a profile: use up to 64 letters, digits, ".", "_" and "-"`);
        }
        const path = declared.absolute(text);
        const earlier = profiles.get(name) ?? path;
        const options = profileOptions.get(name) ?? { agent, host };
        if (earlier !== path || options.agent !== agent || options.host !== host)
          throw new UserError(`the profile "${name}" is already declared as ${earlier}`);
        profiles.set(name, path);
        if (name === 'default' && host !== undefined)
          throw new UserError('every machine has a "default" profile of its own, so it takes no "host"');
        profileOptions.set(name, options);
      });
    }
  }
  return { profiles, profileOptions };
}

function findRepeatedNames(rules: readonly Rule[]): PolicyProblem[] {
  const named = rules.filter((rule) => rule.name !== '');
  return [...groupBy(named, (rule) => rule.name).values()].flatMap(([first, ...others]) =>
    others.map(({ at, name }) => ({
      ...at,
      message: `the rule at ${first.at.file}:${first.at.line} is also named "${name}": give this one another name`,
    })),
  );
}

function findUnknownRules(tests: readonly PolicyTest[], rules: readonly Rule[]): PolicyProblem[] {
  const names = rules.map((rule) => rule.name);
  return tests.flatMap(({ at, sessions }) =>
    sessions.flatMap(({ expect: { rule } = {} }) =>
      typeof rule !== 'string' || names.includes(rule)
        ? []
        : [{ ...at, message: `this test expects the rule "${rule}", which does not exist: ${suggest(rule, names)}` }],
    ),
  );
}
