// Writes the policy that a person's answers describe, with its comments and tests.
import { stringify } from 'yaml';
import { type AgentName, DEFAULT_AGENT } from '../model/agents.js';
import { abbreviateHome } from '../model/paths.js';
import { MOST_SCRIPTED_TURNS } from '../model/session.js';
import { DAY } from '../model/units.js';

export interface Answers {
  keepNamed: boolean;
  keepRecent: boolean;
  packOld: boolean;
  pruneOrphans: boolean;
  pruneHeadless: boolean;
  /** For every other session. */
  maxDays: number | undefined;
}

interface Part {
  comment: string;
  rule: string[];
  test?: [name: string, session: string, expect: string];
}

export const PACK_DAYS = 30;
export const ORPHAN_DAYS = 90;
export const HEADLESS_DAYS = 14;
export const RECENT = 3;
export const RECENT_DAYS = 90;

export const daysIn = (duration: number): number => Math.ceil(duration / DAY);

function partsFor(
  { keepNamed, keepRecent, packOld, pruneOrphans, pruneHeadless, maxDays }: Answers,
  hasOtherAgents: boolean,
): Part[] {
  // A rule that the general one would always beat is an error, and says nothing anyway.
  const comesFirst = (days: number): boolean => days < (maxDays ?? Infinity);
  const packs = packOld && comesFirst(PACK_DAYS);
  // Archiving wins over pruning, so what is old enough for both is pruned only as an archived session.
  // Codex names threads by itself. Those are packed like any other, and an unknown `named` keeps them from being pruned.
  const unnamed = keepNamed && hasOtherAgents ? ['named: false'] : [];
  const pruneAt = (days: number, ...own: string[]): string[] => {
    const conditions = [...own, ...unnamed];
    const selector = (...more: string[]): string => `{ ${[...more, ...conditions, `olderThan: ${days}d`].join(', ')} }`;
    const archived = selector('archived: true');
    if (packs && days < PACK_DAYS) return ['action: prune', 'match:', `  - ${selector()}`, `  - ${archived}`];
    return ['action: prune', `match: ${packs ? archived : selector()}`];
  };
  const parts: (Part | false)[] = [
    keepNamed && {
      comment: `A session that you gave a name with /rename is never pruned${packs ? ', and is packed later than others' : ''}.`,
      rule: [
        'name: named',
        'action: retain',
        hasOtherAgents ? `match: { named: true, agent: ${DEFAULT_AGENT} }` : 'match: { named: true }',
        ...(packs ? [`archiveAfter: ${RECENT_DAYS}d`] : []),
      ],
      test: [
        'a named session outlives its project',
        `named: true, age: 5y, missingFor: 1y${packs ? ', archived: true' : ''}`,
        'retain',
      ],
    },
    keepRecent && {
      comment: "Each project's newest sessions stay in Claude Code's own picker for three months.",
      rule: [
        'name: recent-per-project',
        'action: retain',
        `last: ${RECENT}`,
        'per: project',
        `match: { newerThan: ${RECENT_DAYS}d }`,
        'except: { orphaned: true }',
      ],
      test: ["a quiet project's only session stays", `age: ${RECENT_DAYS - 1}d`, 'retain'],
    },
    packs && {
      comment: '"sessionctl find" still finds these, and "sessionctl resume" continues one.',
      rule: ['name: keep-small', 'action: archive', 'compress: true', `match: { olderThan: ${PACK_DAYS}d }`],
      test: ['an old session is packed', `age: ${PACK_DAYS + 1}d, orphaned: true`, 'archive'],
    },
    pruneOrphans &&
      comesFirst(ORPHAN_DAYS) && {
        comment: 'The month of grace is for a project that was only moved: see "sessionctl relink".',
        rule: ['name: old-orphans', ...pruneAt(ORPHAN_DAYS, 'orphaned: true', 'missingFor: 30d')],
        test: ['an old session of a project long gone is pruned', 'age: 1y, missingFor: 60d', 'prune'],
      },
    pruneHeadless &&
      comesFirst(HEADLESS_DAYS) && {
        comment: 'Runs of "claude -p" and of the SDK. A longer one may be a conversation in an editor.',
        rule: [
          'name: headless',
          ...pruneAt(HEADLESS_DAYS, 'origin: headless', `turns: { max: ${MOST_SCRIPTED_TURNS} }`),
        ],
        test: ['a scripted run is pruned', 'origin: headless, age: 60d', 'prune'],
      },
    maxDays !== undefined && {
      comment: 'Whatever no retain rule protects.',
      rule: ['name: old', ...pruneAt(maxDays)],
      test: ['an old session is pruned', `age: ${maxDays + 1}d, orphaned: true`, 'prune'],
    },
    {
      comment: 'Files of sessions that no longer exist, debug logs, pastes and the like.',
      rule: ['name: leftovers', 'action: sweep', 'what: [traces, caches]', 'olderThan: 30d'],
    },
  ];
  return parts.filter((part) => part !== false);
}

export function proposedPolicy(answers: Answers, agents: readonly AgentName[] = []): string {
  const parts = partsFor(answers, agents.length > 1);
  const entry = ([first, ...others]: readonly string[]): string =>
    [`  - ${first ?? ''}`, ...others.map((line) => `    ${line}`)].join('\n');
  const list = (key: string, entries: readonly string[]): string[] =>
    entries.length === 0 ? [] : [`${key}:\n${entries.join('\n\n')}`];
  const prunes = parts.some(({ rule }) => rule.includes('action: prune'));
  const tests = parts.flatMap(({ test }) =>
    test ? entry([`name: ${test[0]}`, `session: { ${test[1]} }`, `expect: ${test[2]}`]) : [],
  );
  return `${[
    '# Preview with "sessionctl apply --dry-run". What a rule removes stays in the trash for 14 days.\nversion: 1',
    'schedule: "30 3 * * *"',
    ...(prunes ? ['# One message a week, rather than one for each session.\nsafety: { pruneEvery: 7d }'] : []),
    ...list(
      'rules',
      parts.map(({ comment, rule }) => `  # ${comment}\n${entry(rule)}`),
    ),
    ...list('tests', tests),
  ].join('\n\n')}\n`;
}

/** Declares profiles in the text of a policy that has none, before its rules. */
export function withProfiles(policy: string, profiles: ReadonlyMap<string, string>, home: string): string {
  if (profiles.size === 0) return policy;
  const paths = Object.fromEntries([...profiles].map(([name, path]) => [name, abbreviateHome(path, home)]));
  return policy.replace(/^rules:/m, (key) => `${stringify({ profiles: paths })}\n${key}`);
}

/** Lists the agents in the text of a policy, unless the default is all of them. */
export function withAgents(policy: string, agents: readonly AgentName[]): string {
  return agents.length > 1 ? policy.replace(/^rules:/m, (key) => `agents: [${agents.join(', ')}]\n\n${key}`) : policy;
}
